// The network in floating point: the layout of its weights, and how the embeddings that the engine reads are composed.
//
// The embeddings are factorised. A row is the sum of three: its own; one shared by the straight and diagonal rows of
// its view; and one shared by all views with the same two patterns. So a rare view starts from what similar views have
// learned. Within 16 channels, `n` and `n + 8` make a feature here; `pack.ts` interleaves them for the engine.

import {
  ACCUMULATOR_SIZE,
  BLOCK,
  CHANNELS,
  EMBEDDING_ROWS,
  HIDDEN,
  ROW_LIMIT,
  VALUE_CHANNELS,
} from '../../src/engine/core/network-layout';
import { PATTERNS } from '../../src/engine/core/patterns';
import { randomBelow } from '../../src/engine/core/random';
import { hasMark, patternIn, VIEWS } from '../../src/engine/core/views';

export const ROW_BYTES = CHANNELS * 4;
export const ROW_UNIT: f32 = 64;
export const DENSE_UNIT: f32 = 1024;

// Offsets in bytes. A dense layer has a row of outputs for each input, then one of biases.
export const OWN_ROWS = 0;
export const VIEW_ROWS = OWN_ROWS + EMBEDDING_ROWS * ROW_BYTES;
export const PATTERN_ROWS = VIEW_ROWS + VIEWS * ROW_BYTES;
export const HIDDEN_WEIGHTS = PATTERN_ROWS + PATTERNS * PATTERNS * ROW_BYTES;
export const VALUE_WEIGHTS = HIDDEN_WEIGHTS + (ACCUMULATOR_SIZE + 1) * HIDDEN * 4;
export const GATE_WEIGHTS = VALUE_WEIGHTS + (HIDDEN + 1) * BLOCK * 4;
export const MODEL_BYTES = GATE_WEIGHTS + (HIDDEN + 1) * BLOCK * 4;

/** The weights, then the optimiser's two moments: all that a checkpoint holds. */
export const WEIGHTS = memory.data(3 * MODEL_BYTES, 16);
export const GRADIENTS = memory.data(MODEL_BYTES, 16);
/** The composed rows, rounded as in the engine. Their gradients pass straight through to the own rows. */
export const ROWS = memory.data(EMBEDDING_ROWS * ROW_BYTES, 16);

export function viewRowOf(row: i32): usize {
  return <usize>(VIEW_ROWS + (row % VIEWS) * ROW_BYTES);
}

export function patternRowOf(row: i32): usize {
  return <usize>(PATTERN_ROWS + (patternIn(row % VIEWS, 0) * PATTERNS + patternIn(row % VIEWS, 1)) * ROW_BYTES);
}

/** Call after every change of the weights. The value channels of a view with no mark are clamped to 0 or less. */
export function composeRows(): void {
  const limit = f32x4.splat(<f32>ROW_LIMIT / ROW_UNIT);
  for (let row = 0; row < EMBEDDING_ROWS; row++) {
    const own = <usize>(row * ROW_BYTES);
    const view = viewRowOf(row);
    const patternRow = patternRowOf(row);
    const nonPositiveBytes: usize = hasMark(row % VIEWS) ? 0 : VALUE_CHANNELS * 4;
    for (let at: usize = 0; at < <usize>ROW_BYTES; at += 16) {
      const shared = f32x4.add(v128.load(view + at, WEIGHTS), v128.load(patternRow + at, WEIGHTS));
      const sum = f32x4.add(shared, v128.load(own + at, WEIGHTS));
      const clamped = f32x4.pmax(f32x4.pmin(sum, at < nonPositiveBytes ? f32x4.splat(0) : limit), f32x4.neg(limit));
      v128.store(own + at, f32x4.sub(clamped, shared), WEIGHTS);
      const rounded = f32x4.nearest(f32x4.mul(clamped, f32x4.splat(ROW_UNIT)));
      v128.store(own + at, f32x4.mul(rounded, f32x4.splat(1 / ROW_UNIT)), ROWS);
    }
  }
}

function fillUniform(seed: u64, from: i32, to: i32, bound: f32): void {
  for (let at = from; at < to; at += 4)
    store<f32>(<usize>at, (<f32>randomBelow(seed, at, 2001) / 1000 - 1) * bound, WEIGHTS);
}

export function zeroWeights(): void {
  memory.fill(WEIGHTS, 0, 3 * MODEL_BYTES);
}

export function randomise(seed: u64): void {
  zeroWeights();
  fillUniform(seed, PATTERN_ROWS, HIDDEN_WEIGHTS, 0.15);
  fillUniform(seed, HIDDEN_WEIGHTS, VALUE_WEIGHTS, 0.3);
  fillUniform(seed, VALUE_WEIGHTS, GATE_WEIGHTS, 0.3);
  fillUniform(seed, GATE_WEIGHTS, MODEL_BYTES, 0.05);
  fillUniform(seed, MODEL_BYTES - BLOCK * 4, MODEL_BYTES, 1);
  composeRows();
}
