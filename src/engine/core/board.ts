// The position, and the state derived from it, which `makeMove` updates incrementally. Side 0 is X and side 1 is O.

import { lookUpExactWindow, prepareExactFive } from './exact-five';
import { CELLS, cellAt, lineOf, MAX_POINTS, offsetInLine, setSize, size, stepOf } from './grid';
import { splitMix64 } from './random';
import { Threat, threatOf } from './shapes';
import { lookUpWindow, VIEWS } from './views';

const LINE_BYTES = 4 * 64 * 8;
const LINES = memory.data(LINE_BYTES, 8);
const EMPTY_LINES = memory.data(LINE_BYTES, 8);
let emptySize = 0;

// The state of each cell, 16 bytes. It is not updated while the cell is occupied.
const ROWS = 0; // u16 a direction: the view, plus `VIEWS` on a diagonal. It indexes the network's embeddings.
const SHAPES = 8; // u16 a side
const TAG = 12; // the cell itself in 16 bits, then a byte for each side's threat
const CELL_STATES = memory.data(CELLS * 16, 16);

/** By side and cell, for scanning. `None` on walls and occupied cells. */
export const THREATS = memory.data(2 * CELLS, 16);
const ZOBRIST_KEYS = memory.data(2 * CELLS * 8, 8);
const TURN_KEY: u64 = 0x5bd1e9955bd1e995;
const EXACT_KEY: u64 = 0x13198a2e03707344;

/** By threat: what it adds to the packed threat counts, in which each threat from `ThreePlus` up has nine bits. */
const COUNT_UNITS = memory.data(12 * 8, 8);

// A stack with one frame a move, so that `unmakeMove` restores these values by popping a frame.
const THREAT_COUNTS = 0; // u64 a side
const KEY = 16;
const LAST_CELL = 24;
const LOG_END = 28;
const FRAME_BYTES = 32;
const FRAMES = memory.data((MAX_POINTS + 1) * FRAME_BYTES, 8);

// The undo log. For each of the up to 40 cells that a move changes: its old state, its new row, that row's
// direction, and each side's new threat.
export const NEW_ROW = 16;
export const ROW_SHIFT = 18;
export const NEW_THREATS = 20;
export const CHANGE_BYTES = 24;
const UNDO_LOG = memory.data(MAX_POINTS * 40 * CHANGE_BYTES, 8);

/** Moves made since `recompute`. */
export let height = 0;
/** The greatest height whose network accumulator is valid for the current line of play; -1 for none. */
export let accumulatorHeight = -1;
let frame = FRAMES;
export let turn = 0;
export let empties = 0;
/** Whether the rule is exactly five, and not free-style. */
let isExact = false;

export function initBoard(): void {
  for (let index = 0; index < 2 * CELLS; index++) store<u64>(ZOBRIST_KEYS + <usize>(index << 3), splitMix64(index));
  for (let threat = Threat.ThreePlus; threat <= Threat.Five; threat++) {
    store<u64>(COUNT_UNITS + <usize>(threat << 3), (<u64>1) << countShift(threat));
  }
}

function countShift(threat: Threat): u64 {
  return <u64>((threat - Threat.ThreePlus) * 9);
}

function countUnit(threat: Threat): u64 {
  return load<u64>(<usize>(threat << 3), COUNT_UNITS);
}

// @inline
function lineSlot(cell: i32, direction: i32): usize {
  return LINES + <usize>(((direction << 6) + lineOf(cell, direction)) << 3);
}

/** The two bits that put a mark of `side` at `offset` along a line. */
export function markBits(side: i32, offset: i32): u64 {
  return (<u64>(side + 1)) << (<u64>(offset << 1));
}

// @inline
export function lineThrough(cell: i32, direction: i32): u64 {
  return load<u64>(lineSlot(cell, direction));
}

// @inline
/** What the point at `offset` sees along a line, as `lookUpWindow` gives it, under the rule in force. */
export function lookUpLine(line: u64, offset: i32): u32 {
  const window = <u32>rotr<u64>(line, <u64>((offset - 5) << 1));
  return isExact ? lookUpExactWindow(window) : lookUpWindow(window >> 2);
}

/** 0 empty, 1 X, 2 O, 3 wall. */
export function contentOf(cell: i32): i32 {
  return <i32>(lineThrough(cell, 0) >> <u64>(offsetInLine(cell, 0) << 1)) & 3;
}

/** The cell's four rows, 16 bits each. */
export function rowsAt(cell: i32): u64 {
  return load<u64>(<usize>(cell << 4), CELL_STATES + ROWS);
}

export function shapeAt(cell: i32, side: i32): u32 {
  return load<u16>(<usize>((cell << 4) + (side << 1)), CELL_STATES + SHAPES);
}

export function threatAt(cell: i32, side: i32): Threat {
  return <i32>load<u8>(<usize>(side * CELLS + cell), THREATS);
}

// @inline
/** On how many points `side` can make exactly this threat, for `ThreePlus` and up. */
export function count(side: i32, threat: Threat): i32 {
  return <i32>(load<u64>(frame + <usize>(side << 3), THREAT_COUNTS) >> countShift(threat)) & 511;
}

// @inline
/** Whether `side` can make this threat or a stronger one, for `ThreePlus` and up. */
export function canMake(side: i32, threat: Threat): bool {
  return load<u64>(frame + <usize>(side << 3), THREAT_COUNTS) >> countShift(threat) !== 0;
}

export function positionKey(): u64 {
  return load<u64>(frame, KEY);
}

/** The move that led to height `at`. */
export function cellPlayed(at: i32): i32 {
  return load<i32>(<usize>(at * FRAME_BYTES), FRAMES + LAST_CELL);
}

/** The address in the undo log at which the changes of the move that led to height `at` end. */
export function changesEnd(at: i32): usize {
  return load<usize>(<usize>(at * FRAME_BYTES), FRAMES + LOG_END);
}

// @inline
export function cellChanged(change: usize): i32 {
  return load<u16>(change, TAG);
}

// @inline
/** The cell's rows after a change, rotated so that the new one is first. */
export function rowsAfter(change: usize): u64 {
  return (rotr<u64>(load<u64>(change), <u64>load<u8>(change, ROW_SHIFT)) & ~(<u64>0xffff)) | load<u16>(change, NEW_ROW);
}

export function markAccumulatorCurrent(): void {
  accumulatorHeight = height;
}

function keyOf(cell: i32, side: i32): u64 {
  return load<u64>(<usize>((side * CELLS + cell) << 3), ZOBRIST_KEYS);
}

// @inline
function flipLine(cell: i32, direction: i32, content: u64): void {
  const slot = lineSlot(cell, direction);
  store<u64>(slot, load<u64>(slot) ^ (content << (<u64>(offsetInLine(cell, direction) << 1))));
}

function flipLines(cell: i32, content: u64): void {
  flipLine(cell, 0, content);
  flipLine(cell, 1, content);
  flipLine(cell, 2, content);
  flipLine(cell, 3, content);
}

/** Starts setting up a free-style position: `putMark` for each mark, then `recompute`. */
export function clearBoard(newSize: i32): void {
  setSize(newSize);
  isExact = false;
  if (emptySize !== size) {
    emptySize = size;
    memory.fill(LINES, 0xff, LINE_BYTES);
    for (let point = 0; point < size * size; point++) flipLines(cellAt(point % size, point / size), 3);
    memory.copy(EMPTY_LINES, LINES, LINE_BYTES);
  }
  memory.copy(LINES, EMPTY_LINES, LINE_BYTES);
}

export function setExactFive(): void {
  prepareExactFive();
  isExact = true;
}

export function putMark(cell: i32, side: i32): void {
  flipLines(cell, side + 1);
}

/** Computes all derived state from the marks alone. `salt` is mixed into every position's Zobrist key. */
export function recompute(sideToMove: i32, salt: u64): void {
  turn = sideToMove;
  empties = 0;
  height = 0;
  accumulatorHeight = -1;
  frame = FRAMES;
  memory.fill(frame, 0, FRAME_BYTES);
  memory.fill(THREATS, 0, 2 * CELLS);
  let key = splitMix64(salt + <u64>size) ^ select<u64>(TURN_KEY, 0, turn === 1) ^ select<u64>(EXACT_KEY, 0, isExact);
  for (let row = 0; row < size; row++) {
    for (let cell = cellAt(0, row); cell < cellAt(size, row); cell++) {
      const content = contentOf(cell);
      if (content === 0) recomputeCell(cell);
      else key ^= keyOf(cell, content - 1);
    }
  }
  store<u64>(frame, key, KEY);
  store<usize>(frame, UNDO_LOG, LOG_END);
}

function rowOf(lookup: u32, direction: i32): u32 {
  return ((lookup >> 4) & 0xfff) + (direction >> 1) * VIEWS;
}

// @inline
function recomputeView(cell: i32, direction: i32): u32 {
  const lookup = lookUpLine(lineThrough(cell, direction), offsetInLine(cell, direction));
  store<u16>(<usize>((cell << 4) + (direction << 1)), rowOf(lookup, direction), CELL_STATES + ROWS);
  return (lookup & 0x000f000f) << (direction << 2);
}

function recomputeCell(cell: i32): void {
  empties++;
  const shapes = recomputeView(cell, 0) | recomputeView(cell, 1) | recomputeView(cell, 2) | recomputeView(cell, 3);
  const threatX = threatOf(shapes & 0xffff);
  const threatO = threatOf(shapes >> 16);
  store<u32>(<usize>(cell << 4), shapes, CELL_STATES + SHAPES);
  store<u32>(<usize>(cell << 4), cell | (threatX << 16) | (threatO << 24), CELL_STATES + TAG);
  setThreats(cell, threatX, threatO);
  store<u64>(frame, load<u64>(frame, THREAT_COUNTS) + countUnit(threatX), THREAT_COUNTS);
  store<u64>(frame, load<u64>(frame, THREAT_COUNTS + 8) + countUnit(threatO), THREAT_COUNTS + 8);
}

// @inline
function setThreats(cell: i32, threatX: Threat, threatO: Threat): void {
  store<u8>(<usize>cell, threatX, THREATS);
  store<u8>(<usize>cell, threatO, THREATS + CELLS);
}

// @inline
function copyCellState(to: usize, from: usize): void {
  if (ASC_FEATURE_SIMD) v128.store(to, v128.load(from));
  else {
    store<u64>(to, load<u64>(from));
    store<u64>(to, load<u64>(from, 8), 8);
  }
}

// @inline
/**
 * Updates the empty cells that see the new mark along one line, and returns the end of the undo log. They see `reach`
 * cells each way: four in free-style, and five under exactly five.
 */
function updateLine(cell: i32, direction: i32, logStart: usize, nextFrame: usize, reach: i32): usize {
  let log = logStart;
  let countsX = load<u64>(nextFrame, THREAT_COUNTS);
  let countsO = load<u64>(nextFrame, THREAT_COUNTS + 8);
  const slot = lineSlot(cell, direction);
  const offset = offsetInLine(cell, direction);
  const line = load<u64>(slot) | markBits(turn, offset);
  store<u64>(slot, line);
  // Twice the reach on each side of the mark. What the rotation wraps round lies behind a wall.
  const span = rotr<u64>(line, <u64>((offset - 2 * reach) << 1));
  const window = <u32>(span >> <u64>(reach << 1));
  for (let empty = ~(window | (window >> 1)) & (reach === 4 ? 0x15555 : 0x155555); empty !== 0; empty &= empty - 1) {
    const bit = ctz(empty);
    const near = cell + (<i32>(bit >> 1) - reach) * stepOf(direction);
    const state = CELL_STATES + <usize>(near << 4);
    const lookup = reach === 4 ? lookUpWindow(<u32>(span >> <u64>bit)) : lookUpExactWindow(<u32>(span >> <u64>bit));
    const row = rowOf(lookup, direction);
    const others = load<u32>(state, SHAPES) & ~((<u32>0x000f000f) << (direction << 2));
    const shapes = others | ((lookup & 0x000f000f) << (direction << 2));
    const threatX = threatOf(shapes & 0xffff);
    const threatO = threatOf(shapes >> 16);
    countsX += countUnit(threatX) - countUnit(<i32>load<u8>(state, TAG + 2));
    countsO += countUnit(threatO) - countUnit(<i32>load<u8>(state, TAG + 3));
    copyCellState(log, state);
    store<u32>(log, row | (direction << 20), NEW_ROW);
    store<u8>(log, threatX, NEW_THREATS);
    store<u8>(log, threatO, NEW_THREATS + 1);
    log += CHANGE_BYTES;
    store<u16>(state + <usize>(direction << 1), row, ROWS);
    store<u32>(state, shapes, SHAPES);
    store<u8>(state, threatX, TAG + 2);
    store<u8>(state, threatO, TAG + 3);
    setThreats(near, threatX, threatO);
  }
  store<u64>(nextFrame, countsX, THREAT_COUNTS);
  store<u64>(nextFrame, countsO, THREAT_COUNTS + 8);
  return log;
}

// @inline
function updateLines(cell: i32, next: usize, reach: i32): usize {
  let log = updateLine(cell, 0, load<usize>(frame, LOG_END), next, reach);
  log = updateLine(cell, 1, log, next, reach);
  log = updateLine(cell, 2, log, next, reach);
  return updateLine(cell, 3, log, next, reach);
}

/** The hot path: the side to move plays on the empty `cell`. */
export function makeMove(cell: i32): void {
  const next = frame + FRAME_BYTES;
  store<u64>(next, load<u64>(frame, THREAT_COUNTS) - countUnit(threatAt(cell, 0)), THREAT_COUNTS);
  store<u64>(next, load<u64>(frame, THREAT_COUNTS + 8) - countUnit(threatAt(cell, 1)), THREAT_COUNTS + 8);
  store<u64>(next, positionKey() ^ keyOf(cell, turn) ^ TURN_KEY, KEY);
  store<i32>(next, cell, LAST_CELL);
  setThreats(cell, Threat.None, Threat.None);
  store<usize>(next, isExact ? updateLines(cell, next, 5) : updateLines(cell, next, 4), LOG_END);
  frame = next;
  height++;
  turn ^= 1;
  empties--;
}

// @inline
function restoreThreats(state: usize): void {
  setThreats(load<u16>(state, TAG), <i32>load<u8>(state, TAG + 2), <i32>load<u8>(state, TAG + 3));
}

export function unmakeMove(): void {
  turn ^= 1;
  empties++;
  height--;
  accumulatorHeight = min(accumulatorHeight, height);
  const cell = load<i32>(frame, LAST_CELL);
  flipLines(cell, turn + 1);
  restoreThreats(CELL_STATES + <usize>(cell << 4));
  const end = load<usize>(frame, LOG_END);
  frame -= FRAME_BYTES;
  for (let change = load<usize>(frame, LOG_END); change < end; change += CHANGE_BYTES) {
    copyCellState(CELL_STATES + ((<usize>load<u16>(change, TAG)) << 4), change);
    restoreThreats(change);
  }
}

/** A digest of all that `makeMove` maintains, to compare with what `recompute` finds. */
export function digest(): u64 {
  let sum = <u64>(empties * 2 + turn);
  for (let byte: usize = 0; byte <= <usize>KEY; byte += 8) sum = splitMix64(sum ^ load<u64>(frame + byte));
  for (let cell = 0; cell < CELLS; cell++) {
    if (contentOf(cell) === 0)
      sum = splitMix64(sum ^ rowsAt(cell)) ^ load<u64>(<usize>(cell << 4), CELL_STATES + SHAPES);
    sum = splitMix64(sum ^ <u64>(threatAt(cell, 0) | (threatAt(cell, 1) << 8)));
  }
  return sum;
}
