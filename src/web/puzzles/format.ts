// How progress in the puzzles is stored.

import * as v from 'valibot';
import { amount, plain } from '../storage/formats.ts';
import type { Format } from '../storage/store.ts';

const count = v.pipe(amount, v.integer());
const ids = v.array(v.string());
const puzzleProgress = v.object({
  /** The difficulty that the player solves one time in two. */
  level: amount,
  streak: count,
  bestStreak: count,
  /** The puzzles' ids. */
  solved: ids,
  missed: ids,
  /** The last day whose daily puzzle was solved. */
  daily: v.nullable(v.string()),
  // Version 2 added the rest. All of it is optional, so version 1 reads as it stands.
  /** Unsolved puzzles for which a hint was given. */
  hinted: v.optional(ids),
  /** Puzzles whose solution was shown, until the player moves on from them. */
  shown: v.optional(ids),
  /** Puzzles that were offered and are neither solved nor left, the latest first. */
  open: v.optional(ids),
});
export type PuzzleProgress = v.InferOutput<typeof puzzleProgress>;
export const PUZZLE_PROGRESS: Format<PuzzleProgress> = { ...plain(puzzleProgress), version: 2 };
