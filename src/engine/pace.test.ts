import { expect, test } from 'vitest';
import { pacer } from './pace.ts';

/** Whether the search goes on after these passes, the last of which ends at `ms` of a usual 100. */
function goesOn(passes, ms) {
  let now = 0;
  const shouldDeepen = pacer(100, () => now);
  const verdicts = passes.map(([point, score], index) => {
    now = index === passes.length - 1 ? ms : 0;
    return shouldDeepen({ point, score });
  });
  return verdicts.at(-1);
}

const STEADY = Array(6).fill([7, 10]);

test.each([
  ['a steady move', STEADY, 30, 40],
  ['a new best move', [...STEADY, [8, 10]], 100, 120],
  ['a falling score', [...STEADY, [7, -50]], 170, 190],
])('%s gets its share of the usual time', (_, passes, within, beyond) => {
  expect([goesOn(passes, within), goesOn(passes, beyond)]).toEqual([true, false]);
});
