import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makePos } from '../notation/pos.ts';
import { positionOf } from '../notation/puzzle.ts';
import { crowdedGames, gamesWithLongLines, movesOf } from './games.fixture.ts';
import { playOn, pointsOf, positionAfter } from './position.ts';
import { canonicalKey, SYMMETRIES, transformed } from './symmetry.ts';
import { madeBy, stretches, threatsOf } from './threats.ts';

test('the board has 572 lines of five', () => expect(stretches(15, 5)).toHaveLength(572));

test.each([
  ['g8h8i8', '', ['three g8h8i8, to f8j8, blocked by f8j8']],
  ['g8h8i8', 'e8', ['three g8h8i8, to j8, blocked by f8j8k8']],
  ['g8h8j8', '', ['three g8h8j8, to i8, blocked by f8i8k8']],
  ['g8h8i8', 'f8', []],
  ['g8h8i8', 'e8k8', []],
  ['a1b2c3', '', []],
  ['g8h8i8j8', '', ['open-four g8h8i8j8, to f8k8, blocked by ']],
  ['g8h8i8k8', '', ['four g8h8i8k8, to j8, blocked by j8']],
])('X on %s and O on %s is %j', (xs, os, expected) => {
  const threats = threatsOf(positionOf(xs, os, 15), 'x');
  const text = (points) => makePos(points, 15);
  expect(
    threats.map(
      ({ kind, marks, points, blocks }) => `${kind} ${text(marks)}, to ${text(points)}, blocked by ${text(blocks)}`,
    ),
  ).toEqual(expected);
});

test.each([
  ['d8e8f8g8i8', 'c8', []],
  ['d8e8f8g8j8', '', ['open-four']],
  ['e8f8g8h8j8', '', ['four']],
  ['e8f8g8h8j8', 'd8', []],
  ['c8f8g8h8k8', '', []],
  ['c8f8g8h8', '', ['three']],
])('under exactly five, X on %s and O on %s has no threat that could only become a six', (xs, os, kinds) => {
  const position = { ...positionOf(xs, os, 15), rule: 'exact' };
  expect(threatsOf(position, 'x').map(({ kind }) => kind)).toEqual(kinds);
});

test('two fours along one line are a double four', () => {
  expect(madeBy({ ...positionOf('d8f8h8j8', '', 15), turn: 'x' }, movesOf('g8')[0])).toBe('double-four');
});

test('a four’s points are exactly those that make five, and a three’s make an open four', () => {
  fc.assert(
    fc.property(fc.oneof(crowdedGames(fc.constant(9)), gamesWithLongLines()), ({ moves, size, rule }) => {
      const position = positionAfter(moves, size, rule);
      const threats = threatsOf(position, position.turn);
      const pointsFor = (isThree) =>
        threats.flatMap(({ kind, points }) => ((kind === 'three') === isThree ? points : []));
      const fives = pointsOf(position.marks, undefined).filter((point) => madeBy(position, point) === 'five');
      expect(new Set(pointsFor(false))).toEqual(new Set(fives));
      for (const point of pointsFor(true)) expect(['open-four', 'five']).toContain(madeBy(position, point));
    }),
    { numRuns: 60 },
  );
});

test('a position has one key under the eight symmetries, and another once a mark is added', () => {
  fc.assert(
    fc.property(crowdedGames(), ({ moves, size }) => {
      const position = positionAfter(moves, size);
      const images = SYMMETRIES.map((symmetry) => moves.map((point) => transformed(point, symmetry, size)));
      expect(new Set(images.map((image) => canonicalKey(positionAfter(image, size))))).toEqual(
        new Set([canonicalKey(position)]),
      );
      expect(canonicalKey(playOn(position, [position.marks.indexOf(undefined)]))).not.toBe(canonicalKey(position));
    }),
    { numRuns: 30 },
  );
  expect(new Set(SYMMETRIES.map((symmetry) => transformed(1, symmetry, 15))).size).toBe(8);
});
