// Whom the player has beaten, and whom to try next.

import { LEVELS, type Level } from '../../engine/levels.ts';
import { PAGES } from '../../protocol/pages.ts';
import { SIDES, type Side } from '../../rules/board.ts';
import { isDefaultRules, OPENINGS, RULES, type Ruleset, rulesetOf } from '../../rules/ruleset.ts';
import { statusOf } from '../points/points.ts';
import { DEVICE, isProgressStored, recordEntries, versionOf } from '../progress/progress.ts';
import { archive } from '../storage/archive.ts';
import type { ComputerGame } from '../storage/formats.ts';

export const hasBeaten = (level: Level, side: Side): boolean => versionOf(`beat.${level}.${side}`) > 0;

/** Practice does not count, and nor do other rules. */
export function recordResult({ game, level, side, practice }: ComputerGame, ownerId?: string): void {
  if (game.outcome?.winner === side && !practice && isDefaultRules(game))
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

export const rulesIn = (query: Record<string, string>): Ruleset =>
  rulesetOf({
    rule: RULES.find((known) => known === query.rule),
    opening: OPENINGS.find((known) => known === query.opening),
  });

export const queryOfRules = (rules: Ruleset): string =>
  isDefaultRules(rules) ? '' : `rule=${rules.rule}&opening=${rules.opening}`;

export const pathToPlay = (level: Level, side?: Side, rules?: Ruleset): string =>
  `${PAGES.computer}?${[`level=${level}`, side && `side=${side}`, rules && queryOfRules(rules)].filter(Boolean).join('&')}`;
