// The far side of `thread.ts`.

import { parentPort, workerData } from 'node:worker_threads';
import { STANDARD_SIZE } from '../rules/board.ts';
import { positionAfter } from '../rules/position.ts';
import { loadEngine } from './installed.ts';
import { pacer } from './pace.ts';
import type { Question } from './thread.ts';

const deadline = workerData as BigInt64Array;
const shouldStop = () => process.hrtime.bigint() >= Atomics.load(deadline, 0);
const engine = await loadEngine();

// A short search has the runtime compile and optimise the hot code before any clock runs.
engine.search(positionAfter([112, 98], STANDARD_SIZE), { seed: 0n, maxNodes: 20_000, tableMegabytes: 1 });

parentPort?.on('message', ({ position, seed, level, tableMegabytes, maxNodes = Infinity, usualMs }: Question) => {
  const shouldDeepen = usualMs === undefined ? undefined : pacer(usualMs, () => performance.now());
  parentPort?.postMessage(
    level
      ? engine.play(position, level, { seed, shouldStop })
      : engine.search(position, { seed, shouldStop, shouldDeepen, maxNodes, tableMegabytes, remember: true }),
  );
});
parentPort?.postMessage('ready');
