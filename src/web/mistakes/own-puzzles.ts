// Puzzles from the player's own games. Each is an entry of their progress: the day that it is due, and then its text.

import type { MissedChance } from '../../engine/missed-chances.ts';
import { makePuzzle, type Puzzle, parsePuzzle } from '../../notation/puzzle.ts';
import { PROGRESS_LIMITS } from '../../online/progress.ts';
import { addDays, today } from '../progress/days.ts';
import { entries, record, recordEntries, versionOf } from '../progress/progress.ts';

const PREFIX = 'own.';
/** Above any number of postponements. */
const SOLVED = 1_000_000;

export function addOwnPuzzle(chance: MissedChance, playedOn: string, ownerId: string): void {
  const text = makePuzzle({ ...chance, difficulty: 0, themes: [] });
  const data = `${addDays(playedOn, 1)} ${text}`;
  if (data.length <= PROGRESS_LIMITS.dataLength)
    recordEntries({ [PREFIX + parsePuzzle(text).id]: { version: 1, data } }, ownerId);
}

/** The texts of the unsolved puzzles that are due, the longest waiting first, and how many more are not due yet. */
export function ownPuzzles(): { due: string[]; later: number } {
  const waiting = Object.entries(entries.value).flatMap(([key, { data }]) => (key.startsWith(PREFIX) && data) || []);
  const due = waiting.filter((data) => data.slice(0, 10) <= today()).sort();
  return { due: due.map((data) => data.slice(11)), later: waiting.length - due.length };
}

export const markSolved = ({ id }: Puzzle): void => record(PREFIX + id, SOLVED);

export function postpone(puzzle: Puzzle): void {
  const version = versionOf(PREFIX + puzzle.id);
  if (version < SOLVED) record(PREFIX + puzzle.id, version + 1, `${addDays(today(), 1)} ${makePuzzle(puzzle)}`);
}
