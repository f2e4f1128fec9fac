// The daily puzzle's streak, and its result.

import { PAGES } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { streakOn } from '../progress/days.ts';
import { entries, record, versionOf } from '../progress/progress.ts';
import { sharedLink } from '../ui/address.ts';
import type { Result } from './attempt.ts';

export const DAILY_PATH = `${PAGES.puzzles}?daily`;

/** More would not fit a line of a chat. */
const MAX_SQUARES = 9;

export const isDailySolved = (day: string): boolean => versionOf(`daily.${day}`) > 0;

export const dailyStreak = (day: string): number => streakOn(day, isDailySolved);

/** Each hint and slip before the solve is a letter of the day's `tries`. */
export function recordDaily(day: string, result: Result): void {
  const tries = entries.value[`tries.${day}`]?.data ?? '';
  if (result === 'solved') record(`daily.${day}`);
  else if (!isDailySolved(day) && tries.length < MAX_SQUARES)
    record(`tries.${day}`, tries.length + 1, tries + (result === 'hinted' ? 'h' : 'x'));
}

/** It names no move, so it gives nothing away. */
export function describeDaily(day: string): string {
  const t = messages();
  const squares = [...(entries.value[`tries.${day}`]?.data ?? '')].map((letter) => (letter === 'h' ? '🟨' : '🟥'));
  return [
    `Senk · ${t.puzzles.daily} · ${t.day(new Date(`${day}T12:00`))}`,
    `${squares.join('')}🟩 ${t.daily.streak(dailyStreak(day))}`,
    sharedLink(DAILY_PATH),
  ].join('\n');
}
