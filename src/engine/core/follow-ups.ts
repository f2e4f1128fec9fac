// What each point offers the forcing layer as a follow-up. Like the accumulator it is updated lazily, from the board's
// undo log. It has an undo log of its own, since the board may have taken a move back and made another in the meantime.

import { CHANGE_BYTES, cellChanged, NEW_THREATS, rowsAfter } from './board';
import { CELLS, MAX_POINTS } from './grid';
import { copyFollowUps, writeFollowUps } from './network-kernels';
import { FORCING_CHANNELS } from './network-layout';

/** X's, and then O's. A point where a side can make less than `Threat.Potential` has zeros. */
const CELL_BYTES = 2 * FORCING_CHANNELS;
const FOLLOW_UPS = memory.data(CELLS * CELL_BYTES, 16);

/** A mark hides the other side's follow-ups behind it. From byte 0 this is an X: -128 for O. From byte 16 it is an O. */
const BLOCKS = memory.data<i64>([0, 0, 0x8080808080808080, 0x8080808080808080, 0, 0]);

/** An entry is a cell's old follow-ups, and then their address. */
const ENTRY_BYTES = CELL_BYTES + 16;
const UNDO_LOG = memory.data(MAX_POINTS * 41 * ENTRY_BYTES, 16);
/** By height. */
const LOG_ENDS = memory.data((MAX_POINTS + 1) * 4, 4);
let logEnd = UNDO_LOG;

// @inline
export function followUpAt(cell: i32, side: i32): usize {
  return FOLLOW_UPS + <usize>(cell * CELL_BYTES + side * FORCING_CHANNELS);
}

/** Starts on a position at height 0. Then call `putBlock` for each mark, and `writeFollowUps` for each empty point. */
export function clearFollowUps(): void {
  memory.fill(FOLLOW_UPS, 0, CELLS * CELL_BYTES);
  logEnd = UNDO_LOG;
  store<usize>(LOG_ENDS, logEnd);
}

export function putBlock(cell: i32, side: i32): void {
  copyFollowUps(followUpAt(cell, 0), BLOCKS + <usize>(side * FORCING_CHANNELS));
}

// @inline
function save(entry: usize, followUps: usize): void {
  copyFollowUps(entry, followUps);
  store<usize>(entry, followUps, CELL_BYTES);
}

/** Takes back the moves above `height`. */
export function rewindFollowUps(height: i32): void {
  const end = load<usize>(<usize>(height << 2), LOG_ENDS);
  for (let entry = logEnd; entry > end; ) {
    entry -= ENTRY_BYTES;
    copyFollowUps(load<usize>(entry, CELL_BYTES), entry);
  }
  logEnd = end;
}

/** Applies the move of `side` on `cell` that led to `height`, whose changes in the board's log run from `first` to `end`. */
export function updateFollowUps(height: i32, cell: i32, side: i32, first: usize, end: usize): void {
  save(logEnd, followUpAt(cell, 0));
  putBlock(cell, side);
  let entry = logEnd + ENTRY_BYTES;
  for (let change = first; change < end; change += CHANGE_BYTES, entry += ENTRY_BYTES) {
    const followUps = followUpAt(cellChanged(change), 0);
    save(entry, followUps);
    writeFollowUps(followUps, rowsAfter(change), load<u8>(change, NEW_THREATS), load<u8>(change, NEW_THREATS + 1));
  }
  logEnd = entry;
  store<usize>(<usize>(height << 2), entry, LOG_ENDS);
}
