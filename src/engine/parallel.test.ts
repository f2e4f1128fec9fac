import { Worker } from 'node:worker_threads';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { crowdedGames, gameOf } from '../rules/games.fixture.ts';
import { positionIn } from '../rules/position.ts';
import { createEngine } from './engine.ts';
import { compileInstalled } from './installed.ts';
import { createParallelEngine } from './parallel.ts';
import { newSharedTable } from './shared-table.ts';

const module = await compileInstalled();
const alone = await createEngine(module);
const workers = [];
afterAll(() => Promise.all(workers.map((worker) => worker.terminate())));

/** The table is small, so that threads often write to the same slot. */
const parallel = await createParallelEngine(module, { threads: 3, tableMegabytes: 1 }, async (workerData) => {
  const worker = new Worker('./dist/cli/helper-thread.js', { workerData });
  workers.push(worker);
  return (job) => worker.postMessage(job);
});

const opening = positionIn(gameOf('h8i9'));
const LIMITS = { seed: 0n, maxDepth: 9, tableMegabytes: 1 };

test('one thread searches the shared table just as it does its own, and another finds its work there', async () => {
  const table = newSharedTable(1);
  const [first, second] = [await createEngine(module, undefined, table), await createEngine(module, undefined, table)];
  const limits = { ...LIMITS, shared: { age: 1, thread: 0 } };
  const result = first.search(opening, limits);
  expect(result).toEqual(alone.search(opening, LIMITS));
  expect(second.search(opening, limits).nodes).toBeLessThan(result.nodes / 2);
});

test('a slot that two threads wrote at once is passed over', async () => {
  const table = newSharedTable(1);
  const engine = await createEngine(module, undefined, table);
  const limits = { ...LIMITS, shared: { age: 1, thread: 0 } };
  const clean = engine.search(opening, limits);
  const words = new BigUint64Array(table.buffer);
  // Each entry becomes a win by a move into the wall, of an age that lets it be replaced.
  for (let slot = 0; slot < words.length; slot += 2) if (words[slot]) words[slot] = (3n << 54n) | (1n << 32n) | 29_990n;
  expect(engine.search(opening, limits)).toEqual(clean);
});

test('helpers search too, and their nodes count towards the limit', () => {
  const helped = () => {
    let polls = 0;
    const { nodes } = parallel.search(opening, { seed: 0n, maxNodes: 50_000, shouldStop: () => ++polls < 0 });
    expect(nodes).toBeGreaterThanOrEqual(50_000 - 256);
    return polls * 256 < 40_000;
  };
  // They may not have started yet.
  while (!helped());
});

test('with threads, a move is free and not one that is left out, and a level plays as on one', () => {
  fc.assert(
    fc.property(crowdedGames(), (game) => {
      const position = positionIn(game);
      const limits = { seed: 1n, maxNodes: 4000, keepTable: true };
      const { point } = parallel.search(position, limits);
      expect(position.marks[point]).toBeUndefined();
      expect(parallel.analyse(position, [point], limits)?.point).not.toBe(point);
      expect(parallel.play(position, 'chat', { seed: 1n })).toEqual(alone.play(position, 'chat', { seed: 1n }));
    }),
    { numRuns: 40 },
  );
});
