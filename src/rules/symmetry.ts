import { columnOf, type Point, rowOf } from './board.ts';
import type { Position } from './position.ts';

/** The ways to turn and mirror a square. 0 leaves it as it is. */
export const SYMMETRIES = [0, 1, 2, 3, 4, 5, 6, 7] as const;

export function transformed(point: Point, symmetry: number, size: number): Point {
  const column = symmetry & 1 ? size - 1 - columnOf(point, size) : columnOf(point, size);
  const row = symmetry & 2 ? size - 1 - rowOf(point, size) : rowOf(point, size);
  return symmetry & 4 ? column * size + row : row * size + column;
}

/** The same text for positions that differ only by a symmetry, or by which side is called X. */
export function canonicalKey({ size, marks, turn }: Position): string {
  const images = SYMMETRIES.map((symmetry) =>
    marks
      .map((_, point) => marks[transformed(point, symmetry, size)])
      .map((side) => (!side ? '.' : side === turn ? 'm' : 'w'))
      .join(''),
  );
  return images.sort()[0] ?? '';
}

/** The same text for games whose moves, in their order, differ only by a symmetry. */
export const canonicalMoves = (moves: readonly Point[], size: number): string =>
  SYMMETRIES.map((symmetry) => moves.map((point) => transformed(point, symmetry, size)).join()).sort()[0] ?? '';
