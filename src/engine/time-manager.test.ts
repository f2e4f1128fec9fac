import { expect, test } from 'vitest';
import { createTimeManager } from './time-manager.ts';

/** Whether the search goes on after these iterations, the last of which ends at `ms` of an optimum of 100. */
function goesOn(iterations, ms) {
  let now = 0;
  const shouldDeepen = createTimeManager(100, () => now);
  const verdicts = iterations.map(([point, score], index) => {
    now = index === iterations.length - 1 ? ms : 0;
    return shouldDeepen({ point, score });
  });
  return verdicts.at(-1);
}

const STEADY = Array(6).fill([7, 10]);

test.each([
  ['a steady move', STEADY, 30, 40],
  ['a new best move', [...STEADY, [8, 10]], 100, 120],
  ['a falling score', [...STEADY, [7, -50]], 170, 190],
])('%s gets its share of the optimum time', (_, iterations, within, beyond) => {
  expect([goesOn(iterations, within), goesOn(iterations, beyond)]).toEqual([true, false]);
});
