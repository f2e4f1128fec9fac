// The core's incremental state, against its own recomputation and against the rules.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DIRECTIONS, marksOf, shifted } from '../rules/board.ts';
import { crowdedGames, gamesWithLongLines } from '../rules/games.fixture.ts';
import { winningMarks } from '../rules/outcome.ts';
import { RULES } from '../rules/ruleset.ts';
import { compileInstalled } from './installed.ts';
import { startCore } from './instance.ts';

// As in `core/shapes.ts`.
const [FOUR, OPEN_FOUR, FIVE] = [7, 10, 11];

function setUp(core, moves, size, rule) {
  core.clear(size);
  if (rule === 'exact') core.useExactFive();
  for (const [ply, point] of moves.entries()) core.put(point, ply % 2);
  core.ready(moves.length % 2, 7n);
}

describe.each(['simd', 'scalar'])('the %s build', async (target) => {
  const module = await compileInstalled(target);
  const [core, fresh] = [await startCore(module), await startCore(module)];

  test('after any moves and take-backs, holds what a recomputation finds', () => {
    const steps = fc.array(fc.option(fc.nat(399), { freq: 4 }), { maxLength: 300, size: 'max' });
    fc.assert(
      fc.property(fc.integer({ min: 5, max: 20 }), steps, fc.constantFrom(...RULES), (size, picks, rule) => {
        const moves = [];
        setUp(core, moves, size, rule);
        for (const pick of picks) {
          const before = core.stateDigest();
          if (pick === null) {
            if (moves.pop() === undefined) continue;
            core.unmake();
          } else {
            if (moves.includes(pick % size ** 2)) continue;
            moves.push(pick % size ** 2);
            core.make(pick % size ** 2);
          }
          setUp(fresh, moves, size, rule);
          expect(core.stateDigest()).toBe(fresh.stateDigest());
          expect(core.stateDigest()).not.toBe(before);
          // The network catches up only when it is asked, so it is not asked after every move.
          if (pick % 3 === 0) expect(core.estimate()).toBe(fresh.estimate());
        }
      }),
      { numRuns: 60 },
    );
  });

  test.each([
    ['free-style', crowdedGames()],
    ['exactly five', gamesWithLongLines()],
  ])('under %s, sees fives, fours and double fours exactly where the rules do', (_, games) => {
    fc.assert(
      fc.property(games, fc.constantFrom('x', 'o'), ({ moves, size, rule }, side) => {
        setUp(core, [], size, rule);
        for (const point of moves) core.make(point);
        const marks = marksOf(moves, size);
        const trying = (point, look) => {
          marks[point] = side;
          const seen = look();
          marks[point] = undefined;
          return seen;
        };
        const makesFive = (point) => trying(point, () => winningMarks({ marks, size, rule }, point).length > 0);
        const free = [...marks.keys()].filter((point) => !marks[point]);
        const fives = free.filter(makesFive);
        for (const point of free) {
          const threat = core.threat(point, side === 'x' ? 0 : 1);
          expect(threat === FIVE).toBe(fives.includes(point));
          if (fives.length > 0) continue;
          const near = DIRECTIONS.flatMap(([dx, dy]) =>
            [-4, -3, -2, -1, 1, 2, 3, 4].map((n) => shifted(point, n * dx, n * dy, size)),
          );
          const ways = trying(point, () => near.filter((at) => at !== undefined && !marks[at] && makesFive(at)).length);
          expect(threat === OPEN_FOUR ? 2 : Number(threat >= FOUR)).toBe(Math.min(ways, 2));
        }
      }),
      { numRuns: 60 },
    );
  });

  test('a search leaves the position as it found it, and memory as large as the table and no more', () => {
    setUp(core, [112, 98, 113, 111], 15);
    const before = core.stateDigest();
    core.search(99, 1000, 32, true);
    const bytes = core.memory.buffer.byteLength;
    core.search(99, 300_000, 32, false);
    expect(core.stateDigest()).toBe(before);
    expect(core.memory.buffer.byteLength).toBe(bytes);
    expect(() => core.memory.grow(Math.ceil((64e6 - bytes) / 65536))).toThrow(RangeError);
  });
});
