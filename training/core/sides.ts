// A point's rows as either side reads them.

import { rowsAt } from '../../src/engine/core/board';
import { EMBEDDING_ROWS, rowForO } from '../../src/engine/core/network-layout';
import { hasMark, VIEWS } from '../../src/engine/core/views';

const FOR_O = memory.data(EMBEDDING_ROWS * 2, 2);
const SEES_MARK = memory.data(EMBEDDING_ROWS);

export function initSides(): void {
  for (let row = 0; row < EMBEDDING_ROWS; row++) {
    store<u16>(<usize>(row << 1), rowForO(row), FOR_O);
    store<u8>(<usize>row, hasMark(row % VIEWS) ? 1 : 0, SEES_MARK);
  }
}

// @inline
function forO(rows: u64, shift: u64): u64 {
  return (<u64>load<u16>((<usize>((rows >> shift) & 0xffff)) << 1, FOR_O)) << shift;
}

export function rowsFor(cell: i32, side: i32): u64 {
  const rows = rowsAt(cell);
  return side === 0 ? rows : forO(rows, 0) | forO(rows, 16) | forO(rows, 32) | forO(rows, 48);
}

export function seesMark(cell: i32): bool {
  let any = 0;
  for (let shift: u64 = 0; shift < 64; shift += 16)
    any |= load<u8>(<usize>((rowsAt(cell) >> shift) & 0xffff), SEES_MARK);
  return any !== 0;
}
