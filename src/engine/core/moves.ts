// The moves of each ply, best first. An entry is `priority << 10 | cell`, so entries compare as plain integers.

import { shapeAt, threatAt, turn } from './board';
import { CELLS, cellAt, MAX_POINTS, STRIDE, size } from './grid';
import { rowMask } from './scan';
import { MAX_PLY } from './score';
import { attackOf, defenceOf, Threat } from './shapes';
import { meetsDangers } from './threats';

const LISTS = memory.data((MAX_PLY + 1) * MAX_POINTS * 4, 4);

/** By side and cell: how often a move there has lately refuted the opponent's. */
const HISTORY = memory.data(2 * CELLS * 2, 2);
const HISTORY_LIMIT = 1 << 12;

const FIRST = 1 << 16;

export function listOf(ply: i32): usize {
  return LISTS + <usize>(ply * MAX_POINTS * 4);
}

export function cellOfEntry(entry: usize): i32 {
  return load<i32>(entry) & 1023;
}

function historySlot(cell: i32): usize {
  return HISTORY + <usize>((turn * CELLS + cell) << 1);
}

export function clearHistory(): void {
  memory.fill(HISTORY, 0, 2 * CELLS * 2);
}

/** Moves the history of `cell` towards its limit, by less the nearer it is. */
export function reward(cell: i32, bonus: i32): void {
  const old = <i32>load<i16>(historySlot(cell));
  store<i16>(historySlot(cell), old + bonus - (old * abs(bonus)) / HISTORY_LIMIT);
}

export function storeMove(entry: usize, cell: i32, favourite: i32): void {
  const promise = attackOf(shapeAt(cell, turn)) + defenceOf(shapeAt(cell, turn ^ 1));
  const priority = (promise << 4) + (<i32>load<i16>(historySlot(cell)) >> 4);
  store<i32>(entry, (select(FIRST, priority, cell === favourite) << 10) | cell);
}

/**
 * Lists the cells where either side can make `least` or more, and returns the list's end. With `inDanger`, after
 * `gatherDangers`, only fours and real defences are listed.
 */
export function generate(list: usize, least: Threat, inDanger: bool, favourite: i32): usize {
  let end = list;
  for (let first = cellAt(0, 0), last = cellAt(0, size); first < last; first += STRIDE) {
    for (let mask = rowMask(first, 0, least) | rowMask(first, 1, least); mask !== 0; mask &= mask - 1) {
      const cell = first + ctz(mask);
      if (inDanger && threatAt(cell, turn) < Threat.Four && !meetsDangers(cell)) continue;
      storeMove(end, cell, favourite);
      end += 4;
    }
  }
  return end;
}

/** Brings the best of the remaining entries to `entry`. Most nodes try few moves, so this beats sorting. */
export function pickNext(entry: usize, end: usize): i32 {
  let best = load<i32>(entry);
  for (let other = entry + 4; other < end; other += 4) {
    const value = load<i32>(other);
    store<i32>(other, min(value, best));
    best = max(value, best);
  }
  store<i32>(entry, best);
  return best & 1023;
}
