// Time management under a clock for the whole game: less time while the best move is stable, more when it is not.

import type { SearchResult } from './engine.ts';

/** Shares of the remaining match time: what an ordinary move takes, and the most that any move does. */
export const OPTIMUM_SHARE = 1 / 14;
export const MAXIMUM_SHARE = 1 / 5;

/**
 * Scales the optimum time, by how many iterations in a row kept the best move. An iteration in progress runs past it.
 */
const SCALE_BY_STABILITY = [1.1, 0.8, 0.6, 0.45] as const;
const STABLE_SCALE = 0.35;
/** If the score drops by this much in one iteration, `FALLING_SCALE` applies. */
const SCORE_DROP = 40;
const FALLING_SCALE = 1.8;

/** Starts timing one search. The returned function says after each iteration whether to begin another. */
export function createTimeManager(optimumMs: number, now: () => number): (result: SearchResult) => boolean {
  const began = now();
  let last: SearchResult | undefined;
  let stability = 0;
  return (result) => {
    stability = result.point === last?.point ? stability + 1 : 0;
    const share =
      last && result.score <= last.score - SCORE_DROP ? FALLING_SCALE : (SCALE_BY_STABILITY[stability] ?? STABLE_SCALE);
    last = result;
    return now() - began < optimumMs * share;
  };
}
