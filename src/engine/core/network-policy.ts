// The policy head. It gives each move's surprisal: the negative natural logarithm of its probability, in 64ths.

import { rowsAt, turn } from './board';
import { CELLS, MAX_POINTS } from './grid';
import { denseBlock, logitOf, writeMessage } from './network-kernels';
import { BLOCK, GATE_LAYER, HIDDEN, POLICY_CHANNELS } from './network-layout';
import { HIDDEN_UNITS } from './network-value';
import { FILE, POLICY_ROWS } from './network-weights';

const MAX_SURPRISAL = 1023;

/** By cell, 16 bytes. All zero between calls. */
const MESSAGES = memory.data(CELLS * 16, 16);
/** The weights of a point's own features, computed for each position from the hidden layer. */
const GATES = memory.data(BLOCK * 2, 16);
/** One for each move of the last list. */
export const SURPRISALS = memory.data(MAX_POINTS * 4, 16);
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
 * A softmax over a move list. Returns the best move's surprisal, and fills `SURPRISALS` with each move's relative to
 * it. Only the `candidates` pass messages. Call `evaluate` on the same position first, for the hidden layer.
 */
export function runPolicy(list: usize, end: usize, candidates: usize, candidatesEnd: usize): i32 {
  const embeddings = POLICY_ROWS + <usize>(turn * POLICY_CHANNELS);
  denseBlock(GATES, HIDDEN_UNITS, HIDDEN, FILE + <usize>GATE_LAYER, -32768);
  for (let at = candidates; at < candidatesEnd; at += 4) {
    writeMessage(MESSAGES + (load<usize>(at) << 4), embeddings, rowsAt(load<i32>(at)));
  }
  const bytes = end - list;
  let maxLogit = i32.MIN_VALUE;
  for (let at: usize = 0; at < bytes; at += 4) {
    const cell = load<i32>(list + at);
    const logit = logitOf(MESSAGES + <usize>(cell << 4), embeddings, rowsAt(cell), GATES) >> 10;
    store<i32>(at, logit, SURPRISALS);
    maxLogit = max(maxLogit, logit);
  }
  for (let at = candidates; at < candidatesEnd; at += 4) {
    store<u64>(load<usize>(at) << 4, 0, MESSAGES);
    store<u64>(load<usize>(at) << 4, 0, MESSAGES + 8);
  }
  let sum: u32 = 0;
  for (let at: usize = 0; at < bytes; at += 4) {
    const behind = min(maxLogit - load<i32>(at, SURPRISALS), MAX_SURPRISAL);
    store<i32>(at, behind, SURPRISALS);
    sum += load<u32>(<usize>(behind << 2), PROBABILITIES);
  }
  return logarithm(sum);
}
