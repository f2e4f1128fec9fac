// The engine on a thread of its own in Node, so that the main thread can go on reading and can stop it.

import { on, once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Point } from '../rules/board.ts';
import type { Position } from '../rules/position.ts';
import type { Advice } from './analysis.ts';
import type { Level } from './levels.ts';

export type Question =
  /** `isVerbose` reports after each iteration, and not only at the end. */
  | { readonly type: 'move'; readonly isVerbose?: boolean }
  | { readonly type: 'best-moves'; readonly count: number }
  /** The three marks of a Swap2 opening. */
  | { readonly type: 'open' }
  /** A move, or no point at all if the other side is better. */
  | { readonly type: 'move-or-swap' };

export interface SearchRequest {
  readonly question: Question;
  readonly position: Position;
  readonly seed: bigint;
  /** Without a level, full strength until the time is up. */
  readonly level: Level | undefined;
  readonly tableMegabytes: number;
  /** A level plays on one, whatever this says. */
  readonly threads: number;
  readonly maxNodes: number | undefined;
  readonly maxDepth: number | undefined;
  /** Only under a clock for the whole game: the time that a move of ordinary difficulty should take. */
  readonly optimumMs: number | undefined;
}

/** Any number of reports, and then the answer. */
export type ThreadMessage = { readonly report: Advice } | { readonly points: readonly Point[] };

export interface EngineThread {
  /** One request at a time. Its search is stopped after `ms`. */
  think(request: SearchRequest, ms: number, onReport: (report: Advice) => void): Promise<readonly Point[]>;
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
    async think(request, ms, onReport) {
      Atomics.store(deadline, 0, deadlineIn(ms));
      worker.postMessage(request);
      for await (const [message] of on(worker, 'message') as AsyncIterable<[ThreadMessage]>) {
        if ('points' in message) return message.points;
        onReport(message.report);
      }
      throw new Error('the engine gave no answer');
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
