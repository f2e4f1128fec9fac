// The WebAssembly's exports. A point is `row * size + column`; side 0 is X and side 1 is O.
// Stored games are replayed against old builds, so `clear`, `put`, `ready` and `play` never change their meaning.

import { clearBoard, digest, initBoard, makeMove, putMark, recompute, threatAt, unmakeMove } from './board';
import { nodes, startBudget, stopped } from './budget';
import { cellOf, NO_CELL, pointOf } from './grid';
import { chooseAtLevel, chooseFreely } from './levels';
import { clearHistory } from './moves';
import { FILE_BYTES } from './network/layout';
import { initPolicy } from './network/policy';
import { evaluate, setNoise, startPool } from './network/value';
import { FILE, unpackWeights } from './network/weights';
import { chooseByPolicy, clearResult, hasWantedMove, passOver, rootDepth, setWhim } from './root';
import { rootScore } from './search';
import { initShapes } from './shapes';
import { solvedMove, solvePosition } from './solver/solve';
import { initThreats } from './threats';
import { prepareTable } from './transposition';
import { initViews } from './views';

export * from './parameters';

initViews();
initShapes();
initBoard();
initThreats();
initPolicy();

/** Where the host writes a network of this many bytes, or 0 if that is not its size. Then `loadNetwork`. */
export function networkPlace(bytes: i32): usize {
  return bytes === FILE_BYTES ? FILE : 0;
}

export function loadNetwork(): bool {
  return unpackWeights();
}

export function clear(size: i32): void {
  clearBoard(size);
}

export function put(point: i32, side: i32): void {
  putMark(cellOf(point), side);
}

export function ready(turn: i32, seed: u64): void {
  recompute(turn, seed);
  startPool();
  startBudget(0);
  clearResult();
}

export function play(level: i32): i32 {
  return pointOf(chooseAtLevel(level));
}

export function search(maxDepth: i32, maxNodes: u32, tableMegabytes: i32, forget: bool): i32 {
  return pointOf(chooseFreely(maxDepth, maxNodes, tableMegabytes, forget));
}

/** Before a `search`: see `passOver`. -1 leaves nothing out. False if no move is left. */
export function leaveOut(point: i32): bool {
  passOver(point < 0 ? NO_CELL : cellOf(point));
  return hasWantedMove();
}

export function solve(isAttacking: bool, maxPlies: i32, maxNodes: u32, tableMegabytes: i32, forget: bool): i32 {
  prepareTable(tableMegabytes, forget);
  return solvePosition(isAttacking, maxPlies, maxNodes);
}

/** -1 if there is none. */
export function solvedPoint(): i32 {
  return solvedMove === NO_CELL ? -1 : pointOf(solvedMove);
}

export function wasStopped(): bool {
  return stopped;
}

export function guess(whim: i32): i32 {
  clearHistory();
  setWhim(whim);
  return pointOf(chooseByPolicy());
}

export function estimate(): i32 {
  setNoise(0);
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

// The incremental state, laid open so that it can be checked from outside.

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
