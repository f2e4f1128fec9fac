// The policy head: how surprising each move would be, as the negative logarithm of its probability in 64ths.

import { rowsAt, turn } from '../board';
import { CELLS, MAX_POINTS } from '../grid';
import { denseBlock, logitOf, writeOffer } from './kernels';
import { BLOCK, GATE_LAYER, HIDDEN, POLICY_CHANNELS } from './layout';
import { HIDDEN_UNITS } from './value';
import { FILE, POLICY_ROWS } from './weights';

const MAX_SURPRISE = 1023;

/** By cell, 16 bytes. All zero between calls. */
const OFFERS = memory.data(CELLS * 16, 16);
/** How much each of a point's own features counts in this position. */
const GATES = memory.data(BLOCK * 2, 16);
/** One for each move of the last list. */
export const SURPRISES = memory.data(MAX_POINTS * 4, 16);
/** By surprise: the probability, where 2²⁰ stands for 1. */
const CHANCES = memory.data((MAX_SURPRISE + 1) * 4, 4);

export function initPolicy(): void {
  // 64520 / 65536 is e to the power of -1/64.
  for (let surprise = 0, chance: u64 = 1 << 40; surprise <= MAX_SURPRISE; surprise++, chance = (chance * 64520) >> 16) {
    store<u32>(CHANCES + <usize>(surprise << 2), <u32>(chance >> 20));
  }
}

/** The natural logarithm in 64ths, straight between powers of two, of a sum of chances that is at least 1. */
function logarithm(sum: u32): i32 {
  const doublings = 11 - <i32>clz(sum);
  return (((doublings << 8) + <i32>((sum >> (doublings + 12)) & 255)) * 355) >> 11;
}

/**
 * Returns the surprise of the likeliest move of a list, and fills `SURPRISES` with how much more each move has.
 * The `lively` cells make their offers. It must follow `evaluate` on the same position.
 */
export function weighMoves(list: usize, end: usize, lively: usize, livelyEnd: usize): i32 {
  const table = POLICY_ROWS + <usize>(turn * POLICY_CHANNELS);
  denseBlock(GATES, HIDDEN_UNITS, HIDDEN, FILE + <usize>GATE_LAYER, -32768);
  for (let at = lively; at < livelyEnd; at += 4) {
    writeOffer(OFFERS + (load<usize>(at) << 4), table, rowsAt(load<i32>(at)));
  }
  const bytes = end - list;
  let greatest = i32.MIN_VALUE;
  for (let at: usize = 0; at < bytes; at += 4) {
    const cell = load<i32>(list + at);
    const logit = logitOf(OFFERS + <usize>(cell << 4), table, rowsAt(cell), GATES) >> 10;
    store<i32>(at, logit, SURPRISES);
    greatest = max(greatest, logit);
  }
  for (let at = lively; at < livelyEnd; at += 4) {
    store<u64>(load<usize>(at) << 4, 0, OFFERS);
    store<u64>(load<usize>(at) << 4, 0, OFFERS + 8);
  }
  let sum: u32 = 0;
  for (let at: usize = 0; at < bytes; at += 4) {
    const behind = min(greatest - load<i32>(at, SURPRISES), MAX_SURPRISE);
    store<i32>(at, behind, SURPRISES);
    sum += load<u32>(<usize>(behind << 2), CHANCES);
  }
  return logarithm(sum);
}
