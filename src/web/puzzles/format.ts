// How progress in the puzzles is stored.

import * as z from 'zod/mini';
import { plain } from '../storage/formats.ts';
import type { Format } from '../storage/store.ts';

const count = z.int().check(z.gte(0));
const ids = z.array(z.string());
const puzzleProgress = z.object({
  /** The difficulty that the player solves one time in two. */
  level: z.number().check(z.gte(0)),
  streak: count,
  bestStreak: count,
  /** The puzzles' ids. */
  solved: ids,
  missed: ids,
  /** The last day whose daily puzzle was solved. */
  daily: z.nullable(z.string()),
  // Version 2 added the rest. All of it is optional, so version 1 reads as it stands.
  /** Unsolved puzzles for which a hint was given. */
  hinted: z.optional(ids),
  /** Puzzles whose solution was shown, until the player moves on from them. */
  shown: z.optional(ids),
  /** Puzzles that were offered and are neither solved nor left, the latest first. */
  open: z.optional(ids),
});
export type PuzzleProgress = z.infer<typeof puzzleProgress>;
export const PUZZLE_PROGRESS: Format<PuzzleProgress> = { ...plain(puzzleProgress), version: 2 };
