// The WebAssembly's exports. A point is `row * size + column`; side 0 is X and side 1 is O.
//
// The exported names are a stored format: old builds are kept to replay stored games, and `instance.ts` loads every
// build. So these names stay as they are, and `clear`, `put`, `ready` and `play` never change their meaning.

import {
  clearBoard,
  digest,
  initBoard,
  makeMove,
  putMark,
  recompute,
  setExactFive,
  threatAt,
  unmakeMove,
} from './board';
import { nodes, startBudget, stopped } from './budget';
import { cellOf, NO_CELL, pointOf } from './grid';
import { chooseAtLevel, chooseWithinLimits } from './levels';
import { clearHistory } from './move-ordering';
import { FILE_BYTES } from './network-layout';
import { initPolicy } from './network-policy';
import { evaluate, refreshAccumulator, setEvalNoise } from './network-value';
import { FILE, unpackWeights } from './network-weights';
import {
  chooseByPolicy,
  clearResult,
  excludeRootMove,
  expectedMove,
  hasAllowedMove,
  rootDepth,
  setPolicyNoise,
  setThread,
} from './root';
import { rootScore } from './search';
import { initShapes } from './shapes';
import { solvedMove, solvePosition } from './solver';
import { prepareSharedTable, prepareTable } from './transposition';
import { initViews } from './views';
import { initThreats } from './winning-threats';

export * from './parameters';
export * from './skills';

initViews();
initShapes();
initBoard();
initThreats();
initPolicy();

/** The address at which the host writes a network before `loadNetwork`, or 0 if `bytes` is the wrong size. */
export function networkPlace(bytes: i32): usize {
  return bytes === FILE_BYTES ? FILE : 0;
}

export function loadNetwork(): bool {
  return unpackWeights();
}

export function clear(size: i32): void {
  clearBoard(size);
}

/** Call between `clear` and `ready`, for a position under exactly five. */
export function useExactFive(): void {
  setExactFive();
}

export function put(point: i32, side: i32): void {
  putMark(cellOf(point), side);
}

export function ready(turn: i32, seed: u64): void {
  recompute(turn, seed);
  refreshAccumulator();
  startBudget(0);
  clearResult();
}

export function play(level: i32): i32 {
  return pointOf(chooseAtLevel(level));
}

export function search(maxDepth: i32, maxNodes: u32, tableMegabytes: i32, clearTable: bool): i32 {
  prepareTable(tableMegabytes, clearTable);
  return pointOf(chooseWithinLimits(maxDepth, maxNodes));
}

/** As `search`, for one of several threads that share a table. The main one is thread 0. */
export function searchShared(maxDepth: i32, maxNodes: u32, tableMegabytes: i32, age: i32, thread: i32): i32 {
  prepareSharedTable(tableMegabytes, age);
  setThread(thread);
  return pointOf(chooseWithinLimits(maxDepth, maxNodes));
}

/** Excludes a root move from the next `search`, or none for -1. Returns false if no move is left. */
export function leaveOut(point: i32): bool {
  excludeRootMove(point < 0 ? NO_CELL : cellOf(point));
  return hasAllowedMove();
}

export function solve(isAttacking: bool, maxPlies: i32, maxNodes: u32, tableMegabytes: i32, clearTable: bool): i32 {
  prepareTable(tableMegabytes, clearTable);
  return solvePosition(isAttacking, maxPlies, maxNodes);
}

/** -1 if there is none. */
export function solvedPoint(): i32 {
  return solvedMove === NO_CELL ? -1 : pointOf(solvedMove);
}

export function wasStopped(): bool {
  return stopped;
}

/** The policy's best move, with no search. */
export function guess(policyNoise: i32): i32 {
  clearHistory();
  setPolicyNoise(policyNoise);
  return pointOf(chooseByPolicy());
}

/** The static evaluation. */
export function estimate(): i32 {
  setEvalNoise(0);
  return evaluate();
}

export function lastScore(): i32 {
  return rootScore;
}

export function lastDepth(): i32 {
  return rootDepth;
}

export function lastNodes(): i32 {
  return nodes;
}

/** -1 if there is none. With `make` and `unmake`, it reads the principal variation out of the table. */
export function expectedPoint(): i32 {
  const cell = expectedMove();
  return cell === NO_CELL ? -1 : pointOf(cell);
}

export function make(point: i32): void {
  makeMove(cellOf(point));
}

export function unmake(): void {
  unmakeMove();
}

export function threat(point: i32, side: i32): i32 {
  return threatAt(cellOf(point), side);
}

export function stateDigest(): u64 {
  return digest();
}
