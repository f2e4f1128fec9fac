// What is stored about the puzzles on this device alone. The rest is in the player's progress: see `entries.ts`.

import * as v from 'valibot';
import { amount } from '../storage/formats.ts';
import type { Format } from '../storage/store.ts';

const count = v.pipe(amount, v.integer());
const ids = v.array(v.string());

const results = v.object({
  /** The difficulty that the player solves one time in two. */
  level: amount,
  streak: count,
  bestStreak: count,
  /** The puzzles' ids. */
  solved: ids,
  missed: ids,
  /** Unsolved puzzles for which a hint was given. */
  hinted: v.optional(ids),
});
export type PuzzleResults = v.InferOutput<typeof results>;

const onBoard = v.object({
  /** Puzzles whose solution was shown, until the player moves on from them. */
  shown: v.optional(ids),
  /** Puzzles that were offered and are neither solved nor left, the latest first. */
  open: v.optional(ids),
});
const owned = v.object({ ...onBoard.entries, ownerId: v.optional(v.string()) });
export type PuzzleProgress = PuzzleResults & v.InferOutput<typeof onBoard>;

/** Versions 1 and 2 held the results too, with the last day whose daily puzzle was solved. */
const earlier = v.object({ ...results.entries, daily: v.nullable(v.string()) });

/** `earlier` is there until it has been moved to the player's progress. */
export const PUZZLES_ON_BOARD: Format<v.InferOutput<typeof owned> & { earlier?: v.InferOutput<typeof earlier> }> = {
  version: 3,
  encode: (value) => value,
  decode: (data, version) => ({ ...v.parse(owned, data), ...(version < 3 && { earlier: v.parse(earlier, data) }) }),
};
