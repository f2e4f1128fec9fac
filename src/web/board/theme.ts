import { computed } from '@preact/signals';
import type { Side } from '../../rules/board.ts';
import { language, words } from '../messages/language.ts';
import { defaultTheme } from '../messages/names.ts';
import { settings } from '../storage/settings.ts';

export const theme = computed(() => settings.value.theme ?? defaultTheme(language.value));

/** The words follow the theme: X and O, or Black and White. */
export function sideName(side: Side): string {
  return theme.value === 'kaye' ? side.toUpperCase() : words().stones[side];
}
