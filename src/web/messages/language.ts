// Each language is a file of its own, and only the one in use is downloaded.

import { computed, signal } from '@preact/signals';
import type { Language } from '../../protocol/languages.ts';
import type { Messages } from './en.ts';

interface Catalogue {
  readonly language: Language;
  readonly messages: Messages;
}

const MODULES: Record<Language, () => Promise<{ messages: Messages }>> = {
  ht: () => import('./ht.ts'),
  fr: () => import('./fr.ts'),
  en: () => import('./en.ts'),
};

/** The catalogue in use. It is set before the first page is rendered. */
export const catalogue = signal<Catalogue | undefined>(undefined);

export const language = computed(() => catalogue.value?.language ?? 'en');

/** The messages of the current language. A component that calls this is rendered again when the language changes. */
export function messages(): Messages {
  if (!catalogue.value) throw new Error('no language has been loaded');
  return catalogue.value.messages;
}

/** A link to share. It names the language, for the preview that a chat app shows. */
export const linkTo = (path: string): string => `${location.origin}${path}?lang=${language.value}`;

/** The parts that have been asked for. A change of language loads them too. */
const partsInUse = new Set<(wanted: Language) => Promise<void>>();

/** For words that are downloaded only with the pages that use them. Their `messages` include the catalogue's. */
export function lazyMessages<Part extends object>(modules: Record<Language, () => Promise<Part>>) {
  const loaded = signal<Partial<Record<Language, Part>>>({});
  const loadIn = async (wanted: Language) => {
    const part = await modules[wanted]();
    loaded.value = { ...loaded.peek(), [wanted]: part };
  };
  // The language may have changed while the part was on its way.
  const all = computed(() => ({
    ...messages(),
    ...(loaded.value[language.value] ?? (Object.values(loaded.value)[0] as Part)),
  }));
  return {
    messages: () => all.value,
    async load(): Promise<void> {
      await loadIn(language.peek());
      partsInUse.add(loadIn);
    },
  };
}

export async function loadCatalogue(wanted: Language): Promise<Catalogue> {
  const [module] = await Promise.all([MODULES[wanted](), ...[...partsInUse].map((load) => load(wanted))]);
  return { language: wanted, messages: module.messages };
}
