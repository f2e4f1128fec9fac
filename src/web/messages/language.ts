// Each language is a file of its own, and only the one in use is downloaded.

import { computed, signal } from '@preact/signals';
import { chooseLanguage, LANGUAGES, type Language } from '../../protocol/languages.ts';
import { changeSettings, settings } from '../settings/settings.ts';
import { notify } from '../shell/notices.ts';
import { recall, remember } from '../shell/place.ts';
import { withTimeout } from '../shell/timeout.ts';
import type { Messages } from './en.ts';

const CATALOGUES: Record<Language, () => Promise<{ messages: Messages }>> = {
  ht: () => import('./ht.ts'),
  fr: () => import('./fr.ts'),
  en: () => import('./en.ts'),
};

const failed = new Set<Language>();
const loaded = signal<{ language: Language; messages: Messages } | undefined>(undefined);

export const language = computed(() => loaded.value?.language ?? 'en');

/** The messages of the current language. A component that calls this redraws when the language changes. */
export function words(): Messages {
  if (!loaded.value) throw new Error('no language has been loaded');
  return loaded.value.messages;
}

async function load(wanted: Language) {
  const { messages } = await withTimeout(CATALOGUES[wanted]());
  return { language: wanted, messages };
}

/** Offline, the wanted language may not be on the device, and any other is better than an empty page. */
export async function startLanguage(): Promise<void> {
  // A guide's address may name a language, which is how a search engine finds each.
  const named = new URLSearchParams(location.search).get('lang') ?? '';
  const wanted = settings.value.language ?? chooseLanguage([named, ...navigator.languages, navigator.language]);
  const retried = recall<Language>('language');
  remember('language', undefined);
  for (const candidate of new Set([retried ?? wanted, wanted, ...LANGUAGES])) {
    try {
      loaded.value = await load(candidate);
      if (candidate === retried) changeSettings({ language: retried });
      return;
    } catch {
      failed.add(candidate);
      notify('language');
    }
  }
  throw new Error('no language could be loaded');
}

let lastWanted: Language | undefined;

/** The choice is stored only once the language has loaded. */
export async function switchLanguage(wanted: Language): Promise<void> {
  lastWanted = wanted;
  // A browser remembers a failed import for as long as the page lives, so a second try needs a new page.
  if (failed.has(wanted) && navigator.onLine) {
    remember('language', wanted);
    return location.reload();
  }
  try {
    const catalogue = await load(wanted);
    if (wanted !== lastWanted) return;
    loaded.value = catalogue;
    changeSettings({ language: wanted });
  } catch {
    failed.add(wanted);
    notify('language');
  }
}
