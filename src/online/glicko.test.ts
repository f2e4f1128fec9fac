import { expect, test } from 'vitest';
import { afterPeriod, IDLE_PERIOD_MS, ratingAt } from './glicko.ts';

const rated = (rating, deviation) => ({ rating, deviation, volatility: 0.06 });

test('Glickman’s worked example', () => {
  const games = [
    [1400, 30, 1],
    [1550, 100, 0],
    [1700, 300, 0],
  ].map(([rating, deviation, score]) => ({ opponent: rated(rating, deviation), score }));
  const { rating, deviation, volatility } = afterPeriod(rated(1500, 200), games);
  expect(Math.abs(rating - 1464.06)).toBeLessThan(0.02);
  expect(Math.abs(deviation - 151.52)).toBeLessThan(0.02);
  expect(Math.abs(volatility - 0.05999)).toBeLessThan(0.00001);
});

test('every five days without a game is one period, up to the first deviation', () => {
  const after = (ms) => ratingAt({ ...rated(1600, 50), rated_at: 0 }, ms).deviation;
  expect(after(IDLE_PERIOD_MS - 1)).toBe(50);
  expect(after(2 * IDLE_PERIOD_MS)).toBeCloseTo(52.13, 2);
  expect(after(10_000 * IDLE_PERIOD_MS)).toBe(350);
});
