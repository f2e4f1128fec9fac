// The network's kernels without SIMD. They compute what `network-simd.ts` does, on four 16-bit lanes in one integer.

import { CHANGE_BYTES, NEW_ROW, ROW_SHIFT } from './board';
import { stepOf } from './grid';
import { BLOCK, MESSAGE, MESSAGE_WEIGHTS, OWN } from './network-layout';
import { POLICY_ROW_BYTES, VALUE_ROW_BYTES, VALUE_ROWS } from './network-weights';

const ONES: u64 = 0x0001000100010001;
const LOW_BYTES: u64 = ONES * 0xff;
const TOP_BITS: u64 = ONES << 15;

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

export function denseBlock(output: usize, input: usize, inputs: i32, weights: usize, floor: i32): void {
  for (let unit: usize = 0; unit < <usize>BLOCK; unit++) {
    let sum = (<i32>load<i16>(weights + (unit << 1))) << 10;
    for (
      let at = input, end = input + <usize>(inputs << 1), two = weights + (unit << 2);
      at < end;
      at += 4, two += 64
    ) {
      sum += <i32>load<i16>(at) * <i32>load<i16>(two, 32) + <i32>load<i16>(at, 2) * <i32>load<i16>(two, 34);
    }
    store<i16>(output + (unit << 1), max(min(sum >> 10, 32767), floor));
  }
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
