import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makePoint } from '../notation/pos.ts';
import { columnOf, marksOf, opponent, rowOf, sideAt } from '../rules/board.ts';
import { act, newGame, playOut, sideToMove } from '../rules/game.ts';
import { crowdedGames, fillingMoves, gameOf } from '../rules/games.fixture.ts';
import { winningMarks } from '../rules/outcome.ts';
import { positionAfter } from '../rules/position.ts';
import { loadEngine } from './installed.ts';
import { LEVELS } from './levels.ts';
import { bestWasmTarget } from './wasm-target.ts';

const engine = await loadEngine('simd');
const scalar = await loadEngine('scalar');

const at = ({ moves, size }) => positionAfter(moves, size);
const played = (game, point) => act(game, { type: 'move', side: sideToMove(game), point }, 0).game;
const freePoints = ({ moves, size }) => [...Array(size * size).keys()].filter((point) => !moves.includes(point));
const seeds = fc.bigInt(0n, 2n ** 64n - 1n);

/** Stops a search at about `polls` × 256 nodes, to keep tests of the long levels short. */
function stopAfter(polls) {
  let asked = 0;
  return () => ++asked >= polls;
}

function fivesFor(game, side) {
  const marks = marksOf(game.moves, game.size);
  return freePoints(game).filter(
    (point) => winningMarks({ ...game, marks: marks.with(point, side) }, point).length > 0,
  );
}

test('the probe finds SIMD in Node', () => expect(bestWasmTarget()).toBe('simd'));

describe.each(LEVELS)('%s', (level) => {
  // The other levels run the same code as these four.
  const runs = (count) => ({ numRuns: ['easy', 'normal', 'expert', 'full'].includes(level) ? count : count / 5 });
  const quickly = (game, seed, by = engine) => by.play(at(game), level, { seed, shouldStop: stopAfter(20) });

  test('takes a five, else blocks a four, else plays a free point, on every size', () => {
    fc.assert(
      fc.property(crowdedGames(fc.integer({ min: 7, max: 20 })), seeds, (game, seed) => {
        const side = sideToMove(game);
        const wanted = [fivesFor(game, side), fivesFor(game, opponent(side)), freePoints(game)].find(
          ({ length }) => length > 0,
        );
        expect(wanted).toContain(quickly(game, seed).point);
      }),
      runs(100),
    );
  });

  test('plays the same with and without SIMD, whatever was searched before', () => {
    fc.assert(
      fc.property(crowdedGames(), crowdedGames(), seeds, (game, other, seed) => {
        engine.search(at(other), { seed, maxNodes: 3000, keepTable: true });
        quickly(game, seed + 1n);
        expect(quickly(game, seed)).toEqual(quickly(game, seed, scalar));
      }),
      runs(40),
    );
  });

  test('varies its games with the seed', () => {
    const games = [1n, 2n, 3n, 4n, 5n, 6n].map((seed) => {
      let game = gameOf('h8');
      while (game.moves.length < 9) game = played(game, quickly(game, seed).point);
      return String(game.moves);
    });
    expect(new Set(games).size).toBeGreaterThanOrEqual(5);
  });

  test('on a nearly full board plays a free point, and sees no win longer than the points left', () => {
    const filling = fillingMoves();
    fc.assert(
      fc.property(fc.uniqueArray(fc.nat(111), { maxLength: 6 }), seeds, (pairs, seed) => {
        const { game } = playOut(filling.filter((_, ply) => ply < 224 && !pairs.includes(ply >> 1)));
        const { point, decidedIn } = quickly(game, seed);
        expect(freePoints(game)).toContain(point);
        expect(Math.abs(decidedIn ?? 0)).toBeLessThanOrEqual(freePoints(game).length);
      }),
      runs(25),
    );
  });
});

test('a level’s whole budget gives the same move and node count on both builds', () => {
  const result = (by) => by.play(at(gameOf('h8i9i7g9')), 'expert', { seed: 2n ** 63n + 5n });
  expect(result(engine)).toEqual(result(scalar));
  expect(result(engine).nodes).toBeGreaterThan(20_000);
});

test('a win that the search announces is there: it arrives against every reply, on boards small enough to try them all', () => {
  const winsWithin = (game, side, plies) => {
    if (game.outcome || plies === 0) return game.outcome?.winner === side;
    if (sideToMove(game) !== side) {
      const blocks = fivesFor(game, side);
      const replies = blocks.length > 0 ? [...blocks, ...fivesFor(game, opponent(side))] : freePoints(game);
      return replies.every((point) => winsWithin(played(game, point), side, plies - 1));
    }
    return winsWithin(
      played(game, engine.search(at(game), { seed: 0n, maxNodes: 5000, tableMegabytes: 1 }).point),
      side,
      plies - 1,
    );
  };
  let checked = 0;
  for (const game of fc.sample(crowdedGames(fc.constant(7)), 400)) {
    const { decidedIn } = engine.search(at(game), { seed: 0n, maxNodes: 5000, tableMegabytes: 1 });
    if (!(decidedIn > 0)) continue;
    expect(decidedIn).toBeLessThanOrEqual(freePoints(game).length);
    if (decidedIn < 5 || decidedIn > 9) continue;
    expect(winsWithin(game, sideToMove(game), freePoints(game).length)).toBe(true);
    checked++;
  }
  expect(checked).toBeGreaterThan(10);
});

test('wins by continuous fours far beyond its depth, while the opponent has an open three', () => {
  let game = gameOf('h8f8j7i6j9j10k8h7l7i10j5i8k7i7i9h10');
  const think = () => engine.search(at(game), { seed: 0n, maxDepth: 1 });
  expect(think().decidedIn).toBe(11);
  for (game = played(game, think().point); !game.outcome; game = played(game, think().point)) {
    const [block] = fivesFor(game, 'x');
    expect(block).toBeDefined();
    game = played(game, block);
  }
  expect(game.outcome).toEqual({ winner: 'x', reason: 'five' });
});

test.each(['normal', 'expert'])('%s blocks an open three', (level) => {
  for (let seed = 0n; seed < 5n; seed++) {
    expect(['g7', 'k11']).toContain(makePoint(engine.play(at(gameOf('h8h9i9a1j10')), level, { seed }).point, 15));
  }
});

test('Easy misses a diagonal three more often than a straight one, and never strays from the marks', () => {
  const misses = (pos, blocks) => {
    const game = gameOf(pos);
    const points = Array.from(
      { length: 200 },
      (_, seed) => engine.play(at(game), 'easy', { seed: BigInt(seed) }).point,
    );
    const apart = (a, b) =>
      Math.max(Math.abs(columnOf(a, 15) - columnOf(b, 15)), Math.abs(rowOf(a, 15) - rowOf(b, 15)));
    expect(points.every((point) => game.moves.some((mark) => apart(point, mark) <= 2))).toBe(true);
    return points.filter((point) => !blocks.includes(makePoint(point, 15))).length;
  };
  const straight = misses('g8h9h8j5i8', ['f8', 'j8']);
  expect(straight).toBeGreaterThan(0);
  expect(misses('g7h9h8j5i9', ['f6', 'j10'])).toBeGreaterThan(straight * 1.5);
});

test('a search stops when it is told to, at any moment, with a legal move', () => {
  const game = gameOf('h8i9');
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 60 }), (polls) => {
      const { point, nodes } = engine.search(at(game), { seed: 0n, tableMegabytes: 1, shouldStop: stopAfter(polls) });
      expect(freePoints(game)).toContain(point);
      expect(nodes).toBeLessThan(polls * 256 + 64);
    }),
    { numRuns: 30 },
  );
});

test('refuses a full board, and a size that it does not play', () => {
  const full = { size: 5, marks: Array.from({ length: 25 }, (_, point) => sideAt(point)), turn: 'o' };
  expect(() => engine.play(full, 'easy', { seed: 0n })).toThrow('the board is full');
  expect(() => engine.play(at(newGame(null, 21)), 'easy', { seed: 0n })).toThrow('size 5 to 20');
});
