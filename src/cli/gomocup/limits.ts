// Turns the manager's INFO values into what one move may use.

import { MAX_TABLE_MEGABYTES } from '../../engine/engine.ts';

export interface Limits {
  timeout_turn?: number;
  timeout_match?: number;
  time_left?: number;
  max_memory?: number;
  rule?: number;
}

/** Kept back from every move for pipes, threads and a busy machine. */
const MARGIN_MS = 20;
const MARGIN_SHARE = 0.05;
/** A move takes at most this part of the match time that is left. */
const MATCH_SHARE = 1 / 20;
/** What Node, its worker thread and the engine's tables take before any transposition table. */
const RUNTIME_MEGABYTES = 80;

/** Milliseconds to think, or undefined where the manager set no limit. `spent` is the time used since `time_left`. */
export function thinkingTime(limits: Limits, spent: number): number | undefined {
  const match = limits.timeout_match === 0 ? undefined : (limits.time_left ?? limits.timeout_match);
  const allowed = Math.min(
    limits.timeout_turn ?? Infinity,
    match === undefined ? Infinity : (match - spent) * MATCH_SHARE,
  );
  return allowed === Infinity ? undefined : Math.max(0, allowed * (1 - MARGIN_SHARE) - MARGIN_MS);
}

export function tableMegabytes({ max_memory }: Limits): number {
  const spare = max_memory ? max_memory / 2 ** 20 - RUNTIME_MEGABYTES : Infinity;
  return 2 ** Math.floor(Math.log2(Math.max(1, Math.min(spare, MAX_TABLE_MEGABYTES))));
}
