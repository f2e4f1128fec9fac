import { readFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { checkLoss, checkWin } from '../../../tools/solver/checker.ts';
import { strategyOf } from '../../../tools/solver/strategy.ts';
import { loadEngine } from '../../engine/installed.ts';
import { makePuzzles, parsePuzzles, THEMES } from '../../notation/puzzle.ts';
import { isOver, playOn } from '../../rules/position.ts';
import { canonicalKey } from '../../rules/symmetry.ts';
import { madeBy } from '../../rules/threats.ts';
import { TASKS } from '../engine/tasks.ts';
import { addDays } from '../progress/days.ts';
import { advance, begin, resultOf } from './attempt.ts';
import {
  dailyPuzzle,
  INITIAL_PROGRESS,
  nextPuzzle,
  openPuzzle,
  withClosed,
  withOpened,
  withResult,
} from './progress.ts';

const text = readFileSync('src/web/puzzles/puzzles.txt', 'utf8');
const puzzles = parsePuzzles(text);
const engine = await loadEngine();

describe('the set', () => {
  test('has 1,000 or more, none a mirror of another, in 60 KB', () => {
    expect(puzzles.length).toBeGreaterThanOrEqual(1000);
    expect(new Set(puzzles.map(({ position }) => canonicalKey(position))).size).toBe(puzzles.length);
    expect(new Set(puzzles.map(({ id }) => id)).size).toBe(puzzles.length);
    expect(brotliCompressSync(text).length).toBeLessThanOrEqual(60_000);
    expect(makePuzzles(puzzles)).toBe(text);
  });

  test('has plenty of each theme, of defences, and of each length to 8 and beyond', () => {
    const count = (test) => puzzles.filter(test).length;
    for (const theme of THEMES)
      expect(
        count(({ themes }) => themes.includes(theme)),
        theme,
      ).toBeGreaterThanOrEqual(40);
    for (let length = 0; length <= 9; length++)
      expect(count(({ moves }) => Math.min(moves, 9) === length)).toBeGreaterThanOrEqual(40);
  });

  test('every answer wins in as many moves as its puzzle says, by the engine that ships', () => {
    for (const { position, moves, answers, id } of puzzles) {
      expect(isOver(position), id).toBe(false);
      if (moves === 1) expect(madeBy(position, answers[0]), id).toBe('five');
      if (moves < 2) continue;
      const limits = { attacker: 'opponent', byThreatsWithin: 2 * moves - 2, maxNodes: 200_000, tableMegabytes: 1 };
      expect(engine.prove(playOn(position, answers), limits).plies, id).toBe(2 * moves - 2);
    }
  });

  test('the solution of each of the longest wins is as short as its puzzle says', () => {
    for (const { position, moves, id } of puzzles.filter(({ moves }) => moves >= 9))
      expect(TASKS.solve(engine, { position, isKnown: true }).next().value, id).toHaveLength(2 * moves - 1);
  });

  // The command that makes them checks every one.
  test('one in twenty passes the plain checker again', () => {
    for (const { position, moves, answers, id } of puzzles.filter((_, index) => index % 20 === 0)) {
      const strategy = strategyOf(engine);
      expect(moves > 0 ? checkWin(position, strategy, 2 * moves - 1) : checkLoss(position, strategy, answers), id).toBe(
        true,
      );
    }
  });

  test('a page that is not the set is refused', () => expect(() => parsePuzzles('<html>')).toThrow('not puzzles'));
});

describe('an attempt', () => {
  const attack = puzzles.find(({ moves }) => moves === 2);
  const defence = puzzles.find(({ moves }) => moves === 0);
  const run = (exercise, ...events) =>
    events.reduce((attempt, event) => advance(exercise, attempt, event), begin(exercise));
  const move = (point) => ({ type: 'move', point });
  const verdict = (kind, more) => ({ type: 'verdict', verdict: { kind, ...more } });
  const WINNING = [move(1), verdict('wins', { reply: 2, moves: 1 }), move(3), verdict('five')];

  /** The progress after an attempt, with the result of each step applied as the page applies it. */
  const progressAfter = (...events) =>
    events
      .map((_, index) => resultOf(run(attack, ...events.slice(0, index + 1))))
      .filter(Boolean)
      .reduce((progress, result) => withResult(progress, attack, result), { ...INITIAL_PROGRESS, streak: 3 });

  test.each([
    ['lengthens the streak with any moves that win', [], 4],
    ['lengthens it after a move that is not proved', [move(9), verdict('unproved')], 4],
    ['leaves it after a hint', [{ type: 'hint' }], 3],
    ['ends it after a failure', [move(9), verdict('fails', { reply: 8 }), { type: 'resume' }], 0],
  ])('%s, and is recorded as solved', (_, before, streak) => {
    expect(run(attack, ...before, ...WINNING)).toMatchObject({ played: [1, 2, 3], phase: { name: 'solved' } });
    expect(progressAfter(...before, ...WINNING)).toMatchObject({ streak, solved: [attack.id], missed: [] });
  });

  describe('with a slower win', () => {
    const SLOWER = [move(7), verdict('wins', { reply: 8, moves: 9 })];
    const FURTHER = [move(5), verdict('wins', { reply: 6, moves: 9 })];

    test('says so, and can be played on to a clean solve', () => {
      expect(run(attack, ...SLOWER)).toMatchObject({ played: [7, 8], left: 9, phase: { name: 'slower', move: 7 } });
      expect(progressAfter(...SLOWER, ...WINNING).streak).toBe(4);
    });

    test('goes back to where the fastest win was first left, and shows the solution from there', () => {
      expect(run(attack, ...SLOWER, ...FURTHER, { type: 'back' })).toEqual(begin(attack));
      expect(run(attack, ...SLOWER, ...FURTHER, { type: 'show' })).toEqual(run(attack, { type: 'show' }));
      const later = run(attack, ...WINNING.slice(0, 2), ...SLOWER, { type: 'back' });
      expect(later).toEqual({ played: [1, 2], left: 1, phase: { name: 'waiting' } });
    });
  });

  test('takes no second move while the first is checked, and no verdict that comes after the solution', () => {
    expect(run(attack, move(1), move(2)).phase).toEqual({ name: 'checking', move: 1 });
    expect(run(attack, move(1), { type: 'show' }, verdict('five')).phase.name).toBe('showing');
  });

  test('at a defence ends with the answer, and otherwise shows the loss', () => {
    expect(run(defence, move(defence.answers[0])).phase.name).toBe('solved');
    expect(run(defence, move(0), { type: 'line', line: [5, 6, 7] }).phase).toEqual({
      name: 'failed',
      line: [0, 5, 6, 7],
    });
  });
});

describe('progress', () => {
  const after = (results, from = INITIAL_PROGRESS) =>
    results.reduce((progress, result) => withResult(progress, nextPuzzle(puzzles, progress, 0.5), result), from);

  test('the puzzles get harder with success and easier with failure, and a miss ends the streak', () => {
    const good = after(Array(15).fill('solved'));
    const worse = after(Array(6).fill('failed'), good);
    const difficulty = (progress) => nextPuzzle(puzzles, progress, 0.5).difficulty;
    expect(difficulty(good)).toBeGreaterThan(difficulty(INITIAL_PROGRESS) + 300);
    expect(difficulty(worse)).toBeLessThan(difficulty(good) - 100);
    expect([good.streak, worse.streak, worse.bestStreak, new Set([...worse.solved, ...worse.missed]).size]).toEqual([
      15, 0, 15, 21,
    ]);
  });

  test('a hint, or a puzzle seen before, moves neither level nor streak', () => {
    const [puzzle] = puzzles;
    const after = (...results) =>
      results.reduce((progress, result) => withResult(progress, puzzle, result), INITIAL_PROGRESS);
    const solved = { solved: [puzzle.id], missed: [] };
    const { level } = after('failed');
    expect(level).toBeLessThan(INITIAL_PROGRESS.level);
    expect(after('failed', 'failed', 'shown', 'solved')).toMatchObject({ ...solved, level, streak: 0, shown: [] });
    expect(after('hinted', 'solved')).toMatchObject({ ...INITIAL_PROGRESS, ...solved, hinted: [] });
    expect(after('solved', 'failed', 'solved')).toEqual(after('solved'));
  });

  test('a puzzle stays open, under any theme that has it, until it is solved or left', () => {
    const [first, second] = [puzzles[0], puzzles.at(-1)];
    const both = withOpened(withOpened(INITIAL_PROGRESS, first), second);
    expect(openPuzzle(puzzles, withResult(both, second, 'failed'))).toBe(second);
    expect(openPuzzle(puzzles.slice(0, 9), both, second.id)).toBe(first);
    expect(openPuzzle(puzzles, both, first.id)).toBe(first);
    expect(openPuzzle(puzzles, withClosed(withResult(both, second, 'solved'), first))).toBeUndefined();
  });

  test('a newcomer’s first six puzzles have about a dozen marks, however they go', () => {
    for (const result of ['solved', 'failed']) {
      for (let count = 0; count < 6; count++) {
        for (const random of [0, 0.5, 0.99]) {
          const { position } = nextPuzzle(puzzles, after(Array(count).fill(result)), random);
          expect(position.marks.filter(Boolean).length).toBeLessThanOrEqual(14);
        }
      }
    }
  });

  test('with all solved there is still a next one', () => {
    expect(puzzles).toContain(nextPuzzle(puzzles, { ...INITIAL_PROGRESS, solved: puzzles.map(({ id }) => id) }, 0.99));
  });

  test('no daily puzzle has a crowded board', () => {
    for (let day = 0; day < 366; day++)
      expect(
        dailyPuzzle(puzzles, addDays('2027-01-01', day)).position.marks.filter(Boolean).length,
      ).toBeLessThanOrEqual(18);
  });

  test('the daily puzzle does not repeat within a year', () => {
    const year = Array.from({ length: 365 }, (_, day) => dailyPuzzle(puzzles, addDays('2027-01-01', day)).id);
    expect(new Set(year).size).toBe(365);
  });
});
