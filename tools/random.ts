/** Numbers from 0 up to 1, the same for the same seed (the Mulberry32 generator). */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export const below = (random: Random, bound: number): number => Math.floor(random() * bound);

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  const item = items[below(random, items.length)];
  if (item === undefined) throw new RangeError('there is nothing to pick from');
  return item;
}

/** One seed from several numbers, such that near ones give unrelated streams. */
export const mixSeeds = (...parts: readonly number[]): number =>
  parts.reduce((mixed, part) => Math.floor(seededRandom(mixed ^ part)() * 2 ** 32) | 0, parts.length);
