// The engine on a thread of its own in Node, so that the main thread can go on reading and can stop it.

import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Position } from '../rules/position.ts';
import type { SearchResult } from './engine.ts';
import type { Level } from './levels.ts';

export interface SearchRequest {
  readonly position: Position;
  readonly seed: bigint;
  /** Without a level, full strength until the time is up. */
  readonly level: Level | undefined;
  readonly tableMegabytes: number;
  readonly maxNodes: number | undefined;
  /** Only under a clock for the whole game: the time that a move of ordinary difficulty should take. */
  readonly optimumMs: number | undefined;
}

export interface EngineThread {
  /** One request at a time. It is answered within `ms`, give or take a fraction of a millisecond. */
  think(request: SearchRequest, ms: number): Promise<SearchResult>;
  /** Brings the end of the current search forward to at most `ms` from now. */
  stopWithin(ms: number): void;
  close(): Promise<void>;
}

/** A deadline `ms` from now, on the nanosecond clock that all threads share. */
const deadlineIn = (ms: number): bigint => process.hrtime.bigint() + BigInt(Math.floor(Math.min(ms, 2 ** 31) * 1e6));

export async function startEngineThread(): Promise<EngineThread> {
  const deadline = new BigInt64Array(new SharedArrayBuffer(8));
  const entry = createRequire(import.meta.url).resolve('#dist/cli/engine-thread.js');
  const worker = new Worker(entry, { workerData: deadline });
  await once(worker, 'message');
  return {
    async think(request, ms) {
      Atomics.store(deadline, 0, deadlineIn(ms));
      worker.postMessage(request);
      const [result] = await once(worker, 'message');
      return result as SearchResult;
    },
    stopWithin(ms) {
      const sooner = deadlineIn(ms);
      if (sooner < Atomics.load(deadline, 0)) Atomics.store(deadline, 0, sooner);
    },
    async close() {
      Atomics.store(deadline, 0, 0n);
      await worker.terminate();
    },
  };
}
