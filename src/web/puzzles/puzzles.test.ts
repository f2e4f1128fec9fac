import { readFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { checkLoss, checkWin } from '../../../bench/solver/checker.ts';
import { strategyOf } from '../../../bench/solver/strategy.ts';
import { loadEngine } from '../../engine/installed.ts';
import { makePuzzles, parsePuzzles, THEMES } from '../../notation/puzzle.ts';
import { isOver, playOn } from '../../rules/position.ts';
import { canonicalKey } from '../../rules/symmetry.ts';
import { madeBy } from '../../rules/threats.ts';
import { advance, begin } from './attempt.ts';
import { dailyPuzzle, dayOf, FRESH_PROGRESS, nextPuzzle, withResult } from './progress.ts';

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
      const limits = { attacker: 'waiter', byThreatsWithin: 2 * moves - 2, maxNodes: 200_000, tableMegabytes: 1 };
      expect(engine.prove(playOn(position, answers), limits).plies, id).toBe(2 * moves - 2);
    }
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

describe('a go', () => {
  const attack = puzzles.find(({ moves }) => moves === 2);
  const defence = puzzles.find(({ moves }) => moves === 0);
  const run = (exercise, ...events) =>
    events.reduce((attempt, event) => advance(exercise, attempt, event), begin(exercise));
  const move = (point) => ({ type: 'move', point });
  const verdict = (kind, more) => ({ type: 'verdict', verdict: { kind, ...more } });
  const WINNING = [move(1), verdict('wins', { reply: 2, moves: 1 }), move(3), verdict('five')];

  test.each([
    ['clean with any moves that win', [], 'clean'],
    ['clean after a move that is not proved', [move(9), verdict('unproved')], 'clean'],
    ['helped after a hint', [{ type: 'hint' }], 'helped'],
    [
      'missed after a failure, though then solved',
      [move(9), verdict('fails', { reply: 8 }), { type: 'resume' }],
      'missed',
    ],
  ])('is %s', (_, before, result) => {
    expect(run(attack, ...before, ...WINNING)).toMatchObject({ played: [1, 2, 3], phase: { name: 'solved' }, result });
  });

  test('takes no second move while the first is judged, and no verdict that comes after the solution', () => {
    expect(run(attack, move(1), move(2)).phase).toEqual({ name: 'judging', move: 1 });
    expect(run(attack, move(1), { type: 'show' }, verdict('five')).phase.name).toBe('showing');
  });

  test('at a defence ends with the answer, and otherwise shows the loss', () => {
    expect(run(defence, move(defence.answers[0])).result).toBe('clean');
    expect(run(defence, move(0), { type: 'line', line: [5, 6, 7] }).phase).toEqual({
      name: 'failed',
      line: [0, 5, 6, 7],
    });
  });
});

describe('progress', () => {
  const after = (results, from = FRESH_PROGRESS) =>
    results.reduce((progress, result) => withResult(progress, nextPuzzle(puzzles, progress, 0.5), result), from);

  test('the puzzles get harder with success and easier with failure, and a miss ends the streak', () => {
    const good = after(Array(15).fill('clean'));
    const worse = after(Array(6).fill('missed'), good);
    const difficulty = (progress) => nextPuzzle(puzzles, progress, 0.5).difficulty;
    expect(difficulty(good)).toBeGreaterThan(difficulty(FRESH_PROGRESS) + 300);
    expect(difficulty(worse)).toBeLessThan(difficulty(good) - 100);
    expect([good.streak, worse.streak, worse.bestStreak, new Set([...worse.solved, ...worse.missed]).size]).toEqual([
      15, 0, 15, 21,
    ]);
  });

  test('a hint, or a puzzle seen before, moves neither level nor streak', () => {
    const [puzzle] = puzzles;
    const missed = withResult(FRESH_PROGRESS, puzzle, 'missed');
    expect(withResult(missed, puzzle, 'clean')).toEqual({ ...missed, solved: [puzzle.id], missed: [] });
    expect(withResult(FRESH_PROGRESS, puzzle, 'helped')).toEqual({ ...FRESH_PROGRESS, solved: [puzzle.id] });
  });

  test('with all solved there is still a next one', () => {
    expect(puzzles).toContain(nextPuzzle(puzzles, { ...FRESH_PROGRESS, solved: puzzles.map(({ id }) => id) }, 0.99));
  });

  test('the daily puzzle follows the date in Greenwich, and does not repeat within a year', () => {
    expect(dayOf(Date.parse('2026-03-01T23:30:00-05:00'))).toBe('2026-03-02');
    const year = Array.from({ length: 365 }, (_, day) => dailyPuzzle(puzzles, dayOf(Date.UTC(2027, 0, 1 + day))).id);
    expect(new Set(year).size).toBe(365);
  });
});
