// The embedding and dense layers, forward and backward, on vectors of 32-bit floats.

import { GRADIENTS, ROW_BYTES, ROW_UNIT, ROWS, WEIGHTS } from './model';

// @inline
export function addTo(address: usize, amount: v128): void {
  v128.store(address, f32x4.add(v128.load(address), amount));
}

// @inline
export function horizontalSum(four: v128): f32 {
  const two = f32x4.add(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return f32x4.extract_lane(two, 0) + f32x4.extract_lane(two, 1);
}

// @inline
export function rowOffset(rows: u64, direction: i32): usize {
  return <usize>((<i32>(rows >> <u64>(direction << 4)) & 0xffff) * ROW_BYTES);
}

// @inline
/** Four channels of a point, `at` bytes after `channel`. */
export function sumOfRows(rows: u64, channel: i32, at: usize): v128 {
  const from = <usize>(channel << 2) + at;
  return f32x4.add(
    f32x4.add(v128.load(rowOffset(rows, 0) + from, ROWS), v128.load(rowOffset(rows, 1) + from, ROWS)),
    f32x4.add(v128.load(rowOffset(rows, 2) + from, ROWS), v128.load(rowOffset(rows, 3) + from, ROWS)),
  );
}

// @inline
/** The backward pass of `sumOfRows`. */
export function addToRows(rows: u64, channel: i32, at: usize, gradient: v128): void {
  const from = GRADIENTS + <usize>(channel << 2) + at;
  addTo(rowOffset(rows, 0) + from, gradient);
  addTo(rowOffset(rows, 1) + from, gradient);
  addTo(rowOffset(rows, 2) + from, gradient);
  addTo(rowOffset(rows, 3) + from, gradient);
}

// @inline
/** `mask` receives which of the four channels let a gradient through. */
export function clip(sum: v128, mask: usize): v128 {
  const clamped = f32x4.pmin(f32x4.pmax(sum, f32x4.splat(0)), f32x4.splat(127 / ROW_UNIT));
  v128.store(mask, f32x4.eq(clamped, sum));
  return clamped;
}

// @inline
function clippedSum(a: usize, b: usize, c: usize, d: usize, masks: usize, at: usize): v128 {
  const sum = f32x4.add(
    f32x4.add(v128.load(a + at), v128.load(b + at)),
    f32x4.add(v128.load(c + at), v128.load(d + at)),
  );
  return clip(sum, masks + at);
}

/** Adds a point's features to `features`, from `count` channels that start at `channel`. It takes 16 at a time. */
export function embeddingForward(features: usize, masks: usize, rows: u64, channel: i32, count: i32): void {
  for (let at: usize = 0; at < <usize>(count << 2); at += 64) {
    const from = ROWS + <usize>(channel << 2) + at;
    const a = from + rowOffset(rows, 0);
    const b = from + rowOffset(rows, 1);
    const c = from + rowOffset(rows, 2);
    const d = from + rowOffset(rows, 3);
    const to = features + (at >> 1);
    addTo(to, f32x4.add(clippedSum(a, b, c, d, masks + at, 0), clippedSum(a, b, c, d, masks + at, 32)));
    addTo(to + 16, f32x4.add(clippedSum(a, b, c, d, masks + at, 16), clippedSum(a, b, c, d, masks + at, 48)));
  }
}

/** Passes the gradient of those features back to the rows. */
export function embeddingBackward(gradient: usize, masks: usize, rows: u64, channel: i32, count: i32): void {
  for (let at: usize = 0; at < <usize>(count << 2); at += 64) {
    const low = v128.load(gradient + (at >> 1));
    const high = v128.load(gradient + (at >> 1), 16);
    const first = v128.and(low, v128.load(masks + at));
    const second = v128.and(high, v128.load(masks + at, 16));
    const third = v128.and(low, v128.load(masks + at, 32));
    const fourth = v128.and(high, v128.load(masks + at, 48));
    for (let direction = 0; direction < 4; direction++) {
      const to = GRADIENTS + <usize>(channel << 2) + at + rowOffset(rows, direction);
      v128.store(to, f32x4.add(v128.load(to), first));
      v128.store(to, f32x4.add(v128.load(to, 16), second), 16);
      v128.store(to, f32x4.add(v128.load(to, 32), third), 32);
      v128.store(to, f32x4.add(v128.load(to, 48), fourth), 48);
    }
  }
}

export function denseForward(
  output: usize,
  outputs: i32,
  input: usize,
  inputs: i32,
  layer: i32,
  isClipped: bool,
): void {
  const stride = <usize>(outputs << 2);
  for (let at: usize = 0; at < stride; at += 16) {
    let sum = f32x4.splat(0);
    let weight = WEIGHTS + <usize>layer + at;
    for (let from = input; from < input + <usize>(inputs << 2); from += 4, weight += stride) {
      sum = f32x4.add(sum, f32x4.mul(v128.load32_splat(from), v128.load(weight)));
    }
    sum = f32x4.add(sum, v128.load(weight));
    v128.store(output + at, isClipped ? f32x4.pmax(sum, f32x4.splat(0)) : sum);
  }
}

/**
 * Accumulates the gradients of the weights from `gradient`, that of the outputs, and adds the inputs' to
 * `inputGradient`.
 */
export function denseBackward(
  gradient: usize,
  outputs: i32,
  input: usize,
  inputs: i32,
  layer: i32,
  inputGradient: usize,
): void {
  const stride = <usize>(outputs << 2);
  let row = <usize>layer;
  for (let from: usize = 0; from < <usize>(inputs << 2); from += 4, row += stride) {
    const value = v128.load32_splat(input + from);
    let sum = f32x4.splat(0);
    for (let at: usize = 0; at < stride; at += 16) {
      addTo(GRADIENTS + row + at, f32x4.mul(value, v128.load(gradient + at)));
      sum = f32x4.add(sum, f32x4.mul(v128.load(gradient + at), v128.load(row + at, WEIGHTS)));
    }
    store<f32>(inputGradient + from, load<f32>(inputGradient + from) + horizontalSum(sum));
  }
  for (let at: usize = 0; at < stride; at += 16) addTo(GRADIENTS + row + at, v128.load(gradient + at));
}

/** Zeroes the gradient of each unit whose output was clipped to zero. */
export function reluBackward(gradient: usize, units: usize, count: i32): void {
  for (let at: usize = 0; at < <usize>(count << 2); at += 16) {
    v128.store(gradient + at, v128.and(v128.load(gradient + at), f32x4.gt(v128.load(units + at), f32x4.splat(0))));
  }
}

export function scale(vector: usize, count: i32, factor: f32): void {
  for (let at = vector; at < vector + <usize>(count << 2); at += 16) {
    v128.store(at, f32x4.mul(v128.load(at), f32x4.splat(factor)));
  }
}
