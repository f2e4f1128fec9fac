import { expect, test } from 'vitest';
import { PUZZLE_PROGRESS } from './format.ts';
import { openPuzzle, withResult } from './progress.ts';

const FIRST = { level: 245, streak: 2, bestStreak: 7, solved: ['1x9k2a'], missed: ['zz01'], daily: '2027-03-02' };
const SECOND = { ...FIRST, hinted: ['a1'], shown: ['zz01'], open: ['zz01', 'a1'] };

test('version 1 opens whole, and play goes on from it', () => {
  const progress = PUZZLE_PROGRESS.decode(FIRST, 1);
  const puzzle = { id: 'a1', difficulty: 245 };
  expect(progress).toEqual(FIRST);
  expect(openPuzzle([puzzle], progress)).toBeUndefined();
  expect(withResult(progress, puzzle, 'solved')).toMatchObject({ level: 280, streak: 3, solved: ['1x9k2a', 'a1'] });
});

test('version 2 is what is written, and opens whole', () => {
  expect([PUZZLE_PROGRESS.version, PUZZLE_PROGRESS.encode(SECOND)]).toEqual([2, SECOND]);
  expect(PUZZLE_PROGRESS.decode(SECOND, 2)).toEqual(SECOND);
});

test('a damaged list is refused', () => expect(() => PUZZLE_PROGRESS.decode({ ...SECOND, open: 'a1' }, 2)).toThrow());
