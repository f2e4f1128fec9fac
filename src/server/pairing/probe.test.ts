import { expect, test } from 'vitest';
import { Probe } from './probe.ts';

test('a client is probed once after four quiet seconds, and lapses only if it does not answer in five', () => {
  const probe = new Probe(0);
  expect([3999, 4000, 8000].map((now) => probe.due(now))).toEqual([undefined, 'probe', undefined]);
  probe.answer(8500);
  expect([9001, 12_500, 17_500, 17_501].map((now) => probe.due(now))).toEqual([
    undefined,
    'probe',
    undefined,
    'lapsed',
  ]);
});
