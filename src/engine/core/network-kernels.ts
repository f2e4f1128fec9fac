// Selects the SIMD or the scalar kernels at compile time.

import * as scalar from './network-scalar';
import * as simd from './network-simd';

// @inline
export function accumulatePoint(to: usize, from: usize, rows: u64, sign: i32): void {
  if (ASC_FEATURE_SIMD) simd.accumulatePoint(to, from, rows, sign);
  else scalar.accumulatePoint(to, from, rows, sign);
}

// @inline
export function updateAccumulator(accumulator: usize, first: usize, end: usize): void {
  if (ASC_FEATURE_SIMD) simd.updateAccumulator(accumulator, first, end);
  else scalar.updateAccumulator(accumulator, first, end);
}

// @inline
export function denseBlock(output: usize, input: usize, inputs: i32, weights: usize, floor: i32): void {
  if (ASC_FEATURE_SIMD) simd.denseBlock(output, input, inputs, weights, floor);
  else scalar.denseBlock(output, input, inputs, weights, floor);
}

// @inline
export function writeFollowUps(to: usize, rows: u64, threatX: i32, threatO: i32): void {
  if (ASC_FEATURE_SIMD) simd.writeFollowUps(to, rows, threatX, threatO);
  else scalar.writeFollowUps(to, rows, threatX, threatO);
}

// @inline
export function copyFollowUps(to: usize, from: usize): void {
  if (ASC_FEATURE_SIMD) simd.copyFollowUps(to, from);
  else scalar.copyFollowUps(to, from);
}

// @inline
export function poolForcingPoint(to: usize, pooled: usize, followUp: usize, embeddings: usize, rows: u64): void {
  if (ASC_FEATURE_SIMD) simd.poolForcingPoint(to, pooled, followUp, embeddings, rows);
  else scalar.poolForcingPoint(to, pooled, followUp, embeddings, rows);
}

// @inline
export function weighForcingPoint(point: usize, gates: usize): i32 {
  return ASC_FEATURE_SIMD ? simd.weighForcingPoint(point, gates) : scalar.weighForcingPoint(point, gates);
}

// @inline
export function writeMessage(to: usize, embeddings: usize, rows: u64): void {
  if (ASC_FEATURE_SIMD) simd.writeMessage(to, embeddings, rows);
  else scalar.writeMessage(to, embeddings, rows);
}

// @inline
export function logitOf(message: usize, embeddings: usize, rows: u64, gates: usize): i32 {
  return ASC_FEATURE_SIMD
    ? simd.logitOf(message, embeddings, rows, gates)
    : scalar.logitOf(message, embeddings, rows, gates);
}
