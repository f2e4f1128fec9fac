// How progress in the puzzles is stored.

import * as z from 'zod/mini';
import { plain } from '../storage/formats.ts';

const count = z.int().check(z.gte(0));
const puzzleProgress = z.object({
  /** The difficulty that the player solves one time in two. */
  level: z.number().check(z.gte(0)),
  streak: count,
  bestStreak: count,
  /** The puzzles' ids. */
  solved: z.array(z.string()),
  missed: z.array(z.string()),
  /** The last day whose daily puzzle was solved. */
  daily: z.nullable(z.string()),
});
export type PuzzleProgress = z.infer<typeof puzzleProgress>;
export const PUZZLE_PROGRESS = plain(puzzleProgress);
