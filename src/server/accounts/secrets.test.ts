import { stat } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { FairQueue } from '../platform/jobs/fair-queue.ts';
import { hashPassword } from './secrets.ts';

test('a file is read without waiting for a crowd of hashes', async () => {
  let hashed = 0;
  const hashes = Array.from({ length: 8 }, () => hashPassword('a long secret', '').then(() => hashed++));
  await new Promise(setImmediate);
  await stat('.');
  // Behind all eight in a pool of four threads, it would wait for five.
  expect(hashed).toBeLessThan(4);
  await Promise.all(hashes);
});

test('a queue takes its keys by turns, outlives a failure, and refuses past its length', async () => {
  const queue = new FairQueue(1, 4);
  const order = [];
  const run = (name) =>
    queue.run(name[0], async () => {
      order.push(name);
      if (name === 'a2') throw new Error('failed');
    });
  const results = await Promise.allSettled(['a1', 'a2', 'a3', 'a4', 'b1', 'c1'].map(run));
  await run('d1');
  expect(order).toEqual(['a1', 'a2', 'b1', 'a3', 'a4', 'd1']);
  expect(results.at(-1).reason.code).toBe('too-fast');
});
