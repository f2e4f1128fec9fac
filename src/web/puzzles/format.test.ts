import { expect, test } from 'vitest';
import { mergeEntries } from '../../online/progress.ts';
import { entriesOf, resultsOf } from './entries.ts';
import { PUZZLES_ON_BOARD } from './format.ts';
import { withResult } from './progress.ts';

const RESULTS = { level: 245, streak: 2, bestStreak: 7, solved: ['1x9k2a'], missed: ['zz01'] };
const FIRST = { ...RESULTS, daily: '2027-03-02' };
const ON_BOARD = { shown: ['zz01'], open: ['zz01', 'a1'] };
const SECOND = { ...FIRST, hinted: ['a1'], ...ON_BOARD };

test('version 1 opens whole, and play goes on from it', () => {
  const { earlier } = PUZZLES_ON_BOARD.decode(FIRST, 1);
  expect(earlier).toEqual(FIRST);
  const results = resultsOf(entriesOf(earlier));
  expect(results).toEqual({ ...RESULTS, hinted: [] });
  expect(withResult(results, { id: 'a1', difficulty: 245 }, 'solved')).toMatchObject({
    level: 280,
    streak: 3,
    solved: ['1x9k2a', 'a1'],
  });
});

test('version 2 opens whole', () => {
  const { earlier, ...onBoard } = PUZZLES_ON_BOARD.decode(SECOND, 2);
  expect({ ...resultsOf(entriesOf(earlier)), daily: earlier.daily, ...onBoard }).toEqual(SECOND);
});

test('version 3 is what is written, and opens whole', () => {
  expect([PUZZLES_ON_BOARD.version, PUZZLES_ON_BOARD.encode(ON_BOARD)]).toEqual([3, ON_BOARD]);
  expect(PUZZLES_ON_BOARD.decode(ON_BOARD, 3)).toEqual(ON_BOARD);
});

test('a damaged list is refused', () => expect(() => PUZZLES_ON_BOARD.decode({ ...SECOND, open: 'a1' }, 2)).toThrow());

test('the results of two devices merge with every solve, the better streak, and the level of the busier one', () => {
  const other = { level: 400, streak: 0, bestStreak: 3, solved: ['zz01', 'b2'], missed: ['1x9k2a'] };
  const merged = resultsOf(mergeEntries(entriesOf(RESULTS), entriesOf(other)));
  expect({ ...merged, solved: merged.solved.sort() }).toEqual({
    level: 400,
    streak: 0,
    bestStreak: 7,
    solved: ['1x9k2a', 'b2', 'zz01'],
    missed: [],
    hinted: [],
  });
});
