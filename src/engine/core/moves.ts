// The moves of each ply, in order of promise. An entry is `-surprise << 10 | cell`, so entries compare as integers.

import { turn } from './board';
import { LIVELY, livelyEnd } from './candidates';
import { CELLS, MAX_POINTS } from './grid';
import { SURPRISES, weighMoves } from './network/policy';
import { historyWeight, killerBonus } from './parameters';
import { MAX_PLY, ONE_PLY } from './score';

const LISTS = memory.data((MAX_PLY + 1) * MAX_POINTS * 4, 16);

/** By side and cell: how often a move there has lately refuted the opponent's. */
const HISTORY = memory.data(2 * CELLS * 2, 2);
const HISTORY_LIMIT = 1 << 12;

/** By ply: the move that last refuted one there. */
const KILLERS = memory.data((MAX_PLY + 1) * 4, 4);

/** The surprise that puts a move before all others. */
const FIRST = -(1 << 12);

export function listOf(ply: i32): usize {
  return LISTS + <usize>(ply * MAX_POINTS * 4);
}

export function cellOfEntry(entry: usize): i32 {
  return load<i32>(entry) & 1023;
}

/** How much more surprising the move is than the likeliest, with its history counted. */
export function surpriseOfEntry(entry: usize): i32 {
  return -(load<i32>(entry) >> 10);
}

export function addSurprise(entry: usize, amount: i32): void {
  store<i32>(entry, load<i32>(entry) - (amount << 10));
}

function historySlot(cell: i32): usize {
  return HISTORY + <usize>((turn * CELLS + cell) << 1);
}

export function clearHistory(): void {
  memory.fill(HISTORY, 0, 2 * CELLS * 2);
  memory.fill(KILLERS, 0, (MAX_PLY + 1) * 4);
}

/** Moves the history of `cell` towards its limit, by less the nearer it is. */
function reward(cell: i32, bonus: i32): void {
  const old = <i32>load<i16>(historySlot(cell));
  store<i16>(historySlot(cell), old + bonus - (old * abs(bonus)) / HISTORY_LIMIT);
}

/** The move that refuted gains history, and those of its ply up to `failedEnd` lose some. */
export function rewardRefutation(ply: i32, cell: i32, failedEnd: usize, depth: i32): void {
  const bonus = min(max(depth, ONE_PLY / 4), 512);
  store<i32>(<usize>(ply << 2), cell, KILLERS);
  reward(cell, bonus);
  for (let at = listOf(ply); at < failedEnd; at += 4) reward(cellOfEntry(at), -bonus / 2);
}

/** Turns the cells from `cells` to `end` into the entries of `ply`, and returns the surprise of the likeliest. */
export function rankMoves(ply: i32, cells: usize, end: usize, favourite: i32): i32 {
  const least = end - cells > 4 ? weighMoves(cells, end, LIVELY, livelyEnd) : 0;
  const list = listOf(ply);
  const history = historySlot(0);
  const killer = load<i32>(<usize>(ply << 2), KILLERS);
  const weight = historyWeight;
  for (let at: usize = 0; at < end - cells; at += 4) {
    const cell = load<i32>(cells + at);
    const credit = (<i32>load<i16>(history + <usize>(cell << 1)) * weight) >> 12;
    const surprise = load<i32>(at, SURPRISES) - credit - select(killerBonus, 0, cell === killer);
    store<i32>(list + at, (-select(FIRST, surprise, cell === favourite) << 10) | cell);
  }
  return least;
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
