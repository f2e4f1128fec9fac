// The WebAssembly's exports. A point is `row * size + column`; side 0 is X and side 1 is O.
// Stored games are replayed against old builds, so `clear`, `put`, `ready` and `play` never change their meaning.

import { clearBoard, digest, initBoard, makeMove, putMark, recompute, threatAt, unmakeMove } from './board';
import { nodes, startBudget } from './budget';
import { cellOf, pointOf } from './grid';
import { chooseAtLevel, chooseFreely } from './levels';
import { initPatterns } from './patterns';
import { clearResult, rootDepth, rootScore } from './root';
import { initShapes } from './shapes';
import { initThreats } from './threats';

initPatterns();
initShapes();
initBoard();
initThreats();

export function clear(size: i32): void {
  clearBoard(size);
}

export function put(point: i32, side: i32): void {
  putMark(cellOf(point), side);
}

export function ready(turn: i32, seed: u64): void {
  recompute(turn, seed);
  startBudget(0);
  clearResult();
}

export function play(level: i32): i32 {
  return pointOf(chooseAtLevel(level));
}

export function search(maxDepth: i32, maxNodes: u32, tableMegabytes: i32, forget: bool): i32 {
  return pointOf(chooseFreely(maxDepth, maxNodes, tableMegabytes, forget));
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
