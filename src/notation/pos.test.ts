import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describePosError, makePos, parsePos } from './pos.ts';

test('rows count from the bottom, and no letter is skipped', () => {
  expect(parsePos('a1a15o1h8i8')).toEqual({ ok: true, size: 15, moves: [210, 0, 224, 112, 113] });
});

test.each(['H8I9J10', ' h8 i9\tj10\r\n', 'h8, i9, j10', '1. h8 i9 2. j10', '1.h8 2.i9 3.j10', '\uFEFFh8\u00a0i9;j10'])(
  '%j reads as h8i9j10',
  (text) => expect(parsePos(text)).toEqual(parsePos('h8i9j10')),
);

test('a point beyond 15 × 15 means 20 × 20', () => {
  expect(parsePos('a1p5')).toEqual({ ok: true, size: 20, moves: [380, 315] });
  expect(parsePos('a16').size).toBe(20);
});

test.each([
  ['aaa', 'move 1, "aaa", is not a point such as h8'],
  ['h8 i', 'move 2, "i", is not a point such as h8'],
  ['h8u3', 'move 2, "u3", is off the board'],
  ['h0', 'move 1, "h0", is off the board'],
])('%j is refused with its cause', (text, message) => expect(describePosError(parsePos(text))).toBe(message));

test('whatever is written reads back', () => {
  const games = fc
    .integer({ min: 5, max: 20 })
    .chain((size) => fc.tuple(fc.constant(size), fc.array(fc.nat(size * size - 1))));
  fc.assert(
    fc.property(
      games,
      ([size, moves]) => void expect(parsePos(makePos(moves, size), size)).toEqual({ ok: true, size, moves }),
    ),
  );
});

test('any text gives points on the board or a reason, and no letter is dropped in silence', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'ahoz0189 .,)é五\n') }), (text) => {
      const parsed = parsePos(text);
      if (!parsed.ok) return void expect(text).toContain(parsed.text);
      expect(parsed.moves).toHaveLength(text.match(/\p{L}/gu)?.length ?? 0);
      expect(parsed.moves.every((point) => point >= 0 && point < parsed.size ** 2)).toBe(true);
    }),
    { numRuns: 2000 },
  );
});
