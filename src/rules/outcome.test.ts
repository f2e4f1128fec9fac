import fc from 'fast-check';
import { expect, test } from 'vitest';
import { playOut } from './game.ts';
import { alternate, drawnSides, fillingMoves, gameOf, movesOf } from './games.fixture.ts';
import { winningMarks } from './outcome.ts';
import { positionAfter } from './position.ts';

const winningLine = (moves, size, rule) => winningMarks(positionAfter(moves, size, rule), moves.at(-1));
const sorted = (points) => [...points].sort((a, b) => a - b);

function linesOfFive(size) {
  const steps = [
    [1, 0],
    [0, 1],
    [1, 1],
    [-1, 1],
  ];
  return [...Array(size * size).keys()].flatMap((start) =>
    steps
      .map(([dx, dy]) => [0, 1, 2, 3, 4].map((n) => [(start % size) + n * dx, Math.floor(start / size) + n * dy]))
      .filter((line) => line.flat().every((at) => at >= 0 && at < size))
      .map((line) => line.map(([x, y]) => y * size + x)),
  );
}

test.each([
  ['five across', 'h8a1i8a2j8a3k8a4l8', 'h8i8j8k8l8'],
  ['six, by filling a gap', 'a1a15b1c15c1e15e1g15f1i15d1', 'a1b1c1d1e1f1'],
  ['a diagonal from edge to edge', 'a5o15b4o13c3o11d2o9e1', 'a5b4c3d2e1'],
  ['two lines at once', 'd8a1e8a3f8a5g8a7h4a9h5a11h6a13h7a15h8', 'd8e8f8g8h8h4h5h6h7'],
])('X wins with %s, and every mark is in the winning line', (_, pos, line) => {
  expect(gameOf(pos).outcome).toEqual({ winner: 'x', reason: 'five' });
  expect(winningLine(movesOf(pos), 15)).toEqual(sorted(movesOf(line)));
});

test.each([
  ['a six wins for neither side', 'a1a15b1b15c1c15e1e15f1f15d1d15', null],
  ['play goes on after a six', 'a1a15b1b15c1c15e1d15f1o1d1e15', { winner: 'o', reason: 'five' }],
  ['a seven does not win', 'a1a15b1c15c1e15e1g15f1i15g1k15d1', null],
])('under exactly five, %s', (_, pos, outcome) => {
  expect(playOut(movesOf(pos), 15, 'exact').game.outcome).toEqual(outcome);
});

test('under exactly five, a five wins though the same move makes a six, which is no part of the winning line', () => {
  const moves = movesOf('e8a1f8a3g8a5i8a7j8a9h4a11h5a13h6a15h7o1h8');
  expect(playOut(moves, 15, 'exact').game.outcome).toEqual({ winner: 'x', reason: 'five' });
  expect(winningLine(moves, 15, 'exact')).toEqual(sorted(movesOf('h4h5h6h7h8')));
});

test('each of the 572 lines of five wins for either side, whichever mark comes last', () => {
  const lines = linesOfFive(15);
  expect(lines).toHaveLength(572);
  for (const line of lines) {
    const apart = movesOf('a2c5e9g12j3l7n14b13o6m1').filter((point) => !line.includes(point));
    for (const last of line) {
      const own = [...line.filter((point) => point !== last), last];
      expect(playOut(alternate(own, apart.slice(0, 4))).game.outcome).toEqual({ winner: 'x', reason: 'five' });
      expect(winningLine(alternate(apart.slice(0, 5), own), 15)).toEqual(line);
    }
  }
});

test('a line never wraps round an edge', () => {
  const real = new Set(linesOfFive(15).map(String));
  for (const step of [1, 14, 15, 16]) {
    for (let start = 0; start + 4 * step < 225; start++) {
      const points = [0, 1, 2, 3, 4].map((n) => start + n * step);
      const marks = Array.from({ length: 225 }, (_, point) => (points.includes(point) ? 'x' : undefined));
      expect(winningMarks({ marks, size: 15 }, points[2]).length > 0).toBe(real.has(String(points)));
    }
  }
});

test('a full board with no five is a draw', () => {
  expect(playOut(fillingMoves()).game.outcome).toEqual({ winner: null, reason: 'full' });
});

test('five with the 225th mark is a win', () => {
  const sides = drawnSides();
  // The top row starts OXXOOX, and becomes XXXXXO. Two far marks change sides to keep the counts.
  const [a, b] = [sides.indexOf('x', 150), sides.indexOf('x', 200)];
  sides.fill('x', 0, 5);
  [sides[5], sides[a], sides[b]] = ['o', 'o', 'o'];
  const { game } = playOut(fillingMoves(sides, 2));
  expect(game.moves).toHaveLength(225);
  expect(game.outcome).toEqual({ winner: 'x', reason: 'five' });
});

test('on any board, the winning marks are those of the complete lines of five through the point', () => {
  const lines = linesOfFive(8);
  const boards = fc.array(fc.constantFrom('x', 'x', 'x', 'o', undefined), { minLength: 64, maxLength: 64 });
  fc.assert(
    fc.property(boards, fc.nat(63), (marks, point) => {
      const complete = lines.filter(
        (line) => line.includes(point) && line.every((at) => marks[at] && marks[at] === marks[point]),
      );
      const found = winningMarks({ marks, size: 8 }, point);
      expect(found.length > 0).toBe(complete.length > 0);
      expect(found).toEqual(expect.arrayContaining(complete.flat()));
      for (const at of found) expect(marks[at]).toBe(marks[point]);
    }),
    { numRuns: 500 },
  );
});
