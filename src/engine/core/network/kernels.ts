// Chooses the arithmetic of this compilation. The other one is never compiled.

import * as scalar from './scalar';
import * as simd from './simd';

// @inline
export function poolPoint(to: usize, from: usize, rows: u64, sign: i32): void {
  if (ASC_FEATURE_SIMD) simd.poolPoint(to, from, rows, sign);
  else scalar.poolPoint(to, from, rows, sign);
}

// @inline
export function poolChanges(pool: usize, first: usize, end: usize): void {
  if (ASC_FEATURE_SIMD) simd.poolChanges(pool, first, end);
  else scalar.poolChanges(pool, first, end);
}

// @inline
export function denseBlock(output: usize, input: usize, inputs: i32, weights: usize, floor: i32): void {
  if (ASC_FEATURE_SIMD) simd.denseBlock(output, input, inputs, weights, floor);
  else scalar.denseBlock(output, input, inputs, weights, floor);
}

// @inline
export function writeOffer(to: usize, table: usize, rows: u64): void {
  if (ASC_FEATURE_SIMD) simd.writeOffer(to, table, rows);
  else scalar.writeOffer(to, table, rows);
}

// @inline
export function logitOf(offer: usize, table: usize, rows: u64, gates: usize): i32 {
  return ASC_FEATURE_SIMD ? simd.logitOf(offer, table, rows, gates) : scalar.logitOf(offer, table, rows, gates);
}
