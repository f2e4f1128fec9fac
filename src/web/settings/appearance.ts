import { effect, signal } from '@preact/signals';
import { theme } from '../board/theme.ts';
import { language } from '../messages/language.ts';
import { settings } from '../storage/settings.ts';

/** Keeps the document's attributes, which the style sheets read, in step with the settings. */
export function syncAppearance(): void {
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
