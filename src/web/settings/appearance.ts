import { computed, effect, signal } from '@preact/signals';
import type { Side } from '../../rules/board.ts';
import { language, words } from '../messages/language.ts';
import { defaultTheme } from '../messages/names.ts';
import { settings } from './settings.ts';

export const theme = computed(() => settings.value.theme ?? defaultTheme(language.value));

/** The words follow the theme: X and O, or Black and White. */
export function sideName(side: Side): string {
  return theme.value === 'kaye' ? side.toUpperCase() : words().stones[side];
}

/** Keeps the document's attributes, which the style sheets read, in step with the settings. */
export function followAppearance(): void {
  const query = matchMedia('(prefers-color-scheme: dark)');
  const prefersDark = signal(query.matches);
  query.addEventListener('change', () => {
    prefersDark.value = query.matches;
  });
  effect(() => {
    const root = document.documentElement;
    const { scheme } = settings.value;
    root.lang = language.value;
    root.dataset.theme = theme.value;
    root.dataset.scheme = scheme === 'auto' ? (prefersDark.value ? 'dark' : 'light') : scheme;
    const page = getComputedStyle(root).getPropertyValue('--page');
    document.querySelector('meta[name=theme-color]')?.setAttribute('content', page.trim());
  });
}
