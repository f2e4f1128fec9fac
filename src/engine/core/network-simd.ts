// The network's kernels in SIMD. `network-scalar.ts` has the same functions, and gives the same integers.

import { CHANGE_BYTES, NEW_ROW, ROW_SHIFT } from './board';
import { STRIDE } from './grid';
import { FORCING_CHANNELS, MAXIMUM_SHIFT, MESSAGE, MESSAGE_WEIGHTS, OWN } from './network-layout';
import {
  FOLLOW_UP_ROW_BYTES,
  FOLLOW_UP_ROWS,
  FORCING_ROW_BYTES,
  POLICY_ROW_BYTES,
  VALUE_ROW_BYTES,
  VALUE_ROWS,
} from './network-weights';
import { Threat } from './shapes';

// @inline
function rowAt(embeddings: usize, rows: u64, index: i32, bytes: i32): usize {
  return embeddings + <usize>((<i32>(rows >> <u64>(index << 4)) & 0xffff) * bytes);
}

// @inline
function clip(pair: v128, otherPair: v128): v128 {
  return i8x16.max_s(i8x16.add_sat_s(pair, otherPair), i8x16.splat(0));
}

// @inline
function pairOf(a: usize, b: usize, at: usize): v128 {
  return i8x16.add(v128.load(a + at), v128.load(b + at));
}

// @inline
/** Eight features of a point, from 16 channels of its four rows. */
function features(a: usize, b: usize, c: usize, d: usize, at: usize): v128 {
  return i16x8.extadd_pairwise_i8x16_s(clip(pairOf(a, b, at), pairOf(c, d, at)));
}

/** Writes `from` to `to`, with the features of one point added or, with a `sign` of -1, taken away. */
export function accumulatePoint(to: usize, from: usize, rows: u64, sign: i32): void {
  const a = rowAt(VALUE_ROWS, rows, 0, VALUE_ROW_BYTES);
  const b = rowAt(VALUE_ROWS, rows, 1, VALUE_ROW_BYTES);
  const c = rowAt(VALUE_ROWS, rows, 2, VALUE_ROW_BYTES);
  const d = rowAt(VALUE_ROWS, rows, 3, VALUE_ROW_BYTES);
  for (let at: usize = 0; at < <usize>VALUE_ROW_BYTES; at += 16) {
    v128.store(to + at, i16x8.add(v128.load(from + at), i16x8.mul(features(a, b, c, d, at), i16x8.splat(<i16>sign))));
  }
}

// @inline
function difference(before: v128, after: v128, partner: v128, pair: v128): v128 {
  const gain = i8x16.sub(clip(i8x16.add(after, partner), pair), clip(i8x16.add(before, partner), pair));
  return i16x8.extadd_pairwise_i8x16_s(gain);
}

/** Applies the changes in the board's undo log, from `first` to `end`, to `accumulator`. */
export function updateAccumulator(accumulator: usize, first: usize, end: usize): void {
  for (let part: usize = 0; part < <usize>VALUE_ROW_BYTES; part += 64) {
    const embeddings = VALUE_ROWS + part;
    let sum0 = v128.load(accumulator + part);
    let sum1 = v128.load(accumulator + part, 16);
    let sum2 = v128.load(accumulator + part, 32);
    let sum3 = v128.load(accumulator + part, 48);
    for (let change = first; change < end; change += CHANGE_BYTES) {
      const rows = rotr<u64>(load<u64>(change), <u64>load<u8>(change, ROW_SHIFT));
      const a = rowAt(embeddings, rows, 0, VALUE_ROW_BYTES);
      const b = rowAt(embeddings, rows, 1, VALUE_ROW_BYTES);
      const c = rowAt(embeddings, rows, 2, VALUE_ROW_BYTES);
      const d = rowAt(embeddings, rows, 3, VALUE_ROW_BYTES);
      const n = embeddings + <usize>(<i32>load<u16>(change, NEW_ROW) * VALUE_ROW_BYTES);
      const pair0 = i8x16.add(v128.load(c), v128.load(d));
      sum0 = i16x8.add(sum0, difference(v128.load(a), v128.load(n), v128.load(b), pair0));
      const pair1 = i8x16.add(v128.load(c, 16), v128.load(d, 16));
      sum1 = i16x8.add(sum1, difference(v128.load(a, 16), v128.load(n, 16), v128.load(b, 16), pair1));
      const pair2 = i8x16.add(v128.load(c, 32), v128.load(d, 32));
      sum2 = i16x8.add(sum2, difference(v128.load(a, 32), v128.load(n, 32), v128.load(b, 32), pair2));
      const pair3 = i8x16.add(v128.load(c, 48), v128.load(d, 48));
      sum3 = i16x8.add(sum3, difference(v128.load(a, 48), v128.load(n, 48), v128.load(b, 48), pair3));
    }
    v128.store(accumulator + part, sum0);
    v128.store(accumulator + part, sum1, 16);
    v128.store(accumulator + part, sum2, 32);
    v128.store(accumulator + part, sum3, 48);
  }
}

// @inline
function narrow(low: v128, high: v128, floor: i32): v128 {
  return i16x8.max_s(i16x8.narrow_i32x4_s(i32x4.shr_s(low, 10), i32x4.shr_s(high, 10)), i16x8.splat(<i16>floor));
}

/** One block of a dense layer: 16 outputs, none below `floor`. */
export function denseBlock(output: usize, input: usize, inputs: i32, weights: usize, floor: i32): void {
  let sum0 = i32x4.shl(v128.load16x4_s(weights), 10);
  let sum1 = i32x4.shl(v128.load16x4_s(weights, 8), 10);
  let sum2 = i32x4.shl(v128.load16x4_s(weights, 16), 10);
  let sum3 = i32x4.shl(v128.load16x4_s(weights, 24), 10);
  for (let at = input, end = input + <usize>(inputs << 1), row = weights; at < end; at += 4, row += 64) {
    const two = v128.load32_splat(at);
    sum0 = i32x4.add(sum0, i32x4.dot_i16x8_s(two, v128.load(row, 32)));
    sum1 = i32x4.add(sum1, i32x4.dot_i16x8_s(two, v128.load(row, 48)));
    sum2 = i32x4.add(sum2, i32x4.dot_i16x8_s(two, v128.load(row, 64)));
    sum3 = i32x4.add(sum3, i32x4.dot_i16x8_s(two, v128.load(row, 80)));
  }
  v128.store(output, narrow(sum0, sum1, floor));
  v128.store(output, narrow(sum2, sum3, floor), 16);
}

/** By threat, 16 bytes: the most that a point's follow-up can be. */
const FOLLOW_UP_LIMITS = memory.data((Threat.Five + 1) * 16, 16);
memory.fill(FOLLOW_UP_LIMITS + Threat.Potential * 16, 31, (Threat.Five + 1 - Threat.Potential) * 16);

// @inline
function followUpOf(sum: v128, threat: i32): v128 {
  return i8x16.min_s(i8x16.max_s(sum, i8x16.splat(0)), v128.load(<usize>(threat << 4), FOLLOW_UP_LIMITS));
}

// @inline
/** Writes the follow-ups that a point offers: 16 bytes for each side, from 0 to 31. Its rows may be in any order. */
export function writeFollowUps(to: usize, rows: u64, threatX: i32, threatO: i32): void {
  const a = rowAt(FOLLOW_UP_ROWS, rows, 0, FOLLOW_UP_ROW_BYTES);
  const b = rowAt(FOLLOW_UP_ROWS, rows, 1, FOLLOW_UP_ROW_BYTES);
  const c = rowAt(FOLLOW_UP_ROWS, rows, 2, FOLLOW_UP_ROW_BYTES);
  const d = rowAt(FOLLOW_UP_ROWS, rows, 3, FOLLOW_UP_ROW_BYTES);
  v128.store(to, followUpOf(i8x16.add(pairOf(a, b, 0), pairOf(c, d, 0)), threatX));
  v128.store(to, followUpOf(i8x16.add(pairOf(a, b, 16), pairOf(c, d, 16)), threatO), 16);
}

// @inline
export function copyFollowUps(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
}

// @inline
/** The sum of three follow-ups, less 128. It is added from the far end, and a block saturates it back to the start. */
function sumRay(followUp: usize, step: isize): v128 {
  const far = i8x16.add_sat_s(i8x16.splat(-128), v128.load(followUp + 3 * step));
  return i8x16.add_sat_s(i8x16.add_sat_s(far, v128.load(followUp + 2 * step)), v128.load(followUp + step));
}

// @inline
/** By how much the follow-ups along a line pass the threshold in `row`. */
function sumLine(followUp: usize, step: isize, row: usize): v128 {
  return i8x16.sub_sat_u(i8x16.add(sumRay(followUp, step), sumRay(followUp, -step)), v128.load(row));
}

// @inline
function pool(pooled: usize, eight: v128): void {
  const maximums = pooled + <usize>(2 * FORCING_CHANNELS);
  v128.store(pooled, i16x8.add(v128.load(pooled), eight));
  v128.store(maximums, i16x8.max_s(v128.load(maximums), i16x8.shl(eight, MAXIMUM_SHIFT)));
}

// @inline
/** Writes a forcing point's features to `to`, and pools them. `followUp` is the address of the point's own. */
export function poolForcingPoint(to: usize, pooled: usize, followUp: usize, embeddings: usize, rows: u64): void {
  const a = rowAt(embeddings, rows, 0, FORCING_ROW_BYTES);
  const b = rowAt(embeddings, rows, 1, FORCING_ROW_BYTES);
  const c = rowAt(embeddings, rows, 2, FORCING_ROW_BYTES);
  const d = rowAt(embeddings, rows, 3, FORCING_ROW_BYTES);
  const lines = i8x16.add_sat_u(
    i8x16.add_sat_u(sumLine(followUp, 32, a), sumLine(followUp, STRIDE * 32, b)),
    i8x16.add_sat_u(sumLine(followUp, (STRIDE + 1) * 32, c), sumLine(followUp, (STRIDE - 1) * 32, d)),
  );
  const own = i8x16.add_sat_s(pairOf(a, b, FORCING_CHANNELS), pairOf(c, d, FORCING_CHANNELS));
  const bytes = clip(own, i8x16.min_u(lines, i8x16.splat(127)));
  v128.store(to, bytes);
  pool(pooled, i16x8.extend_low_i8x16_u(bytes));
  pool(pooled + 16, i16x8.extend_high_i8x16_u(bytes));
}

// @inline
function sumLanes(four: v128): i32 {
  const two = i32x4.add(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
  return i32x4.extract_lane(two, 0) + i32x4.extract_lane(two, 1);
}

// @inline
/** What a forcing point's features add to its logit. */
export function weighForcingPoint(point: usize, gates: usize): i32 {
  const low = i32x4.dot_i16x8_s(v128.load8x8_u(point), v128.load(gates));
  return sumLanes(i32x4.add(low, i32x4.dot_i16x8_s(v128.load8x8_u(point, 8), v128.load(gates, 16))));
}

// @inline
/** Writes a point's message: the eight features that it passes to the points in line with it. */
export function writeMessage(to: usize, embeddings: usize, rows: u64): void {
  const a = rowAt(embeddings, rows, 0, POLICY_ROW_BYTES);
  const b = rowAt(embeddings, rows, 1, POLICY_ROW_BYTES);
  const c = rowAt(embeddings, rows, 2, POLICY_ROW_BYTES);
  v128.store(to, features(a, b, c, rowAt(embeddings, rows, 3, POLICY_ROW_BYTES), MESSAGE));
}

// @inline
function weighLineMessages(message: usize, step: usize, row: usize): v128 {
  const near = i16x8.add(
    i16x8.add(v128.load(message - step), v128.load(message + step)),
    i16x8.add(v128.load(message - 2 * step), v128.load(message + 2 * step)),
  );
  const far = i16x8.add(
    i16x8.add(v128.load(message - 3 * step), v128.load(message + 3 * step)),
    i16x8.add(v128.load(message - 4 * step), v128.load(message + 4 * step)),
  );
  return i32x4.add(
    i32x4.dot_i16x8_s(near, v128.load8x8_s(row, MESSAGE_WEIGHTS)),
    i32x4.dot_i16x8_s(far, v128.load8x8_s(row, MESSAGE_WEIGHTS + 8)),
  );
}

// @inline
/** A move's logit, where 65536 stands for 1. `message` is the address of the point's own message. */
export function logitOf(message: usize, embeddings: usize, rows: u64, gates: usize): i32 {
  const a = rowAt(embeddings, rows, 0, POLICY_ROW_BYTES);
  const b = rowAt(embeddings, rows, 1, POLICY_ROW_BYTES);
  const c = rowAt(embeddings, rows, 2, POLICY_ROW_BYTES);
  const d = rowAt(embeddings, rows, 3, POLICY_ROW_BYTES);
  const own = i32x4.add(
    i32x4.dot_i16x8_s(features(a, b, c, d, OWN), v128.load(gates)),
    i32x4.dot_i16x8_s(features(a, b, c, d, OWN + 16), v128.load(gates, 16)),
  );
  const lines = i32x4.add(
    i32x4.add(weighLineMessages(message, 16, a), weighLineMessages(message, STRIDE * 16, b)),
    i32x4.add(weighLineMessages(message, (STRIDE + 1) * 16, c), weighLineMessages(message, (STRIDE - 1) * 16, d)),
  );
  return sumLanes(i32x4.add(own, i32x4.shl(lines, 3)));
}
