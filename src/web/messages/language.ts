// Each language is a file of its own, and only the one in use is downloaded.

import { computed, signal } from '@preact/signals';
import { changeSettings, settings } from '../settings/settings.ts';
import { notify } from '../shell/notices.ts';
import { LANGUAGES, type Language } from '../storage/formats.ts';
import { chooseLanguage } from './choose.ts';
import type { Messages } from './en.ts';

const CATALOGUES: Record<Language, () => Promise<{ messages: Messages }>> = {
  ht: () => import('./ht.ts'),
  fr: () => import('./fr.ts'),
  en: () => import('./en.ts'),
};

/** Each language's name for itself. */
export const LANGUAGE_NAMES: Record<Language, string> = { ht: 'Kreyòl', fr: 'Français', en: 'English' };

const loaded = signal<{ language: Language; messages: Messages } | undefined>(undefined);

export const language = computed(() => loaded.value?.language ?? 'en');

/** The messages of the current language. A component that calls this redraws when the language changes. */
export function words(): Messages {
  if (!loaded.value) throw new Error('no language has been loaded');
  return loaded.value.messages;
}

async function load(wanted: Language): Promise<void> {
  const { messages } = await CATALOGUES[wanted]();
  loaded.value = { language: wanted, messages };
}

/** Offline, the wanted language may not be on the device, and any other is better than an empty page. */
export async function startLanguage(): Promise<void> {
  const wanted = settings.value.language ?? chooseLanguage([...navigator.languages, navigator.language]);
  for (const candidate of new Set([wanted, ...LANGUAGES])) {
    try {
      return await load(candidate);
    } catch {
      notify('language');
    }
  }
  throw new Error('no language could be loaded');
}

const failed = new Set<Language>();

export async function switchLanguage(wanted: Language): Promise<void> {
  // A browser remembers a failed import for as long as the page lives, so a second try needs a new page.
  if (failed.has(wanted) && navigator.onLine) {
    changeSettings({ language: wanted });
    return location.reload();
  }
  try {
    await load(wanted);
    changeSettings({ language: wanted });
  } catch {
    failed.add(wanted);
    notify('language');
  }
}
