// Lazy SMP: helper threads search the same position as the main one, and help it only by what they leave in the
// transposition table. The move is the main thread's. It is not reproducible.

import type { Point } from '../rules/board.ts';
import type { Position } from '../rules/position.ts';
import { createEngine, type Engine, type SearchLimits, type SearchResult } from './engine.ts';
import { newSharedTable } from './shared-table.ts';

/** A helper's first message. */
export interface HelperSetup {
  readonly module: WebAssembly.Module;
  readonly table: WebAssembly.Memory;
  readonly control: Int32Array;
  /** From 1. */
  readonly thread: number;
}

/** Each later one. */
export interface HelperJob {
  readonly search: number;
  readonly position: Position;
  readonly seed: bigint;
  /** Only in an analysis. */
  readonly excluded: readonly Point[] | undefined;
}

// The words of `control`: the number of the search that is going on, or 0; and how often the helpers have polled in it.
const SEARCH = 0;
const POLLS = 1;
/** As in `core/budget.ts`. */
const NODES_PER_POLL = 256;

/** Returns the function that does a job. One whose search is already over ends at once. */
export async function startHelping({ module, table, control, thread }: HelperSetup): Promise<(job: HelperJob) => void> {
  const engine = await createEngine(module, undefined, table);
  return ({ search, position, seed, excluded }) => {
    const shouldStop = () => {
      const isOver = Atomics.load(control, SEARCH) !== search;
      if (!isOver) Atomics.add(control, POLLS, 1);
      return isOver;
    };
    const limits = { seed, shouldStop, shared: { age: search, thread } };
    if (shouldStop()) return;
    if (excluded) engine.analyse(position, excluded, limits);
    else engine.search(position, limits);
  };
}

/**
 * An engine whose `search` and `analyse` use `threads`, and count all their nodes. Its levels and proofs stay on one.
 * `startHelper` makes a thread that calls `startHelping`, and returns the way to send it jobs.
 */
export async function createParallelEngine(
  module: WebAssembly.Module,
  { threads, tableMegabytes }: { readonly threads: number; readonly tableMegabytes: number },
  startHelper: (setup: HelperSetup) => Promise<(job: HelperJob) => void>,
): Promise<Engine> {
  const table = newSharedTable(tableMegabytes);
  const control = new Int32Array(new SharedArrayBuffer(8));
  const engine = await createEngine(module, undefined, table);
  const helpers = await Promise.all(
    Array.from({ length: threads - 1 }, (_, index) => startHelper({ module, table, control, thread: index + 1 })),
  );
  let search = 0;

  const helpersNodes = () => NODES_PER_POLL * Atomics.load(control, POLLS);
  const withAllNodes = (result: SearchResult) => ({ ...result, nodes: result.nodes + helpersNodes() });

  function together<Result extends SearchResult | undefined>(
    job: Pick<HelperJob, 'position' | 'excluded'>,
    limits: SearchLimits,
    run: (limits: SearchLimits) => Result,
  ): Result {
    const { seed, keepTable, maxNodes = Infinity, shouldStop, shouldDeepen } = limits;
    if (!keepTable && search > 0) new Uint8Array(table.buffer).fill(0);
    Atomics.store(control, POLLS, 0);
    Atomics.store(control, SEARCH, ++search);
    for (const send of helpers) send({ ...job, search, seed });
    let polls = 0;
    try {
      const result = run({
        ...limits,
        shared: { age: search, thread: 0 },
        shouldStop: () => (shouldStop?.() ?? false) || NODES_PER_POLL * ++polls + helpersNodes() >= maxNodes,
        shouldDeepen: shouldDeepen && ((iteration) => shouldDeepen(withAllNodes(iteration))),
      });
      return (result && withAllNodes(result)) as Result;
    } finally {
      Atomics.store(control, SEARCH, 0);
    }
  }

  return {
    ...engine,
    search: (position, limits) =>
      together({ position, excluded: undefined }, limits, (own) => engine.search(position, own)),
    analyse: (position, excluded, limits) =>
      together({ position, excluded }, limits, (own) => engine.analyse(position, excluded, own)),
  };
}
