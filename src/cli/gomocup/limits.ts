// Turns the manager's INFO values into what one move may use.

import { MAX_TABLE_MEGABYTES } from '../../engine/engine.ts';
import { MAXIMUM_SHARE, OPTIMUM_SHARE } from '../../engine/time-manager.ts';

export interface Limits {
  timeout_turn?: number;
  timeout_match?: number;
  time_left?: number;
  max_memory?: number;
  max_node?: number;
  max_depth?: number;
  rule?: number;
  thread_num?: number;
}

/** Kept back from every move for pipes, threads and a busy machine. */
const MARGIN_MS = 10;
const MARGIN_SHARE = 0.025;
/** What Node, its worker thread and the engine's tables take before any transposition table. */
const RUNTIME_MEGABYTES = 80;
/** And each further thread. */
const HELPER_MEGABYTES = 20;
const MAX_THREADS = 32;

/** The protocol writes "no limit" as 2147483647 ms, and a manager may count down from there. This is over 11 days. */
const UNLIMITED_MS = 1e9;

const asLimit = (ms: number | undefined) => (ms !== undefined && ms < UNLIMITED_MS ? ms : undefined);

const asCount = (count: number | undefined) =>
  count && count >= 1 ? Math.floor(Math.min(count, 2 ** 31 - 1)) : undefined;

const matchTime = (limits: Limits) =>
  limits.timeout_match === 0 ? undefined : asLimit(limits.time_left ?? limits.timeout_match);

/** Milliseconds to think, or undefined where the manager set no limit. `spent` is the time used since `time_left`. */
function thinkingTime(limits: Limits, spent: number): number | undefined {
  const match = matchTime(limits);
  const allowed = Math.min(
    asLimit(limits.timeout_turn) ?? Infinity,
    match === undefined ? Infinity : (match - spent) * MAXIMUM_SHARE,
  );
  return allowed === Infinity ? undefined : Math.max(0, allowed * (1 - MARGIN_SHARE) - MARGIN_MS);
}

/** Threads take at most half of the memory that is spare, and the table the rest. */
function shareMemory(
  { max_memory, thread_num }: Limits,
  cores: number,
): Pick<MoveBudget, 'threads' | 'tableMegabytes'> {
  const spare = max_memory ? Math.max(0, max_memory / 2 ** 20 - RUNTIME_MEGABYTES) : Infinity;
  // More threads than cores would keep the main one waiting past its deadline.
  const threads = Math.min(asCount(thread_num) ?? 1, cores, MAX_THREADS, 1 + Math.floor(spare / 2 / HELPER_MEGABYTES));
  const table = Math.min(spare - (threads - 1) * HELPER_MEGABYTES, MAX_TABLE_MEGABYTES);
  return { threads, tableMegabytes: 2 ** Math.floor(Math.log2(Math.max(1, table))) };
}

export interface MoveBudget {
  /** The longest that the move may take. */
  readonly ms: number | undefined;
  /** Only under a clock for the whole match, where it pays to stop early. */
  readonly optimumMs: number | undefined;
  readonly maxNodes: number | undefined;
  readonly maxDepth: number | undefined;
  readonly tableMegabytes: number;
  readonly threads: number;
}

export function moveBudget(limits: Limits, spent: number, cores: number): MoveBudget {
  const match = matchTime(limits);
  return {
    ms: thinkingTime(limits, spent),
    optimumMs: match === undefined ? undefined : Math.max(0, match - spent) * OPTIMUM_SHARE,
    maxNodes: asCount(limits.max_node),
    maxDepth: asCount(limits.max_depth),
    ...shareMemory(limits, cores),
  };
}
