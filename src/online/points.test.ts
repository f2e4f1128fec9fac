import { expect, test } from 'vitest';
import { standingOf } from './points.ts';

test('every win counts, and the best is the strongest level in the fewest moves', () => {
  const wins = [
    ['easy', 5],
    ['easy', 5],
    ['expert', 30],
    ['normal', 9],
    ['expert', 21],
  ].map(([level, moves]) => ({ level, moves }));
  expect(standingOf(wins)).toEqual({ points: 250, best: { level: 'expert', moves: 21 } });
});

test('full strength earns nothing', () => {
  expect(standingOf([{ level: 'full', moves: 12 }])).toEqual({ points: 0, best: null });
});
