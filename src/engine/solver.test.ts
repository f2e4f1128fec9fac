import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkLoss, checkWin } from '../../tools/solver/checker.ts';
import { strategyOf } from '../../tools/solver/strategy.ts';
import { makePos } from '../notation/pos.ts';
import { positionOf } from '../notation/puzzle.ts';
import { playOut, sideToMove } from '../rules/game.ts';
import { crowdedGames, fillingMoves, movesOf } from '../rules/games.fixture.ts';
import { playOn, pointsOf, positionAfter } from '../rules/position.ts';
import { advise } from './analysis.ts';
import { loadEngine } from './installed.ts';
import { checkPuzzleMove } from './puzzle-move.ts';
import { proveWin, solve } from './solver.ts';

const [engine, scalar] = [await loadEngine('simd'), await loadEngine('scalar')];
const strategy = strategyOf(engine);
const at = (pos) => positionAfter(movesOf(pos), 15);
const point = (text) => movesOf(text)[0];

/** X can make two open threes at h8. */
const TWO_THREES = ['f8g8h9h10', 'a1c1o1a15'];

describe('the checker', () => {
  const position = positionOf(...TWO_THREES, 15);

  test('accepts a true win only within its true length', () => {
    expect([5, 3].map((plies) => checkWin(position, () => point('h8'), plies))).toEqual([true, false]);
  });

  test.each([
    ['a move that wins nothing', () => point('o15')],
    ['an occupied point', () => point('f8')],
    ['no move', () => undefined],
  ])('refuses %s', (_, wrong) => expect(checkWin(position, wrong)).toBe(false));

  test('refuses two threes where the defender has a four that blocks one of them', () => {
    const countered = positionOf('f8g8h9h10i4', 'i5i6i7a1c1', 15);
    expect(checkLoss(playOn(countered, [point('h8')]), () => undefined)).toBe(false);
  });
});

test('every win that the solver claims runs to a five, and passes the checker within the length claimed', () => {
  const lengths = [];
  for (const game of fc.sample(crowdedGames(fc.constantFrom(7, 9, 15)), 250)) {
    const position = positionAfter(game.moves, game.size);
    const budget = { maxNodes: 8000 };
    const line = solve(engine, position, budget);
    expect(solve(scalar, position, budget)).toEqual(line);
    if (!line) continue;
    expect(playOut([...game.moves, ...line], game.size).game.outcome).toEqual({
      winner: sideToMove(game),
      reason: 'five',
    });
    const { byThreats, plies } = proveWin(engine, position, 'mover', budget);
    if (byThreats) expect(line).toHaveLength(plies);
    expect(checkWin(position, strategy, byThreats ? plies : Infinity), makePos(game.moves, game.size)).toBe(true);
    lengths.push(line.length);
  }
  expect(lengths.filter((length) => length >= 7).length).toBeGreaterThan(8);
});

test('a counter-four that breaks two threes is seen', () => {
  const after = (os) => playOn(positionOf('f8g8h9h10i4', os, 15), [point('h8')]);
  const limits = { attacker: 'opponent', byThreatsWithin: 4, tableMegabytes: 1 };
  expect(engine.prove(after('i5i6o15a1c1'), limits).plies).toBe(4);
  expect(engine.prove(after('i5i6i7a1c1'), limits)).toMatchObject({ plies: 0, isComplete: true });
});

test('a forced block that makes an open four wins in three plies', () => {
  const position = positionOf('g8h8i8j3a1', 'j4j5j6j7a15', 15);
  expect(engine.prove(position, { attacker: 'mover', byThreatsWithin: 3 })).toMatchObject({
    plies: 3,
    point: point('j8'),
  });
});

test('it finds a win that begins with a quiet move, where fours and threes alone find none', () => {
  const position = positionOf('f10h10f9g9e8h8g7', 'e13e11e10e9g8h7f6', 15);
  expect(engine.prove(position, { attacker: 'mover', byThreatsWithin: 31 })).toMatchObject({
    plies: 0,
    isComplete: true,
  });
  expect(solve(engine, position, { maxNodes: 1_000_000 })).toBeDefined();
  expect(checkWin(position, strategy)).toBe(true);
});

test('out of time, it has no line, and does not say that its search was complete', () => {
  expect(solve(engine, at('h8a1i9o1'), { shouldStop: () => true })).toBeUndefined();
  expect(engine.prove(at('h8a1i9o1'), { attacker: 'mover', maxNodes: 20 })).toMatchObject({
    plies: 0,
    isComplete: false,
  });
});

test.each([5, 15, 20])('on the empty board of size %i the solver stops, and the analysis offers the centre', (size) => {
  const empty = positionAfter([], size);
  expect(solve(engine, empty, { maxNodes: 3000 })).toBeUndefined();
  expect(advise(engine, empty, { count: 3 }).next().value.candidates).toMatchObject([
    { point: (size + 1) * Math.floor(size / 2) },
  ]);
});

test('on a nearly full board it claims no win that the points left cannot hold', () => {
  for (const left of [1, 2, 3, 6])
    expect(solve(engine, positionAfter(fillingMoves().slice(0, -left), 15), { maxNodes: 5000 })).toBeUndefined();
});

describe('checkPuzzleMove', () => {
  const position = positionOf('g8h8i8', 'a1c1o1', 15);

  test.each(['f8', 'j8'])('accepts either winning move: %s', (move) => {
    expect(checkPuzzleMove(engine, position, point(move), 2)).toMatchObject({ kind: 'wins', moves: 1 });
  });

  test('accepts a slower win, here after a needless four', () => {
    const slow = positionOf('g8h8i8m2m3m4', 'a1c1o15m1a15c15', 15);
    expect(checkPuzzleMove(engine, slow, point('m5'), 2)).toEqual({ kind: 'wins', reply: point('m6'), moves: 2 });
  });

  test('shows the reply that stops a failing move, the same on both builds', () => {
    const race = positionOf('g8h8i8', 'c3d3e3', 15);
    const verdict = checkPuzzleMove(engine, race, point('o15'), 2);
    expect(verdict.kind).toBe('fails');
    expect(movesOf('b3f3')).toContain(verdict.reply);
    expect(checkPuzzleMove(scalar, race, point('o15'), 2)).toEqual(verdict);
  });

  test('neither accepts nor fails a move that keeps a great lead with no proof in reach', () => {
    expect(checkPuzzleMove(engine, at('h8a1'), point('i9'), 2)).toEqual({ kind: 'unproved' });
  });
});

test('an analysis gives three different moves, best first; and only the block, with its chance, against a four', () => {
  const { candidates } = advise(engine, at('h8i9j9'), { count: 3 }).next().value;
  const chances = candidates.map(({ score }) => score);
  expect(new Set(candidates.map((candidate) => candidate.point)).size).toBe(3);
  expect(chances).toEqual(chances.toSorted((a, b) => b - a));
  expect(pointsOf(at('h8i9j9').marks, undefined)).toEqual(expect.arrayContaining(candidates.map((own) => own.point)));
  const lost = advise(engine, positionOf('f8g8h8i8h9h10', 'e8a1c1o1a15', 15), { count: 3 }).next().value;
  expect(lost.candidates).toMatchObject([{ point: point('j8'), score: expect.toSatisfy((score) => score < -800) }]);
});
