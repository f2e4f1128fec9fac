// The network's kernels without SIMD. They compute what `network-simd.ts` does, on four 16-bit lanes in one integer.

import { CHANGE_BYTES, NEW_ROW, ROW_SHIFT } from './board';
import { stepOf } from './grid';
import { BLOCK, FORCING_CHANNELS, MAXIMUM_SHIFT, MESSAGE, MESSAGE_WEIGHTS, OWN } from './network-layout';
import {
  FOLLOW_UP_ROW_BYTES,
  FOLLOW_UP_ROWS,
  FORCING_ROW_BYTES,
  POLICY_ROW_BYTES,
  VALUE_ROW_BYTES,
  VALUE_ROWS,
} from './network-weights';
import { Threat } from './shapes';

const ONES: u64 = 0x0001000100010001;
const LOW_BYTES: u64 = ONES * 0xff;
const TOP_BITS: u64 = ONES << 15;
const BYTE_ONES: u64 = 0x0101010101010101;

// @inline
function rowAt(embeddings: usize, rows: u64, index: i32, bytes: i32): usize {
  return embeddings + <usize>((<i32>(rows >> <u64>(index << 4)) & 0xffff) * bytes);
}

// @inline
/** Each lane is a sum of four weights, plus 256. */
function clip(lanes: u64): u64 {
  const isPositive = (lanes >> 8) & ONES;
  const isTooLarge = (lanes >> 7) & ONES;
  return (lanes | ((isTooLarge << 7) - isTooLarge)) & ((isPositive << 7) - isPositive);
}

// @inline
function clipPairs(pair: u64, otherPair: u64): u64 {
  const even = clip((pair & LOW_BYTES) + (otherPair & LOW_BYTES));
  return even + clip(((pair >> 8) & LOW_BYTES) + ((otherPair >> 8) & LOW_BYTES));
}

// @inline
/** Four features of a point, from eight channels of its four rows. */
function features(embeddings: usize, rows: u64, bytes: i32): u64 {
  return clipPairs(
    load<u64>(rowAt(embeddings, rows, 0, bytes)) + load<u64>(rowAt(embeddings, rows, 1, bytes)),
    load<u64>(rowAt(embeddings, rows, 2, bytes)) + load<u64>(rowAt(embeddings, rows, 3, bytes)),
  );
}

// @inline
/** `sums + gain - loss`, each lane wrapping by itself. Gains and losses are small. */
function addLanes(sums: u64, gain: u64, loss: u64): u64 {
  const change = (gain + TOP_BITS - loss) ^ TOP_BITS;
  return ((sums & ~TOP_BITS) + (change & ~TOP_BITS)) ^ ((sums ^ change) & TOP_BITS);
}

export function accumulatePoint(to: usize, from: usize, rows: u64, sign: i32): void {
  for (let at: usize = 0; at < <usize>VALUE_ROW_BYTES; at += 8) {
    const four = features(VALUE_ROWS + at, rows, VALUE_ROW_BYTES);
    store<u64>(to + at, addLanes(load<u64>(from + at), sign > 0 ? four : 0, sign > 0 ? 0 : four));
  }
}

export function updateAccumulator(accumulator: usize, first: usize, end: usize): void {
  for (let at: usize = 0; at < <usize>VALUE_ROW_BYTES; at += 8) {
    const embeddings = VALUE_ROWS + at;
    let gain: u64 = 0;
    let loss: u64 = 0;
    for (let change = first; change < end; change += CHANGE_BYTES) {
      const rows = rotr<u64>(load<u64>(change), <u64>load<u8>(change, ROW_SHIFT));
      const partner = load<u64>(rowAt(embeddings, rows, 1, VALUE_ROW_BYTES));
      const pair =
        load<u64>(rowAt(embeddings, rows, 2, VALUE_ROW_BYTES)) + load<u64>(rowAt(embeddings, rows, 3, VALUE_ROW_BYTES));
      gain += clipPairs(
        load<u64>(embeddings + <usize>(<i32>load<u16>(change, NEW_ROW) * VALUE_ROW_BYTES)) + partner,
        pair,
      );
      loss += clipPairs(load<u64>(rowAt(embeddings, rows, 0, VALUE_ROW_BYTES)) + partner, pair);
    }
    store<u64>(accumulator + at, addLanes(load<u64>(accumulator + at), gain, loss));
  }
}

// @inline
function storeUnit(to: usize, sum: i32, bias: usize, floor: i32): void {
  store<i16>(to, max(min((sum + ((<i32>load<i16>(bias)) << 10)) >> 10, 32767), floor));
}

/** Four outputs at a time, so that each input is read less often. */
export function denseBlock(output: usize, input: usize, inputs: i32, weights: usize, floor: i32): void {
  for (let unit: usize = 0; unit < <usize>(BLOCK << 1); unit += 8) {
    let sum0 = 0;
    let sum1 = 0;
    let sum2 = 0;
    let sum3 = 0;
    let row = weights + 32 + (unit << 1);
    for (let at = input, end = input + <usize>(inputs << 1); at < end; at += 4, row += 64) {
      const first = <i32>load<i16>(at);
      const second = <i32>load<i16>(at, 2);
      sum0 += first * <i32>load<i16>(row) + second * <i32>load<i16>(row, 2);
      sum1 += first * <i32>load<i16>(row, 4) + second * <i32>load<i16>(row, 6);
      sum2 += first * <i32>load<i16>(row, 8) + second * <i32>load<i16>(row, 10);
      sum3 += first * <i32>load<i16>(row, 12) + second * <i32>load<i16>(row, 14);
    }
    storeUnit(output + unit, sum0, weights + unit, floor);
    storeUnit(output + unit + 2, sum1, weights + unit + 2, floor);
    storeUnit(output + unit + 4, sum2, weights + unit + 4, floor);
    storeUnit(output + unit + 6, sum3, weights + unit + 6, floor);
  }
}

// @inline
function writeFollowUp(to: usize, embeddings: usize, rows: u64, threat: i32): void {
  store<u64>(to, 0);
  store<u64>(to, 0, 8);
  for (let at: usize = 0; at < <usize>FORCING_CHANNELS && threat >= Threat.Potential; at += 8) {
    // Each byte is a sum of four weights, plus 64.
    const bytes =
      load<u64>(rowAt(embeddings + at, rows, 0, FOLLOW_UP_ROW_BYTES)) +
      load<u64>(rowAt(embeddings + at, rows, 1, FOLLOW_UP_ROW_BYTES)) +
      load<u64>(rowAt(embeddings + at, rows, 2, FOLLOW_UP_ROW_BYTES)) +
      load<u64>(rowAt(embeddings + at, rows, 3, FOLLOW_UP_ROW_BYTES));
    store<u64>(to + at, (bytes | (((bytes >> 5) & BYTE_ONES) * 31)) & (((bytes >> 6) & BYTE_ONES) * 31));
  }
}

// @inline
export function writeFollowUps(to: usize, rows: u64, threatX: i32, threatO: i32): void {
  writeFollowUp(to, FOLLOW_UP_ROWS, rows, threatX);
  writeFollowUp(to + 16, FOLLOW_UP_ROWS + 16, rows, threatO);
}

// @inline
export function copyFollowUps(to: usize, from: usize): void {
  store<u64>(to, load<u64>(from));
  store<u64>(to, load<u64>(from, 8), 8);
  store<u64>(to, load<u64>(from, 16), 16);
  store<u64>(to, load<u64>(from, 24), 24);
}

// @inline
/** A block hides what lies beyond it. */
function addNearer(sum: u64, followUp: usize): u64 {
  const bytes = load<u64>(followUp);
  return (sum + bytes) & ~(<u64>(<i64>bytes >> 63));
}

// @inline
/** Eight bytes of the follow-ups on one side of a point, summed up to the first block. */
function sumRay(followUp: usize, step: isize): u64 {
  return addNearer(addNearer(addNearer(0, followUp + 3 * step), followUp + 2 * step), followUp + step);
}

// @inline
/** Each lane less that of `taken`, or 0 if that is more. */
function subtractToZero(lanes: u64, taken: u64): u64 {
  const difference = (lanes | TOP_BITS) - taken;
  const isPositive = difference & TOP_BITS;
  return difference & (isPositive - (isPositive >> 15));
}

// @inline
function atMost127(lanes: u64): u64 {
  return lanes - subtractToZero(lanes, ONES * 127);
}

// @inline
/** Four bytes as four lanes. */
function spread(bytes: u32): u64 {
  const pairs = (<u64>bytes | ((<u64>bytes) << 16)) & 0x0000ffff0000ffff;
  return (pairs | (pairs << 8)) & LOW_BYTES;
}

// @inline
/** No sum overflows its lane, even over all 400 points. */
function pool(pooled: usize, four: u64): void {
  store<u64>(pooled, load<u64>(pooled) + four);
  const maximums = load<u64>(pooled, 2 * FORCING_CHANNELS);
  store<u64>(pooled, maximums + subtractToZero(four << MAXIMUM_SHIFT, maximums), 2 * FORCING_CHANNELS);
}

export function poolForcingPoint(to: usize, pooled: usize, followUp: usize, embeddings: usize, rows: u64): void {
  for (let at: usize = 0; at < <usize>FORCING_CHANNELS; at += 8) {
    let evenLines: u64 = 0;
    let oddLines: u64 = 0;
    let evenOwn: u64 = 0;
    let oddOwn: u64 = 0;
    for (let direction = 0; direction < 4; direction++) {
      const step = <isize>(stepOf(direction) << 5);
      const sum = sumRay(followUp + at, step) + sumRay(followUp + at, -step);
      const row = rowAt(embeddings + at, rows, direction, FORCING_ROW_BYTES);
      evenLines += subtractToZero(sum & LOW_BYTES, load<u64>(row) & LOW_BYTES);
      oddLines += subtractToZero((sum >> 8) & LOW_BYTES, (load<u64>(row) >> 8) & LOW_BYTES);
      evenOwn += load<u64>(row, FORCING_CHANNELS) & LOW_BYTES;
      oddOwn += (load<u64>(row, FORCING_CHANNELS) >> 8) & LOW_BYTES;
    }
    const even = atMost127(subtractToZero(evenOwn + atMost127(evenLines), ONES * 256));
    const odd = atMost127(subtractToZero(oddOwn + atMost127(oddLines), ONES * 256));
    store<u64>(to + at, even | (odd << 8));
    pool(pooled + (at << 1), spread(load<u32>(to + at)));
    pool(pooled + (at << 1) + 8, spread(load<u32>(to + at, 4)));
  }
}

export function weighForcingPoint(point: usize, gates: usize): i32 {
  let sum = 0;
  for (let at: usize = 0; at < <usize>FORCING_CHANNELS; at++)
    sum += <i32>load<u8>(point + at) * <i32>load<i16>(gates + (at << 1));
  return sum;
}

export function writeMessage(to: usize, embeddings: usize, rows: u64): void {
  store<u64>(to, features(embeddings + MESSAGE, rows, POLICY_ROW_BYTES));
  store<u64>(to, features(embeddings + MESSAGE + 8, rows, POLICY_ROW_BYTES), 8);
}

// @inline
function dot(lanes: u64, a: i32, b: i32, c: i32, d: i32): i32 {
  const low = <u32>lanes;
  const high = <u32>(lanes >> 32);
  return <i32>(low & 0xffff) * a + <i32>(low >> 16) * b + <i32>(high & 0xffff) * c + <i32>(high >> 16) * d;
}

// @inline
/**
 * The dot product of `weights` with four features, summed over the messages `inner` and `outer` bytes away on each
 * side.
 */
function weighMessages(message: usize, inner: usize, outer: usize, weights: usize): i32 {
  const sum =
    load<u64>(message - inner) + load<u64>(message + inner) + load<u64>(message - outer) + load<u64>(message + outer);
  return dot(sum, load<i8>(weights), load<i8>(weights, 1), load<i8>(weights, 2), load<i8>(weights, 3));
}

export function logitOf(message: usize, embeddings: usize, rows: u64, gates: usize): i32 {
  let sum = 0;
  for (let at: usize = 0; at < 32; at += 8) {
    const four = features(embeddings + OWN + at, rows, POLICY_ROW_BYTES);
    const gate = gates + at;
    sum += dot(four, load<i16>(gate), load<i16>(gate, 2), load<i16>(gate, 4), load<i16>(gate, 6));
  }
  for (let direction = 0; direction < 4; direction++) {
    const step = <usize>(stepOf(direction) << 4);
    const row = rowAt(embeddings + MESSAGE_WEIGHTS, rows, direction, POLICY_ROW_BYTES);
    const near = weighMessages(message, step, 2 * step, row) + weighMessages(message + 8, step, 2 * step, row + 4);
    sum +=
      (near +
        weighMessages(message, 3 * step, 4 * step, row + 8) +
        weighMessages(message + 8, 3 * step, 4 * step, row + 12)) <<
      3;
  }
  return sum;
}
