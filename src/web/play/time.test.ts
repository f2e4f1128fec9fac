import { expect, test } from 'vitest';
import { formatTime } from './time.ts';

test.each([
  [600_000, '10:00'],
  [59_001, '1:00'],
  [10_000, '0:10'],
  [9950, '0:10'],
  [9900, '0:09.9'],
  [1, '0:00.1'],
  [0, '0:00.0'],
])('%i ms shows as %s', (ms, text) => expect(formatTime(ms)).toBe(text));
