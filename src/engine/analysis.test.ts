import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { checkLoss, checkWin } from '../../tools/solver/checker.ts';
import { strategyOf } from '../../tools/solver/strategy.ts';
import { positionOf } from '../notation/puzzle.ts';
import { playOut } from '../rules/game.ts';
import { crowdedGames, gamesWithLongLines, movesOf } from '../rules/games.fixture.ts';
import { playOn, positionAfter, positionIn } from '../rules/position.ts';
import { RULES } from '../rules/ruleset.ts';
import { canonicalKey } from '../rules/symmetry.ts';
import { advise } from './analysis.ts';
import { findBalancedMove } from './balance.ts';
import { loadEngine } from './installed.ts';
import { LEVELS } from './levels.ts';
import { winningChance } from './score.ts';
import { proveWin, solve } from './solver.ts';
import { chooseSide, openSwap2 } from './swap2.ts';

const engine = await loadEngine();
const strategy = strategyOf(engine);

describe('under exactly five', () => {
  const exact = (xs, os, turn) => ({ ...positionOf(xs, os, 15), rule: 'exact', turn });

  test('every level takes a true five before a six, and blocks a true four before a false one', () => {
    for (const level of LEVELS) {
      const play = (position) => engine.play(position, level, { seed: 1n }).point;
      expect(play(exact('a1b1c1e1f1a5b5c5d5', 'o1o3o5o7o9o11o13o15m15', 'x')), level).toBe(movesOf('e5')[0]);
      expect(play(exact('a9b9c9e9f9a5b5c5d5', 'o1o3o5o7o9o11o13o15', 'o')), level).toBe(movesOf('e5')[0]);
    }
  });

  test('every win that the solver claims ends in an exact five, and passes the checker', () => {
    let differences = 0;
    for (const game of fc.sample(gamesWithLongLines(fc.constant(9)), 200)) {
      const position = positionIn(game);
      const line = solve(engine, position, { maxNodes: 4000 });
      if (line?.length !== solve(engine, { ...position, rule: 'freestyle' }, { maxNodes: 4000 })?.length) differences++;
      if (!line) continue;
      expect(playOut([...game.moves, ...line], 9, 'exact').game.outcome).toEqual({
        winner: position.turn,
        reason: 'five',
      });
      const { byThreats, plies } = proveWin(engine, position, 'mover', { maxNodes: 4000 });
      expect(checkWin(position, strategy, byThreats ? plies : Infinity)).toBe(true);
    }
    expect(differences).toBeGreaterThan(5);
  });
});

test('each best move has a legal line of its own, and a result only where the checker agrees', () => {
  let proofs = 0;
  for (const [index, game] of fc.sample(crowdedGames(fc.constant(9)), 30).entries()) {
    const rule = RULES[index % 2];
    const position = positionAfter(game.moves, 9, rule);
    const { candidates } = advise(engine, position, { count: 1 + (index % 5) }).next().value;
    expect(new Set(candidates.map(({ point }) => point)).size).toBe(candidates.length);
    expect(candidates.length).toBeLessThanOrEqual(1 + (index % 5));
    for (const { point, line, provedIn } of candidates) {
      if (provedIn) expect(Math.abs(provedIn)).toBeGreaterThanOrEqual(line.length / 2);
      const { outcome } = playOut([...game.moves, ...line], 9, rule).game;
      expect(line[0]).toBe(point);
      if (!provedIn) continue;
      proofs++;
      expect(outcome.winner === position.turn).toBe(provedIn > 0);
      expect(Math.ceil(line.length / 2)).toBeLessThanOrEqual(Math.abs(provedIn));
      if (provedIn !== 1) expect((provedIn > 0 ? checkLoss : checkWin)(playOn(position, [point]), strategy)).toBe(true);
    }
  }
  expect(proofs).toBeGreaterThan(5);
});

test('an endless analysis ends by itself once its moves are proved, and otherwise when it is stopped', () => {
  const rounds = (position, shouldStop) => [...advise(engine, position, { count: 1, isEndless: true, shouldStop })];
  expect(rounds(positionOf('f8g8h9h10', 'a1c1o1a15', 15)).at(-1).candidates).toMatchObject([{ provedIn: 3 }]);
  let polls = 0;
  expect(rounds(positionAfter(movesOf('a1b3'), 15), () => ++polls > 100)).toHaveLength(2);
});

test('a long list of moves is cut short when it is stopped', () => {
  const rounds = [...advise(engine, positionAfter(movesOf('h8i9c3m12'), 15), { count: 200, shouldStop: () => true })];
  expect(rounds.map(({ candidates }) => candidates.length)).toEqual([5]);
});

test('every search and proof of an analysis can be stopped, and its searches keep to the given table', () => {
  const [analyse, prove] = [vi.fn(engine.analyse), vi.fn(engine.prove)];
  const options = { count: 1, shouldStop: () => false, tableMegabytes: 1 };
  const rounds = [...advise({ ...engine, analyse, prove }, positionOf('f8g8h9h10', 'a1c1o1a15', 15), options)];
  expect(rounds.at(-1).candidates).toMatchObject([{ provedIn: 3 }]);
  for (const [, limits] of prove.mock.calls) expect(limits.shouldStop).toBe(options.shouldStop);
  for (const [, , limits] of analyse.mock.calls)
    expect(limits).toMatchObject({ shouldStop: options.shouldStop, tableMegabytes: 1 });
});

describe('Swap2', () => {
  const empty = (size) => positionAfter([], size, 'exact');
  const chanceAfter = (position) =>
    winningChance(engine.search(position, { seed: 0n, maxNodes: 30_000, tableMegabytes: 1 }).score);

  test('the openings vary with the seed, and are near even', () => {
    const openings = Array.from({ length: 24 }, (_, index) =>
      playOn(empty(15), openSwap2(engine, empty(15), { seed: BigInt(9 * index) })),
    );
    expect(new Set(openings.map(canonicalKey)).size).toBeGreaterThan(20);
    for (const opening of openings) expect(Math.abs(chanceAfter(opening) - 0.5)).toBeLessThan(0.12);
  });

  test.each([5, 20])('on size %i there are three different marks, even with no time', (size) =>
    expect(new Set(openSwap2(engine, empty(size), { seed: 5n, shouldStop: () => true })).size).toBe(3),
  );

  test.each([
    ['h8a1h9', 'x'],
    ['a1h8o15', 'o'],
  ])('after %s the search takes %s', (pos, side) =>
    expect(chooseSide(engine, positionAfter(movesOf(pos), 15), { seed: 0n, maxNodes: 20_000 }).side).toBe(side),
  );

  test('a balanced move is far more even than the best one', () => {
    const position = playOn(empty(15), movesOf('h8i9'));
    const [, { point }] = findBalancedMove(engine, position);
    const best = engine.search(position, { seed: 0n, maxNodes: 5000 }).point;
    expect(Math.abs(chanceAfter(playOn(position, [point])) - 0.5)).toBeLessThan(0.15);
    expect(chanceAfter(playOn(position, [best]))).toBeLessThan(0.25);
  });
});
