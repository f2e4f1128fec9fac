// Whom the player has beaten, and whom to try next.

import { LEVELS, type Level } from '../../engine/levels.ts';
import { PAGES } from '../../protocol/pages.ts';
import { SIDES, type Side } from '../../rules/board.ts';
import { statusOf } from '../points/points.ts';
import { DEVICE, isProgressStored, recordEntries, versionOf } from '../progress/progress.ts';
import { archive } from '../storage/archive.ts';
import type { ComputerGame } from '../storage/formats.ts';

export const hasBeaten = (level: Level, side: Side): boolean => versionOf(`beat.${level}.${side}`) > 0;

/** Practice does not count. */
export function recordResult({ game, level, side, practice }: ComputerGame, ownerId?: string): void {
  if (game.outcome?.winner === side && !practice)
    recordEntries({ [`beat.${level}.${side}`]: { version: 1, data: '' } }, ownerId);
}

/** Counts the wins from before there was a ladder, once. */
export function recordEarlierWins(): void {
  if (isProgressStored()) return;
  for (const played of archive.value)
    if (played.kind === 'computer') recordResult(played, statusOf(played).accountId ?? DEVICE);
}

/** The rung above the highest that is beaten. A newcomer starts at Easy, and from the top it is the highest unbeaten. */
export function nextOpponent(): Level {
  const beaten = LEVELS.map((level) => SIDES.some((side) => hasBeaten(level, side)));
  const highest = beaten.lastIndexOf(true);
  return highest < 0 ? 'easy' : (LEVELS[highest + 1] ?? LEVELS[beaten.lastIndexOf(false)] ?? 'full');
}

export const pathToPlay = (level: Level, side?: Side): string =>
  `${PAGES.computer}?level=${level}${side ? `&side=${side}` : ''}`;
