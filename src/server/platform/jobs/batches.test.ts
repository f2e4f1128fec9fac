import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Batches } from './batches.ts';

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

test('items that come together share a run, in order, and each gets its own result', async () => {
  const runs = [];
  const batches = new Batches(
    async (items) => {
      runs.push(items);
      return items.map((item) => 10 * item);
    },
    { gapMs: 0, most: 3 },
  );
  expect(await Promise.all(upTo(5).map((item) => batches.add(item)))).toEqual([0, 10, 20, 30, 40]);
  expect(runs).toEqual([
    [0, 1, 2],
    [3, 4],
  ]);
});

test('a failure reaches all who were waiting, and nobody who comes later', async () => {
  const batches = new Batches(async (items) => (items.includes(0) ? Promise.reject(new Error('full')) : items), {
    gapMs: 0,
    most: 2,
  });
  const results = await Promise.allSettled(upTo(5).map((item) => batches.add(item)));
  expect(results.map(({ reason }) => reason?.message)).toEqual(Array(5).fill('full'));
  expect(await batches.add(7)).toBe(7);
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
  const batches = new Batches(async (items) => items, { gapMs: 0, most: 200 });
  await Promise.all(upTo(1000).map((item) => batches.add(item)));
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

  const batches = new Batches(async (items) => items, { gapMs: 0, most: 200 });
  await Promise.all(upTo(1000).map((item) => batches.add(item)));
  expect(accepted).toBe(40);
});
