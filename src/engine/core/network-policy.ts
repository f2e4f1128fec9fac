// The policy head. It gives each move's surprisal: the negative natural logarithm of its probability, in 64ths.

import { rowsAt, turn } from './board';
import { CANDIDATES, candidatesEnd } from './candidates';
import { CELLS } from './grid';
import { FORCING_BYTES, FORCING_CELL, FORCING_POINTS } from './network-forcing';
import { denseBlock, logitOf, weighForcingPoint, writeMessage } from './network-kernels';
import { BLOCK, GATE_LAYER, GATES, HIDDEN, POLICY_CHANNELS } from './network-layout';
import { forcingEnd, hiddenUnits, ownForcingEnd, stack } from './network-value';
import { POLICY_ROWS } from './network-weights';

const MAX_SURPRISAL = 1023;

/** By cell, 16 bytes. All zero between calls. */
const MESSAGES = memory.data(CELLS * 16, 16);
/** By cell: what the forcing layer adds to its logit. All zero between calls. */
const FORCING_LOGITS = memory.data(CELLS * 4, 4);
/** The weights of a point's features, computed for each position from the hidden layer. */
const GATE_UNITS = memory.data(GATES * 2, 16);
/** By surprisal: the probability, where 2²⁰ stands for 1. */
const PROBABILITIES = memory.data((MAX_SURPRISAL + 1) * 4, 4);

export function initPolicy(): void {
  // 64520 / 65536 is e to the power of -1/64.
  for (
    let surprisal = 0, probability: u64 = 1 << 40;
    surprisal <= MAX_SURPRISAL;
    surprisal++, probability = (probability * 64520) >> 16
  ) {
    store<u32>(PROBABILITIES + <usize>(surprisal << 2), <u32>(probability >> 20));
  }
}

/** The natural logarithm in 64ths of a sum of probabilities that is at least 1, interpolated between powers of two. */
function logarithm(sum: u32): i32 {
  const doublings = 11 - <i32>clz(sum);
  return (((doublings << 8) + <i32>((sum >> (doublings + 12)) & 255)) * 355) >> 11;
}

/**
 * A softmax over a move list, written to `policy`: 16 bits each for the number of moves and the best move's surprisal,
 * and then `surprisal << 10 | cell` for each move, relative to the best. Call `generateCandidates` first, since only
 * the candidates pass messages.
 */
export function writePolicy(policy: usize, list: usize, end: usize): void {
  const bytes = end - list;
  store<u32>(policy, bytes >> 2);
  store<i32>(policy, load<i32>(list), 4);
  if (bytes <= 4) return;

  const embeddings = POLICY_ROWS + <usize>(turn * POLICY_CHANNELS);
  const last = candidatesEnd;
  const hidden = hiddenUnits();
  for (let unit = 0; unit < GATES; unit += BLOCK) {
    const weights = stack + <usize>(GATE_LAYER + unit * (HIDDEN + 1) * 2);
    denseBlock(GATE_UNITS + <usize>(unit << 1), hidden, HIDDEN, weights, -32768);
  }
  for (let point = FORCING_POINTS; point < forcingEnd; point += FORCING_BYTES) {
    const logit = FORCING_LOGITS + (load<usize>(point, FORCING_CELL) << 2);
    const gates = GATE_UNITS + <usize>(BLOCK * 2) * (point < ownForcingEnd ? 1 : 2);
    store<i32>(logit, load<i32>(logit) + weighForcingPoint(point, gates));
  }
  for (let at = CANDIDATES; at < last; at += 4) {
    writeMessage(MESSAGES + (load<usize>(at) << 4), embeddings, rowsAt(load<i32>(at)));
  }
  let maxLogit = i32.MIN_VALUE;
  for (let at: usize = 0; at < bytes; at += 4) {
    const cell = load<i32>(list + at);
    const forcing = load<i32>(<usize>(cell << 2), FORCING_LOGITS);
    const logit = (logitOf(MESSAGES + <usize>(cell << 4), embeddings, rowsAt(cell), GATE_UNITS) + forcing) >> 10;
    store<i32>(policy + at, logit, 4);
    maxLogit = max(maxLogit, logit);
  }
  for (let at = CANDIDATES; at < last; at += 4) {
    store<u64>(load<usize>(at) << 4, 0, MESSAGES);
    store<u64>(load<usize>(at) << 4, 0, MESSAGES + 8);
  }
  for (let point = FORCING_POINTS; point < forcingEnd; point += FORCING_BYTES)
    store<i32>(load<usize>(point, FORCING_CELL) << 2, 0, FORCING_LOGITS);
  let sum: u32 = 0;
  for (let at: usize = 0; at < bytes; at += 4) {
    const behind = min(maxLogit - load<i32>(policy + at, 4), MAX_SURPRISAL);
    store<i32>(policy + at, (behind << 10) | load<i32>(list + at), 4);
    sum += load<u32>(<usize>(behind << 2), PROBABILITIES);
  }
  store<u16>(policy, logarithm(sum), 2);
}

export function moveCountOf(policy: usize): i32 {
  return load<u16>(policy);
}

export function bestSurprisalOf(policy: usize): i32 {
  return load<u16>(policy, 2);
}
