// The network in floating point: the layout of its weights, and how the embeddings that the engine reads are composed.
//
// The embeddings are factorised. A row is the sum of three: its own; one shared by the straight and diagonal rows of
// its view; and one shared by all views with the same two patterns. So a rare view starts from what similar views have
// learned. Within 16 channels, `n` and `n + 8` make a feature here; `pack.ts` interleaves them for the engine.

import {
  BLOCK,
  CHANNELS,
  EMBEDDING_ROWS,
  FOLLOW_UP,
  FOLLOW_UP_SHIFT,
  FORCING,
  GATES,
  HIDDEN,
  INPUTS,
  STACKS,
  THRESHOLD,
  VALUE_CHANNELS,
} from '../../src/engine/core/network-layout';
import { PATTERNS } from '../../src/engine/core/patterns';
import { randomBelow } from '../../src/engine/core/random';
import { hasMark, patternIn, VIEWS } from '../../src/engine/core/views';

export const ROW_BYTES = CHANNELS * 4;
export const ROW_UNIT: f32 = 64;
export const DENSE_UNIT: f32 = 1024;

// Offsets in bytes. A dense layer has a row of outputs for each input, then one of biases. Its offset is the first stack's.
export const OWN_ROWS = 0;
export const VIEW_ROWS = OWN_ROWS + EMBEDDING_ROWS * ROW_BYTES;
export const PATTERN_ROWS = VIEW_ROWS + VIEWS * ROW_BYTES;
export const HIDDEN_WEIGHTS = PATTERN_ROWS + PATTERNS * PATTERNS * ROW_BYTES;
export const VALUE_WEIGHTS = HIDDEN_WEIGHTS + (INPUTS + 1) * HIDDEN * 4;
export const GATE_WEIGHTS = VALUE_WEIGHTS + (HIDDEN + 1) * BLOCK * 4;
export const STACK_WEIGHTS_BYTES = GATE_WEIGHTS + (HIDDEN + 1) * GATES * 4 - HIDDEN_WEIGHTS;
export const MODEL_BYTES = HIDDEN_WEIGHTS + STACKS * STACK_WEIGHTS_BYTES;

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

/** Into how many steps 1 is divided. Even weights make a smaller file, and a follow-up's must survive its shift. */
function stepsOf(channel: i32): f32 {
  const shift = channel >= FOLLOW_UP && channel < THRESHOLD ? FOLLOW_UP_SHIFT : 1;
  return ROW_UNIT / <f32>(1 << shift);
}

/**
 * Call after every change of the weights. The thresholds, and the value channels of a view with no mark, are clamped to
 * 0 or less.
 */
export function composeRows(): void {
  for (let row = 0; row < EMBEDDING_ROWS; row++) {
    const own = <usize>(row * ROW_BYTES);
    const view = viewRowOf(row);
    const patternRow = patternRowOf(row);
    const clampedValues = hasMark(row % VIEWS) ? 0 : VALUE_CHANNELS;
    for (let channel = 0; channel < CHANNELS; channel += 4) {
      const at = <usize>(channel << 2);
      const steps = f32x4.splat(stepsOf(channel));
      const limit = f32x4.splat(1 - 1 / stepsOf(channel));
      const isNonPositive = channel < clampedValues || (channel >= THRESHOLD && channel < FORCING);
      const shared = f32x4.add(v128.load(view + at, WEIGHTS), v128.load(patternRow + at, WEIGHTS));
      const sum = f32x4.add(shared, v128.load(own + at, WEIGHTS));
      const clamped = f32x4.pmax(f32x4.pmin(sum, isNonPositive ? f32x4.splat(0) : limit), f32x4.neg(limit));
      v128.store(own + at, f32x4.sub(clamped, shared), WEIGHTS);
      v128.store(own + at, f32x4.div(f32x4.nearest(f32x4.mul(clamped, steps)), steps), ROWS);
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
  fillUniform(seed, HIDDEN_WEIGHTS, VALUE_WEIGHTS, 0.2);
  fillUniform(seed, VALUE_WEIGHTS, GATE_WEIGHTS, 0.3);
  const end = HIDDEN_WEIGHTS + STACK_WEIGHTS_BYTES;
  fillUniform(seed, GATE_WEIGHTS, end, 0.05);
  fillUniform(seed, end - GATES * 4, end, 1);
  // The stacks start alike, so that they ask the same of the rows.
  for (let at = end; at < MODEL_BYTES; at += STACK_WEIGHTS_BYTES)
    memory.copy(WEIGHTS + <usize>at, WEIGHTS + <usize>HIDDEN_WEIGHTS, STACK_WEIGHTS_BYTES);
  composeRows();
}
