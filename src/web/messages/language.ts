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

export async function loadCatalogue(wanted: Language): Promise<Catalogue> {
  return { language: wanted, messages: (await MODULES[wanted]()).messages };
}
