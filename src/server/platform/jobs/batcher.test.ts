import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Batcher } from './batcher.ts';
import { SYSTEM_TIME } from './time.ts';

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

test('items that come together share a run, in order, and each gets its own result', async () => {
  const runs = [];
  const batcher = new Batcher(
    async (items) => {
      runs.push(items);
      return items.map((item) => 10 * item);
    },
    { maxGapMs: 0, maxItems: 3 },
    SYSTEM_TIME,
  );
  expect(await Promise.all(upTo(5).map((item) => batcher.add(item)))).toEqual([0, 10, 20, 30, 40]);
  expect(runs).toEqual([
    [0, 1, 2],
    [3, 4],
  ]);
});

test('a failure reaches all who were waiting, and nobody who comes later', async () => {
  const batcher = new Batcher(
    async (items) => (items.includes(0) ? Promise.reject(new Error('full')) : items),
    { maxGapMs: 0, maxItems: 2 },
    SYSTEM_TIME,
  );
  const results = await Promise.allSettled(upTo(5).map((item) => batcher.add(item)));
  expect(results.map(({ reason }) => reason?.message)).toEqual(Array(5).fill('full'));
  expect(await batcher.add(7)).toBe(7);
});

function setClock(now) {
  const clock = vi.spyOn(performance, 'now').mockImplementation(now);
  onTestFinished(() => clock.mockRestore());
}

test('where other work makes each turn slow, a backlog of batches does not wait for many', async () => {
  let turns = 0;
  let counter = setImmediate(function count() {
    turns++;
    counter = setImmediate(count);
  });
  setClock(() => 10 * turns);
  const batcher = new Batcher(async (items) => items, { maxGapMs: 0, maxItems: 200 }, SYSTEM_TIME);
  await Promise.all(upTo(1000).map((item) => batcher.add(item)));
  clearImmediate(counter);
  expect(turns).toBeLessThanOrEqual(10);
});

test('a process with a backlog of batches still accepts a crowd of connections', async () => {
  setClock(() => 0);
  let accepted = 0;
  const server = createServer((socket) => {
    accepted++;
    socket.destroy();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  for (const _ of upTo(40)) connect(server.address().port, '127.0.0.1').on('error', () => {});

  const batcher = new Batcher(async (items) => items, { maxGapMs: 0, maxItems: 200 }, SYSTEM_TIME);
  await Promise.all(upTo(1000).map((item) => batcher.add(item)));
  expect(accepted).toBe(40);
});
