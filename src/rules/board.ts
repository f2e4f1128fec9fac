export const SIDES = ['x', 'o'] as const;
export type Side = (typeof SIDES)[number];

/** A crossing, as `row * size + column`, counted from the top left. */
export type Point = number;

/** What stands on each point. */
export type Marks = readonly (Side | undefined)[];

export const STANDARD_SIZE = 15;
export const MIN_SIZE = 5;
export const MAX_SIZE = 20;

/** Across, down and the two diagonals, as steps of column and row. */
export const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
] as const;

export const opponent = (side: Side): Side => (side === 'x' ? 'o' : 'x');

/** Who moves once `ply` moves have been played. */
export const sideAt = (ply: number): Side => (ply % 2 === 0 ? 'x' : 'o');

export const columnOf = (point: Point, size: number): number => point % size;

export const rowOf = (point: Point, size: number): number => Math.floor(point / size);

export function pointAt(column: number, row: number, size: number): Point | undefined {
  return column >= 0 && column < size && row >= 0 && row < size ? row * size + column : undefined;
}

/** The point so many columns and rows away, unless that is off the board. */
export function shifted(point: Point, columns: number, rows: number, size: number): Point | undefined {
  return pointAt(columnOf(point, size) + columns, rowOf(point, size) + rows, size);
}

export function isOnBoard(point: Point, size: number): boolean {
  return Number.isInteger(point) && point >= 0 && point < size * size;
}

export function marksOf(moves: readonly Point[], size: number): (Side | undefined)[] {
  const marks = new Array<Side | undefined>(size * size).fill(undefined);
  moves.forEach((point, ply) => {
    marks[point] = sideAt(ply);
  });
  return marks;
}
