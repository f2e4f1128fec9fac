import type { Language } from '../../protocol/languages.ts';

/** Each language's name for itself. */
export const LANGUAGE_NAMES: Record<Language, string> = { ht: 'Kreyòl', fr: 'Français', en: 'English' };

/** The theme that is most familiar to a language's players. */
export const defaultTheme = (language: Language) => (language === 'en' ? 'stones' : 'kaye');
