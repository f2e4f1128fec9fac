// A player's results in the puzzles, as entries of their progress. Each is written so that a higher version is truer.

import type { Entries } from '../../online/progress.ts';
import type { PuzzleResults } from './format.ts';
import { INITIAL_PROGRESS } from './progress.ts';

const PREFIX = 'puzzle.';
/** A puzzle only ever moves along this list. */
const STATES = ['hinted', 'missed', 'solved'] as const;

export function entriesOf(results: PuzzleResults): Entries {
  const { level, streak, bestStreak, solved, missed } = results;
  const states = STATES.flatMap((state, index) =>
    (results[state] ?? []).map((id) => [PREFIX + id, { version: index + 1, data: '' }]),
  );
  return {
    ...Object.fromEntries(states),
    // Of two devices, the one that has seen more puzzles knows the player better.
    'puzzles.level': { version: solved.length + missed.length, data: `${level} ${streak}` },
    'best.streak': { version: bestStreak, data: '' },
  };
}

export function resultsOf(entries: Entries): PuzzleResults {
  const [hinted = [], missed = [], solved = []] = STATES.map((_, index) =>
    Object.keys(entries).flatMap((key) =>
      key.startsWith(PREFIX) && entries[key]?.version === index + 1 ? key.slice(PREFIX.length) : [],
    ),
  );
  const [level = INITIAL_PROGRESS.level, streak = 0] = entries['puzzles.level']?.data.match(/\d+/g)?.map(Number) ?? [];
  return { level, streak, bestStreak: entries['best.streak']?.version ?? 0, solved, missed, hinted };
}
