import { expect, test } from 'vitest';
import { createStore } from './store.ts';

const format = {
  version: 2,
  encode: (value) => value,
  decode(data, version) {
    if (typeof data !== 'number') throw new TypeError('not a number');
    return version === 1 ? data * 10 : data;
  },
};

function setUp(entries = {}) {
  const items = new Map(Object.entries(entries));
  const database = { isFull: false };
  const problems = [];
  const save = async (changes) => {
    if (database.isFull) throw new DOMException('', 'QuotaExceededError');
    for (const [key, text] of changes) text === undefined ? items.delete(key) : items.set(key, text);
  };
  const store = createStore(save, (problem) => problems.push(problem));
  for (const [key, text] of items) store.receive(key, text);
  return { items, database, problems, store };
}

test('a value is stored with its version, and an older version is handed to its format', () => {
  const { store, items, problems } = setUp({ old: '{"version":1,"data":3}' });
  store.write('a', format, 5);
  expect(items.get('a')).toBe('{"version":2,"data":5}');
  expect([store.read('a', format), store.read('old', format), store.read('none', format), problems]).toEqual([
    5,
    30,
    undefined,
    [],
  ]);
});

test.each(['', '{"version":2,"da', 'null', '[]', '{"data":1}', '{"version":2,"data":"x"}'])(
  '%j is reported and set aside',
  (text) => {
    const { store, items, problems } = setUp({ a: text });
    expect(store.read('a', format)).toBeUndefined();
    expect([problems, Object.fromEntries(items)]).toEqual([['damaged'], { 'senk.damaged.a': text }]);
  },
);

test('what a newer version wrote is never overwritten', () => {
  const text = '{"version":3,"data":{}}';
  const { store, items, problems } = setUp({ a: text });
  store.read('a', format);
  store.write('a', format, 1);
  expect([store.read('a', format), items.get('a'), problems]).toEqual([1, text, ['newer']]);
});

test('while storage is full values live in memory, and they are stored once there is room', async () => {
  const { store, database, items, problems } = setUp();
  database.isFull = true;
  store.write('game.1', format, 1);
  await expect.poll(() => problems).toEqual(['full']);
  expect([store.read('game.1', format), store.keys('game.'), problems]).toEqual([1, ['game.1'], ['full']]);
  database.isFull = false;
  store.write('other', format, 2);
  expect([...items.keys()]).toEqual(['game.1', 'other']);
});
