import { computed } from '@preact/signals';
import type { Side } from '../../rules/board.ts';
import { language, messages } from '../messages/language.ts';
import { defaultTheme } from '../messages/names.ts';
import { settings } from '../storage/settings.ts';

export const theme = computed(() => settings.value.theme ?? defaultTheme(language.value));

/** A side's name depends on the theme: X and O, or Black and White. */
export function sideName(side: Side): string {
  return theme.value === 'kaye' ? side.toUpperCase() : messages().stones[side];
}
