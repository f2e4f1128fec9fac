export const LANGUAGES = ['ht', 'fr', 'en'] as const;
export type Language = (typeof LANGUAGES)[number];

/** The first of these language tags that the app speaks, or else English. */
export function chooseLanguage(tags: readonly string[]): Language {
  const spoken = tags.flatMap((tag) =>
    LANGUAGES.filter((known) => known === tag.trim().toLowerCase().split(/[-;]/)[0]),
  );
  return spoken[0] ?? 'en';
}
