import { LANGUAGES, type Language } from '../storage/formats.ts';

/** The first of the browser's language tags that the app speaks, or else English. */
export function chooseLanguage(tags: readonly string[]): Language {
  const spoken = tags.flatMap((tag) => LANGUAGES.filter((known) => known === tag.toLowerCase().split('-')[0]));
  return spoken[0] ?? 'en';
}
