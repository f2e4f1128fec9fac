// The board lies in a 32 × 32 grid of cells, inside a wall four cells thick, so that no walk needs a bounds check.

export const STRIDE = 32;
const WALL = 4;
export const CELLS = STRIDE * STRIDE;
export const MAX_POINTS = 400;
/** Cell 0 is in the wall, so it can stand for "no move". */
export const NO_CELL = 0;

export let size = 15;

export function setSize(value: i32): void {
  size = value;
}

export function cellAt(column: i32, row: i32): i32 {
  return (row + WALL) * STRIDE + column + WALL;
}

export function cellOf(point: i32): i32 {
  return cellAt(point % size, point / size);
}

export function pointOf(cell: i32): i32 {
  return ((cell >> 5) - WALL) * size + (cell & 31) - WALL;
}

/** Directions 0 to 3 are across, down, and the two diagonals. Their steps are packed a byte each. */
export function stepOf(direction: i32): i32 {
  return <i32>(<i8>(0xe1212001 >>> (direction << 3)));
}

/** Which line of its direction a cell lies on, 0 to 63. */
export function lineOf(cell: i32, direction: i32): i32 {
  const column = cell & 31;
  const row = cell >> 5;
  return select(
    select(row, column, direction === 0),
    select(column - row + 32, column + row, direction === 2),
    direction < 2,
  );
}

/** How far along that line it lies. One step adds one. */
export function offsetInLine(cell: i32, direction: i32): i32 {
  return select(cell >> 5, cell & 31, direction === 1);
}
