// The worker thread that `thread.ts` starts.

import { parentPort, workerData } from 'node:worker_threads';
import { STANDARD_SIZE } from '../rules/board.ts';
import { positionAfter } from '../rules/position.ts';
import { loadEngine } from './installed.ts';
import type { SearchRequest } from './thread.ts';
import { createTimeManager } from './time-manager.ts';

const deadline = workerData as BigInt64Array;
const shouldStop = () => process.hrtime.bigint() >= Atomics.load(deadline, 0);
const engine = await loadEngine();

// A short search has the runtime compile and optimise the hot code before any clock runs.
engine.search(positionAfter([112, 98], STANDARD_SIZE), { seed: 0n, maxNodes: 20_000, tableMegabytes: 1 });

parentPort?.on(
  'message',
  ({ position, seed, level, tableMegabytes, maxNodes = Infinity, optimumMs }: SearchRequest) => {
    const shouldDeepen = optimumMs === undefined ? undefined : createTimeManager(optimumMs, () => performance.now());
    parentPort?.postMessage(
      level
        ? engine.play(position, level, { seed, shouldStop })
        : engine.search(position, { seed, shouldStop, shouldDeepen, maxNodes, tableMegabytes, keepTable: true }),
    );
  },
);
parentPort?.postMessage('ready');
