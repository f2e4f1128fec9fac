// The position, with all that follows from it kept up to date move by move. Side 0 is X and side 1 is O.

import { CELLS, cellAt, lineOf, MAX_POINTS, placeOf, setSize, size, stepOf } from './grid';
import { scramble } from './random';
import { Threat, threatOf } from './shapes';
import { lookAlong, lookAround, VIEWS } from './views';

const LINE_BYTES = 4 * 64 * 8;
const LINES = memory.data(LINE_BYTES, 8);
const EMPTY_LINES = memory.data(LINE_BYTES, 8);
let emptySize = 0;

// What is known of each cell, 16 bytes. It is frozen while the cell is occupied.
const ROWS = 0; // u16 a direction: the view, plus `VIEWS` on a diagonal. This is the row of the network's tables.
const SHAPES = 8; // u16 a side
const TAG = 12; // the cell itself in 16 bits, then a byte for each side's threat
const FACTS = memory.data(CELLS * 16, 16);

/** By side and cell, for scanning. `None` on walls and occupied cells. */
export const THREATS = memory.data(2 * CELLS, 16);
const KEYS = memory.data(2 * CELLS * 8, 8);
const TURN_KEY: u64 = 0x5bd1e9955bd1e995;

/** By threat: what it adds to a tally. Each threat from `ThreeAndLead` up is counted in nine bits of its own. */
const TALLY_UNITS = memory.data(12 * 8, 8);

// Each move has a frame of sums, so that taking it back only steps to the frame before.
const TALLY = 0; // u64 a side
const KEY = 16;
const LAST_CELL = 24;
const LOG_END = 28;
const FRAME_BYTES = 32;
const FRAMES = memory.data((MAX_POINTS + 1) * FRAME_BYTES, 8);

// For each of the 32 cells or fewer that a move changes: its facts before, then its new row and which one that is.
export const NEW_ROW = 16;
export const ROW_SHIFT = 18;
export const CHANGE_BYTES = 24;
const LOG = memory.data(MAX_POINTS * 32 * CHANGE_BYTES, 8);

/** Moves made since `recompute`. */
export let height = 0;
/** The greatest height up to which the network has followed the present line of play; -1 for none. */
export let followed = -1;
let frame = FRAMES;
export let turn = 0;
export let empties = 0;

export function initBoard(): void {
  for (let index = 0; index < 2 * CELLS; index++) store<u64>(KEYS + <usize>(index << 3), scramble(index));
  for (let threat = Threat.ThreeAndLead; threat <= Threat.Five; threat++) {
    store<u64>(TALLY_UNITS + <usize>(threat << 3), (<u64>1) << tallyShift(threat));
  }
}

function tallyShift(threat: Threat): u64 {
  return <u64>((threat - Threat.ThreeAndLead) * 9);
}

function tallyUnit(threat: Threat): u64 {
  return load<u64>(<usize>(threat << 3), TALLY_UNITS);
}

// @inline
function lineSlot(cell: i32, direction: i32): usize {
  return LINES + <usize>(((direction << 6) + lineOf(cell, direction)) << 3);
}

/** The two bits that put a mark of `side` at `place` along a line. */
export function markBits(side: i32, place: i32): u64 {
  return (<u64>(side + 1)) << (<u64>(place << 1));
}

// @inline
export function lineThrough(cell: i32, direction: i32): u64 {
  return load<u64>(lineSlot(cell, direction));
}

/** 0 empty, 1 X, 2 O, 3 wall. */
export function contentOf(cell: i32): i32 {
  return <i32>(lineThrough(cell, 0) >> <u64>(placeOf(cell, 0) << 1)) & 3;
}

/** The cell's four rows, 16 bits each. */
export function rowsAt(cell: i32): u64 {
  return load<u64>(<usize>(cell << 4), FACTS + ROWS);
}

export function shapeAt(cell: i32, side: i32): u32 {
  return load<u16>(<usize>((cell << 4) + (side << 1)), FACTS + SHAPES);
}

export function threatAt(cell: i32, side: i32): Threat {
  return <i32>load<u8>(<usize>(side * CELLS + cell), THREATS);
}

// @inline
/** On how many points `side` can make exactly this threat, for `ThreeAndLead` and up. */
export function count(side: i32, threat: Threat): i32 {
  return <i32>(load<u64>(frame + <usize>(side << 3), TALLY) >> tallyShift(threat)) & 511;
}

// @inline
/** Whether `side` can make this threat or a stronger one, for `ThreeAndLead` and up. */
export function canMake(side: i32, threat: Threat): bool {
  return load<u64>(frame + <usize>(side << 3), TALLY) >> tallyShift(threat) !== 0;
}

export function positionKey(): u64 {
  return load<u64>(frame, KEY);
}

/** The move that led to height `at`. */
export function cellPlayed(at: i32): i32 {
  return load<i32>(<usize>(at * FRAME_BYTES), FRAMES + LAST_CELL);
}

/** Where the changes of the move that led to height `at` end, and those of the next begin. */
export function changesEnd(at: i32): usize {
  return load<usize>(<usize>(at * FRAME_BYTES), FRAMES + LOG_END);
}

export function markFollowed(): void {
  followed = height;
}

function keyOf(cell: i32, side: i32): u64 {
  return load<u64>(<usize>((side * CELLS + cell) << 3), KEYS);
}

// @inline
function flipLine(cell: i32, direction: i32, content: u64): void {
  const slot = lineSlot(cell, direction);
  store<u64>(slot, load<u64>(slot) ^ (content << (<u64>(placeOf(cell, direction) << 1))));
}

function flipLines(cell: i32, content: u64): void {
  flipLine(cell, 0, content);
  flipLine(cell, 1, content);
  flipLine(cell, 2, content);
  flipLine(cell, 3, content);
}

/** Starts setting up a position: `putMark` for each mark, then `recompute`. */
export function clearBoard(newSize: i32): void {
  setSize(newSize);
  if (emptySize !== size) {
    emptySize = size;
    memory.fill(LINES, 0xff, LINE_BYTES);
    for (let point = 0; point < size * size; point++) flipLines(cellAt(point % size, point / size), 3);
    memory.copy(EMPTY_LINES, LINES, LINE_BYTES);
  }
  memory.copy(LINES, EMPTY_LINES, LINE_BYTES);
}

export function putMark(cell: i32, side: i32): void {
  flipLines(cell, side + 1);
}

/** Works out everything from the marks alone. `salt` goes into every position's key. */
export function recompute(sideToMove: i32, salt: u64): void {
  turn = sideToMove;
  empties = 0;
  height = 0;
  followed = -1;
  frame = FRAMES;
  memory.fill(frame, 0, FRAME_BYTES);
  memory.fill(THREATS, 0, 2 * CELLS);
  let key = scramble(salt + <u64>size) ^ select<u64>(TURN_KEY, 0, turn === 1);
  for (let row = 0; row < size; row++) {
    for (let cell = cellAt(0, row); cell < cellAt(size, row); cell++) {
      const content = contentOf(cell);
      if (content === 0) recomputeCell(cell);
      else key ^= keyOf(cell, content - 1);
    }
  }
  store<u64>(frame, key, KEY);
  store<usize>(frame, LOG, LOG_END);
}

function rowOf(seen: u32, direction: i32): u32 {
  return ((seen >> 4) & 0xfff) + (direction >> 1) * VIEWS;
}

// @inline
function recomputeView(cell: i32, direction: i32): u32 {
  const seen = lookAlong(lineThrough(cell, direction), placeOf(cell, direction));
  store<u16>(<usize>((cell << 4) + (direction << 1)), rowOf(seen, direction), FACTS + ROWS);
  return (seen & 0x000f000f) << (direction << 2);
}

function recomputeCell(cell: i32): void {
  empties++;
  const shapes = recomputeView(cell, 0) | recomputeView(cell, 1) | recomputeView(cell, 2) | recomputeView(cell, 3);
  const threatX = threatOf(shapes & 0xffff);
  const threatO = threatOf(shapes >> 16);
  store<u32>(<usize>(cell << 4), shapes, FACTS + SHAPES);
  store<u32>(<usize>(cell << 4), cell | (threatX << 16) | (threatO << 24), FACTS + TAG);
  showThreats(cell, threatX, threatO);
  store<u64>(frame, load<u64>(frame, TALLY) + tallyUnit(threatX), TALLY);
  store<u64>(frame, load<u64>(frame, TALLY + 8) + tallyUnit(threatO), TALLY + 8);
}

// @inline
function showThreats(cell: i32, threatX: Threat, threatO: Threat): void {
  store<u8>(<usize>cell, threatX, THREATS);
  store<u8>(<usize>cell, threatO, THREATS + CELLS);
}

// @inline
function copyFacts(to: usize, from: usize): void {
  if (ASC_FEATURE_SIMD) v128.store(to, v128.load(from));
  else {
    store<u64>(to, load<u64>(from));
    store<u64>(to, load<u64>(from, 8), 8);
  }
}

// @inline
/** Gives the empty cells within four steps of the new mark their new view. Returns the end of the log. */
function spreadAlong(cell: i32, direction: i32, logged: usize, sums: usize): usize {
  let log = logged;
  let tallyX = load<u64>(sums, TALLY);
  let tallyO = load<u64>(sums, TALLY + 8);
  const slot = lineSlot(cell, direction);
  const place = placeOf(cell, direction);
  const line = load<u64>(slot) | markBits(turn, place);
  store<u64>(slot, line);
  // Seventeen cells, with the mark in the middle. What the rotation wraps round lies behind a wall.
  const span = rotr<u64>(line, <u64>((place - 8) << 1));
  const window = <u32>(span >> 8);
  for (let empty = ~(window | (window >> 1)) & 0x15555; empty !== 0; empty &= empty - 1) {
    const bit = ctz(empty);
    const near = cell + (<i32>(bit >> 1) - 4) * stepOf(direction);
    const facts = FACTS + <usize>(near << 4);
    const seen = lookAround(<u32>(span >> <u64>bit));
    const row = rowOf(seen, direction);
    const others = load<u32>(facts, SHAPES) & ~((<u32>0x000f000f) << (direction << 2));
    const shapes = others | ((seen & 0x000f000f) << (direction << 2));
    const threatX = threatOf(shapes & 0xffff);
    const threatO = threatOf(shapes >> 16);
    tallyX += tallyUnit(threatX) - tallyUnit(<i32>load<u8>(facts, TAG + 2));
    tallyO += tallyUnit(threatO) - tallyUnit(<i32>load<u8>(facts, TAG + 3));
    copyFacts(log, facts);
    store<u32>(log, row | (direction << 20), NEW_ROW);
    log += CHANGE_BYTES;
    store<u16>(facts + <usize>(direction << 1), row, ROWS);
    store<u32>(facts, shapes, SHAPES);
    store<u8>(facts, threatX, TAG + 2);
    store<u8>(facts, threatO, TAG + 3);
    showThreats(near, threatX, threatO);
  }
  store<u64>(sums, tallyX, TALLY);
  store<u64>(sums, tallyO, TALLY + 8);
  return log;
}

/** The hot path: the side to move plays on the empty `cell`. */
export function makeMove(cell: i32): void {
  const next = frame + FRAME_BYTES;
  store<u64>(next, load<u64>(frame, TALLY) - tallyUnit(threatAt(cell, 0)), TALLY);
  store<u64>(next, load<u64>(frame, TALLY + 8) - tallyUnit(threatAt(cell, 1)), TALLY + 8);
  store<u64>(next, positionKey() ^ keyOf(cell, turn) ^ TURN_KEY, KEY);
  store<i32>(next, cell, LAST_CELL);
  showThreats(cell, Threat.None, Threat.None);
  let log = spreadAlong(cell, 0, load<usize>(frame, LOG_END), next);
  log = spreadAlong(cell, 1, log, next);
  log = spreadAlong(cell, 2, log, next);
  store<usize>(next, spreadAlong(cell, 3, log, next), LOG_END);
  frame = next;
  height++;
  turn ^= 1;
  empties--;
}

// @inline
function showThreatsIn(facts: usize): void {
  showThreats(load<u16>(facts, TAG), <i32>load<u8>(facts, TAG + 2), <i32>load<u8>(facts, TAG + 3));
}

export function unmakeMove(): void {
  turn ^= 1;
  empties++;
  height--;
  followed = min(followed, height);
  const cell = load<i32>(frame, LAST_CELL);
  flipLines(cell, turn + 1);
  showThreatsIn(FACTS + <usize>(cell << 4));
  const end = load<usize>(frame, LOG_END);
  frame -= FRAME_BYTES;
  for (let change = load<usize>(frame, LOG_END); change < end; change += CHANGE_BYTES) {
    copyFacts(FACTS + ((<usize>load<u16>(change, TAG)) << 4), change);
    showThreatsIn(change);
  }
}

/** A digest of all that `makeMove` maintains, to compare with what `recompute` finds. */
export function digest(): u64 {
  let sum = <u64>(empties * 2 + turn);
  for (let offset: usize = 0; offset <= <usize>KEY; offset += 8) sum = scramble(sum ^ load<u64>(frame + offset));
  for (let cell = 0; cell < CELLS; cell++) {
    if (contentOf(cell) === 0) sum = scramble(sum ^ rowsAt(cell)) ^ load<u64>(<usize>(cell << 4), FACTS + SHAPES);
    sum = scramble(sum ^ <u64>(threatAt(cell, 0) | (threatAt(cell, 1) << 8)));
  }
  return sum;
}
