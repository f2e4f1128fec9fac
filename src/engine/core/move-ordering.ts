// Move ordering: the TT move first, then by the policy, adjusted by the history and killer heuristics. A move's
// surprisal is the negative logarithm of its probability. An entry is `-surprisal << 10 | cell`, so entries compare as
// integers.

import { turn } from './board';
import { CELLS, MAX_POINTS } from './grid';
import { moveCountOf, writePolicy } from './network-policy';
import { historyWeight, killerBonus } from './parameters';
import { MAX_PLY, ONE_PLY } from './score';

const LISTS = memory.data((MAX_PLY + 1) * MAX_POINTS * 4, 16);
const UNCACHED_POLICY = memory.data(4 + MAX_POINTS * 4, 4);

/** By side and cell: how often a move there has recently caused a beta cutoff. */
const HISTORY = memory.data(2 * CELLS * 2, 2);
const HISTORY_LIMIT = 1 << 12;

/** By ply: the move that last caused a beta cutoff there. */
const KILLERS = memory.data((MAX_PLY + 1) * 4, 4);

/** The surprisal that orders a move before all others. */
const FIRST = -(1 << 12);

export function listOf(ply: i32): usize {
  return LISTS + <usize>(ply * MAX_POINTS * 4);
}

export function cellOfEntry(entry: usize): i32 {
  return load<i32>(entry) & 1023;
}

/** The move's surprisal relative to the policy's best move, less its history and killer bonuses. */
export function surprisalOfEntry(entry: usize): i32 {
  return -(load<i32>(entry) >> 10);
}

export function addSurprisal(entry: usize, amount: i32): void {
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
function updateHistory(cell: i32, bonus: i32): void {
  const old = <i32>load<i16>(historySlot(cell));
  store<i16>(historySlot(cell), old + bonus - (old * abs(bonus)) / HISTORY_LIMIT);
}

/**
 * After a beta cutoff: `cell` becomes the killer and gains history, and the moves tried up to `failedEnd` lose some.
 */
export function recordCutoff(ply: i32, cell: i32, failedEnd: usize, depth: i32): void {
  const bonus = min(max(depth, ONE_PLY / 4), 512);
  store<i32>(<usize>(ply << 2), cell, KILLERS);
  updateHistory(cell, bonus);
  for (let at = listOf(ply); at < failedEnd; at += 4) updateHistory(cellOfEntry(at), -bonus / 2);
}

/** Scores the moves of a policy into the move list of `ply`, and returns the list's end. */
export function scorePolicy(ply: i32, policy: usize, ttMove: i32): usize {
  const list = listOf(ply);
  const bytes = <usize>(moveCountOf(policy) << 2);
  const history = historySlot(0);
  const killer = load<i32>(<usize>(ply << 2), KILLERS);
  const weight = historyWeight;
  for (let at: usize = 0; at < bytes; at += 4) {
    const move = load<i32>(policy + at, 4);
    const cell = move & 1023;
    const historyBonus = (<i32>load<i16>(history + <usize>(cell << 1)) * weight) >> 12;
    const surprisal = (move >> 10) - historyBonus - select(killerBonus, 0, cell === killer);
    store<i32>(list + at, (-select(FIRST, surprisal, cell === ttMove) << 10) | cell);
  }
  return list + bytes;
}

/** As `scorePolicy`, for the cells from `cells` to `end`. Call `generateCandidates` first. */
export function scoreMoves(ply: i32, cells: usize, end: usize, ttMove: i32): void {
  writePolicy(UNCACHED_POLICY, cells, end);
  scorePolicy(ply, UNCACHED_POLICY, ttMove);
}

/**
 * One step of selection sort: moves the best remaining entry to `entry`. Most nodes try too few moves for a full sort.
 */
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
