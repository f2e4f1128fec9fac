// Spends a game's time where it matters: little on a move that every pass agrees on, more on one in doubt.

import type { SearchResult } from './engine.ts';

/** Of the match time that is left: what an ordinary move takes, and the most that a hard one does. */
export const USUAL_SHARE = 1 / 14;
export const GREATEST_SHARE = 1 / 5;

/** Of the usual time, by how many passes in a row have kept the best move. A pass once begun runs on past it. */
const SHARES = [1.1, 0.8, 0.6, 0.45] as const;
const STEADY_SHARE = 0.35;
/** A score that falls this much in a pass is trouble, and is given more time. */
const FALL = 40;
const TROUBLE_SHARE = 1.8;

/** For one search, starting now: says after each pass whether to begin another. */
export function pacer(usualMs: number, now: () => number): (thought: SearchResult) => boolean {
  const began = now();
  let last: SearchResult | undefined;
  let agreed = 0;
  return (thought) => {
    agreed = thought.point === last?.point ? agreed + 1 : 0;
    const share = last && thought.score <= last.score - FALL ? TROUBLE_SHARE : (SHARES[agreed] ?? STEADY_SHARE);
    last = thought;
    return now() - began < usualMs * share;
  };
}
