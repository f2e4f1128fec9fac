// What the threats on the board decide without a search: wins a few plies away, and the moves that defend against one.

import { canMake, count, lineThrough, lookUpLine, markBits, shapeAt, threatAt, turn } from './board';
import { MAX_POINTS, NO_CELL, offsetInLine, stepOf } from './grid';
import { CLOSED_FOUR, CLOSED_THREE, FIVE } from './patterns';
import { collect } from './scan';
import { WIN } from './score';
import { patternOf, Threat, threatOf } from './shapes';

/** By the difference of two cells: `8 + direction` if they are within four steps on a line, else 0. */
const REACH = 4 * 33;
const ALIGNMENT = memory.data(2 * REACH + 1);

const SCRATCH = memory.data(MAX_POINTS * 4, 4);

/**
 * Filled by `collectWinningThreats`. Each entry has the cell in its low 16 bits, and the forced block, if any, above.
 */
const WINNING_THREATS = memory.data(MAX_POINTS * 4, 4);
let winningThreatsEnd = WINNING_THREATS;

export function initThreats(): void {
  for (let direction = 0; direction < 4; direction++) {
    for (let distance = 1; distance <= 4; distance++) {
      store<u8>(ALIGNMENT + <usize>(REACH + distance * stepOf(direction)), 8 + direction);
      store<u8>(ALIGNMENT + <usize>(REACH - distance * stepOf(direction)), 8 + direction);
    }
  }
}

/** The direction along which two cells can be part of one five, or a negative number. */
export function directionBetween(a: i32, b: i32): i32 {
  const index = <u32>(a - b + REACH);
  return index > <u32>(2 * REACH) ? -1 : <i32>load<u8>(<usize>index, ALIGNMENT) - 8;
}

function patternFor(side: i32, line: u64, offset: i32): u32 {
  return (lookUpLine(line, offset) >> (side << 4)) & 15;
}

/** Where the opponent must block once `side` has made its one four on `cell`. */
function blockOfFour(cell: i32, side: i32): i32 {
  let direction = 0;
  while (patternOf(shapeAt(cell, side), direction) !== CLOSED_FOUR) direction++;
  const offset = offsetInLine(cell, direction);
  const line = lineThrough(cell, direction) | markBits(side, offset);
  for (let distance = -4; distance <= 4; distance++) {
    const isEmpty = ((line >> <u64>((offset + distance) << 1)) & 3) === 0;
    if (isEmpty && patternFor(side, line, offset + distance) === FIVE) return cell + distance * stepOf(direction);
  }
  return NO_CELL;
}

/** A four and three wins unless the block of the four makes a four in turn. */
function hasWinningFourAndThree(): bool {
  if (!canMake(turn ^ 1, Threat.Four)) return true;
  for (let at = SCRATCH, end = collect(SCRATCH, turn, Threat.FourAndThree); at < end; at += 4) {
    if (threatAt(blockOfFour(load<i32>(at), turn), turn ^ 1) < Threat.Four) return true;
  }
  return false;
}

/** The score of a position that is won or lost within five plies whatever is played, or else 0. */
export function immediateResult(ply: i32): i32 {
  const other = turn ^ 1;
  if (canMake(turn, Threat.Five)) return WIN - ply - 1;
  if (canMake(other, Threat.Five)) return count(other, Threat.Five) > 1 ? ply + 2 - WIN : 0;
  if (canMake(turn, Threat.OpenFour)) return WIN - ply - 3;
  if (canMake(turn, Threat.FourAndThree) && hasWinningFourAndThree()) return WIN - ply - 5;
  if (count(turn, Threat.DoubleThree) > 0 && !canMake(other, Threat.Four)) return WIN - ply - 5;
  return 0;
}

/** Collects the cells where the opponent would win by an open four, or by a four and three. Returns false if none. */
export function collectWinningThreats(): bool {
  const other = turn ^ 1;
  winningThreatsEnd = WINNING_THREATS;
  if (!canMake(other, Threat.FourAndThree)) return false;
  for (let at = SCRATCH, end = collect(SCRATCH, other, Threat.FourAndThree); at < end; at += 4) {
    const cell = load<i32>(at);
    const block = threatAt(cell, other) === Threat.FourAndThree ? blockOfFour(cell, other) : NO_CELL;
    if (threatAt(block, turn) >= Threat.Four) continue;
    store<i32>(winningThreatsEnd, cell | (block << 16));
    winningThreatsEnd += 4;
  }
  return winningThreatsEnd > WINNING_THREATS;
}

/** The opponent's threat on `cell` once the mover has played on `move`. */
function threatAfter(move: i32, cell: i32): Threat {
  if (move === cell) return Threat.None;
  const other = turn ^ 1;
  const direction = directionBetween(move, cell);
  if (direction < 0) return threatAt(cell, other);
  const line = lineThrough(cell, direction) | markBits(turn, offsetInLine(move, direction));
  const shift = (<u32>direction) << 2;
  const pattern = patternFor(other, line, offsetInLine(cell, direction));
  return threatOf((shapeAt(cell, other) & ~((<u32>15) << shift)) | (pattern << shift));
}

/** Whether `move` defends against every collected threat: by weakening it, or by making its forced block a four. */
export function defendsAllThreats(move: i32): bool {
  for (let at = WINNING_THREATS; at < winningThreatsEnd; at += 4) {
    const cell = <i32>load<u16>(at);
    const block = <i32>load<u16>(at, 2);
    if (threatAfter(move, cell) < threatAt(cell, turn ^ 1)) continue;
    const direction = block === NO_CELL ? -1 : directionBetween(move, block);
    if (direction < 0 || patternOf(shapeAt(move, turn), direction) < CLOSED_THREE) return false;
  }
  return true;
}
