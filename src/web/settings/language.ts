// Chooses the language at the start, and switches it when the player asks.

import { chooseLanguage, LANGUAGES, type Language } from '../../protocol/languages.ts';
import { withTimeout } from '../api/timeout.ts';
import { catalogue, loadCatalogue } from '../messages/language.ts';
import { changeSettings, settings } from '../storage/settings.ts';
import { getHistoryState, setHistoryState } from '../ui/history-state.ts';
import { notify } from '../ui/notices.ts';

const failed = new Set<Language>();

/** Offline, the wanted language may not be on the device, and any other is better than an empty page. */
export async function startLanguage(): Promise<void> {
  // A guide's address may name a language, which is how a search engine finds each.
  const named = new URLSearchParams(location.search).get('lang') ?? '';
  const wanted = settings.value.language ?? chooseLanguage([named, ...navigator.languages, navigator.language]);
  const retried = getHistoryState<Language>('language');
  setHistoryState('language', undefined);
  for (const candidate of new Set([retried ?? wanted, wanted, ...LANGUAGES])) {
    try {
      catalogue.value = await withTimeout(loadCatalogue(candidate));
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
  // A browser caches a failed import for as long as the page lives, so a retry needs a reload.
  if (failed.has(wanted) && navigator.onLine) {
    setHistoryState('language', wanted);
    return location.reload();
  }
  try {
    const loaded = await withTimeout(loadCatalogue(wanted));
    if (wanted !== lastWanted) return;
    catalogue.value = loaded;
    changeSettings({ language: wanted });
  } catch {
    failed.add(wanted);
    notify('language');
  }
}
