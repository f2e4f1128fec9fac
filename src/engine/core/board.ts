// The position, with all that follows from it kept up to date move by move. Side 0 is X and side 1 is O.

import { CELLS, cellAt, lineOf, MAX_POINTS, placeOf, setSize, size, stepOf } from './grid';
import { patternsOn } from './patterns';
import { scramble } from './random';
import { Threat, threatOf, worthOf } from './shapes';

const LINES = memory.data(4 * 64 * 8, 8);
/** By cell: X's shape in the low 16 bits, O's in the high 16. Frozen while the cell is occupied. */
const SHAPES = memory.data(CELLS * 4, 4);
/** By side and cell. `None` on walls and occupied cells. */
export const THREATS = memory.data(2 * CELLS, 16);
const KEYS = memory.data(2 * CELLS * 8, 8);

/** By threat: what it adds to a tally. Each threat from `ThreeAndLead` up is counted in nine bits of its own. */
const TALLY_UNITS = memory.data(12 * 8, 8);

// Each move has a frame of sums, so that taking it back only steps to the frame before.
const TALLY = 0; // u64 a side
const WORTH = 16; // u64 a side: as the mover in the low half, as the waiter in the high half
const KEY = 32;
const LAST_CELL = 40;
const LOG_END = 44;
const FRAME_BYTES = 48;
const FRAMES = memory.data((MAX_POINTS + 1) * FRAME_BYTES, 8);

/** What each changed cell held before, eight bytes each. A move changes its own cell and at most 32 others. */
const LOG = memory.data(MAX_POINTS * 33 * 8, 8);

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

function spreadWorth(shape: u32): u64 {
  const worth = <u64>worthOf(shape);
  return (worth | (worth << 16)) & 0x0000ffff0000ffff;
}

function lineSlot(cell: i32, direction: i32): usize {
  return LINES + <usize>(((direction << 6) + lineOf(cell, direction)) << 3);
}

/** The two bits that put a mark of `side` at `place` along a line. */
export function markBits(side: i32, place: i32): u64 {
  return (<u64>(side + 1)) << (<u64>(place << 1));
}

export function lineThrough(cell: i32, direction: i32): u64 {
  return load<u64>(lineSlot(cell, direction));
}

/** 0 empty, 1 X, 2 O, 3 wall. */
export function contentOf(cell: i32): i32 {
  return <i32>(lineThrough(cell, 0) >> <u64>(placeOf(cell, 0) << 1)) & 3;
}

export function shapeAt(cell: i32, side: i32): u32 {
  return load<u16>(<usize>((cell << 2) + (side << 1)), SHAPES);
}

export function threatAt(cell: i32, side: i32): Threat {
  return <i32>load<u8>(<usize>(side * CELLS + cell), THREATS);
}

/** On how many points `side` can make exactly this threat, for `ThreeAndLead` and up. */
export function count(side: i32, threat: Threat): i32 {
  return <i32>(load<u64>(frame + <usize>(side << 3), TALLY) >> tallyShift(threat)) & 511;
}

/** Whether `side` can make this threat or a stronger one, for `ThreeAndLead` and up. */
export function canMake(side: i32, threat: Threat): bool {
  return load<u64>(frame + <usize>(side << 3), TALLY) >> tallyShift(threat) !== 0;
}

/** The worth of the mover's shapes less that of the waiter's. */
export function balance(): i32 {
  return load<i32>(frame + <usize>(turn << 3), WORTH) - load<i32>(frame + <usize>((turn ^ 1) << 3), WORTH + 4);
}

export function positionKey(): u64 {
  return load<u64>(frame, KEY);
}

function keyOf(cell: i32, side: i32): u64 {
  return load<u64>(<usize>((side * CELLS + cell) << 3), KEYS);
}

function flipLines(cell: i32, content: u64): void {
  for (let direction = 0; direction < 4; direction++) {
    const slot = lineSlot(cell, direction);
    store<u64>(slot, load<u64>(slot) ^ (content << (<u64>(placeOf(cell, direction) << 1))));
  }
}

/** Starts setting up a position: `putMark` for each mark, then `recompute`. */
export function clearBoard(newSize: i32): void {
  setSize(newSize);
  memory.fill(LINES, 0xff, 4 * 64 * 8);
  for (let row = 0; row < size; row++) for (let column = 0; column < size; column++) flipLines(cellAt(column, row), 3);
}

export function putMark(cell: i32, side: i32): void {
  flipLines(cell, side + 1);
}

/** Works out everything from the marks alone. `salt` goes into every position's key. */
export function recompute(sideToMove: i32, salt: u64): void {
  turn = sideToMove;
  empties = 0;
  frame = FRAMES;
  memory.fill(frame, 0, FRAME_BYTES);
  memory.fill(THREATS, 0, 2 * CELLS);
  let key = scramble(salt + <u64>size) ^ select<u64>(TURN_KEY, 0, turn === 1);
  for (let cell = 0; cell < CELLS; cell++) {
    const content = contentOf(cell);
    if (content === 0) recomputeCell(cell);
    else if (content < 3) key ^= keyOf(cell, content - 1);
  }
  store<u64>(frame, key, KEY);
  store<usize>(frame, LOG, LOG_END);
}

const TURN_KEY: u64 = 0x5bd1e9955bd1e995;

function recomputeCell(cell: i32): void {
  empties++;
  let shapes: u32 = 0;
  for (let direction = 0; direction < 4; direction++) {
    shapes |= patternsOn(lineThrough(cell, direction), placeOf(cell, direction)) << (direction << 2);
  }
  store<u32>(<usize>(cell << 2), shapes, SHAPES);
  for (let side = 0; side < 2; side++) {
    const shape = shapeAt(cell, side);
    const sums = frame + <usize>(side << 3);
    store<u8>(<usize>(side * CELLS + cell), threatOf(shape), THREATS);
    store<u64>(sums, load<u64>(sums, TALLY) + tallyUnit(threatOf(shape)), TALLY);
    store<u64>(sums, load<u64>(sums, WORTH) + spreadWorth(shape), WORTH);
  }
}

function storeCell(cell: i32, shapes: u32, threatX: Threat, threatO: Threat): void {
  store<u32>(<usize>(cell << 2), shapes, SHAPES);
  store<u8>(<usize>cell, threatX, THREATS);
  store<u8>(<usize>cell, threatO, THREATS + CELLS);
}

function logCell(entry: usize, cell: i32, shapes: u32, threatX: Threat, threatO: Threat): void {
  store<u32>(entry, shapes);
  store<u32>(entry, cell | (threatX << 16) | (threatO << 24), 4);
}

/** The hot path: the side to move plays on the empty `cell`. */
export function makeMove(cell: i32): void {
  let log = load<usize>(frame, LOG_END);

  // The cell itself no longer counts.
  const taken = load<u32>(<usize>(cell << 2), SHAPES);
  let tallyX = load<u64>(frame, TALLY) - tallyUnit(threatAt(cell, 0));
  let tallyO = load<u64>(frame, TALLY + 8) - tallyUnit(threatAt(cell, 1));
  let worthX = load<u64>(frame, WORTH) - spreadWorth(taken & 0xffff);
  let worthO = load<u64>(frame, WORTH + 8) - spreadWorth(taken >> 16);
  logCell(log, cell, taken, threatAt(cell, 0), threatAt(cell, 1));
  log += 8;
  storeCell(cell, taken, Threat.None, Threat.None);

  // The empty cells within four steps get a new pattern in that direction.
  for (let direction = 0; direction < 4; direction++) {
    const slot = lineSlot(cell, direction);
    const place = placeOf(cell, direction);
    const line = load<u64>(slot) | markBits(turn, place);
    store<u64>(slot, line);
    const step = stepOf(direction);
    const shift = (<u32>direction) << 2;
    const others = ~((<u32>0x000f000f) << shift);
    const window = <u32>(line >> <u64>((place - 4) << 1));
    for (let empty = ~(window | (window >> 1)) & 0x15555; empty !== 0; empty &= empty - 1) {
      const distance = <i32>(ctz(empty) >> 1) - 4;
      const near = cell + distance * step;
      const before = load<u32>(<usize>(near << 2), SHAPES);
      const after = (before & others) | (patternsOn(line, place + distance) << shift);
      const oldX = threatAt(near, 0);
      const oldO = threatAt(near, 1);
      const newX = threatOf(after & 0xffff);
      const newO = threatOf(after >> 16);
      logCell(log, near, before, oldX, oldO);
      log += 8;
      storeCell(near, after, newX, newO);
      tallyX += tallyUnit(newX) - tallyUnit(oldX);
      tallyO += tallyUnit(newO) - tallyUnit(oldO);
      worthX += spreadWorth(after & 0xffff) - spreadWorth(before & 0xffff);
      worthO += spreadWorth(after >> 16) - spreadWorth(before >> 16);
    }
  }

  const key = positionKey() ^ keyOf(cell, turn) ^ TURN_KEY;
  frame += FRAME_BYTES;
  store<u64>(frame, tallyX, TALLY);
  store<u64>(frame, tallyO, TALLY + 8);
  store<u64>(frame, worthX, WORTH);
  store<u64>(frame, worthO, WORTH + 8);
  store<u64>(frame, key, KEY);
  store<i32>(frame, cell, LAST_CELL);
  store<usize>(frame, log, LOG_END);
  turn ^= 1;
  empties--;
}

export function unmakeMove(): void {
  turn ^= 1;
  empties++;
  flipLines(load<i32>(frame, LAST_CELL), turn + 1);
  const end = load<usize>(frame, LOG_END);
  frame -= FRAME_BYTES;
  for (let entry = load<usize>(frame, LOG_END); entry < end; entry += 8) {
    storeCell(load<u16>(entry, 4), load<u32>(entry), <i32>load<u8>(entry, 6), <i32>load<u8>(entry, 7));
  }
}

/** A digest of all that `makeMove` maintains, to compare with what `recompute` finds. */
export function digest(): u64 {
  let sum = <u64>(empties * 2 + turn);
  for (let offset: usize = 0; offset <= <usize>KEY; offset += 8) sum = scramble(sum ^ load<u64>(frame + offset));
  for (let cell = 0; cell < CELLS; cell++) {
    if (contentOf(cell) === 0) sum = scramble(sum ^ load<u32>(<usize>(cell << 2), SHAPES));
    sum = scramble(sum ^ <u64>(threatAt(cell, 0) | (threatAt(cell, 1) << 8)));
  }
  return sum;
}
