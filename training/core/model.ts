// The network in floating point: where each weight lies, and how the rows that the engine reads are put together.
//
// A row is the sum of three: its own, one that it shares with the same view in the other kind of direction, and one
// that it shares with all views of the same two patterns. So a rare view starts from what its kin have learned.
// Within 16 channels, `n` and `n + 8` make a feature here; `pack.ts` interleaves them for the engine.

import {
  BLOCK,
  CHANNELS,
  HIDDEN,
  POOLED,
  ROW_LIMIT,
  TABLE_ROWS,
  VALUE_CHANNELS,
} from '../../src/engine/core/network/layout';
import { PATTERNS } from '../../src/engine/core/patterns';
import { roll } from '../../src/engine/core/random';
import { patternIn, showsMark, VIEWS } from '../../src/engine/core/views';

export const ROW_BYTES = CHANNELS * 4;
export const ROW_UNIT: f32 = 64;
export const DENSE_UNIT: f32 = 1024;

// Offsets in bytes. A dense layer has a row of outputs for each input, then one of biases.
export const OWN_ROWS = 0;
export const VIEW_ROWS = OWN_ROWS + TABLE_ROWS * ROW_BYTES;
export const KIN_ROWS = VIEW_ROWS + VIEWS * ROW_BYTES;
export const HIDDEN_WEIGHTS = KIN_ROWS + PATTERNS * PATTERNS * ROW_BYTES;
export const VALUE_WEIGHTS = HIDDEN_WEIGHTS + (POOLED + 1) * HIDDEN * 4;
export const GATE_WEIGHTS = VALUE_WEIGHTS + (HIDDEN + 1) * BLOCK * 4;
export const MODEL_BYTES = GATE_WEIGHTS + (HIDDEN + 1) * BLOCK * 4;

/** The weights, then the optimiser's two moments: all that a checkpoint holds. */
export const WEIGHTS = memory.data(3 * MODEL_BYTES, 16);
export const GRADIENTS = memory.data(MODEL_BYTES, 16);
/** The rows as the engine has them, already rounded. Their gradients are those of the own rows. */
export const ROWS = memory.data(TABLE_ROWS * ROW_BYTES, 16);

export function viewRowOf(row: i32): usize {
  return <usize>(VIEW_ROWS + (row % VIEWS) * ROW_BYTES);
}

export function kinRowOf(row: i32): usize {
  return <usize>(KIN_ROWS + (patternIn(row % VIEWS, 0) * PATTERNS + patternIn(row % VIEWS, 1)) * ROW_BYTES);
}

/** Follows every change of the weights. A row that sees no mark may not be positive for the value head. */
export function composeRows(): void {
  const limit = f32x4.splat(<f32>ROW_LIMIT / ROW_UNIT);
  for (let row = 0; row < TABLE_ROWS; row++) {
    const own = <usize>(row * ROW_BYTES);
    const view = viewRowOf(row);
    const kin = kinRowOf(row);
    const silent: usize = showsMark(row % VIEWS) ? 0 : VALUE_CHANNELS * 4;
    for (let at: usize = 0; at < <usize>ROW_BYTES; at += 16) {
      const shared = f32x4.add(v128.load(view + at, WEIGHTS), v128.load(kin + at, WEIGHTS));
      const sum = f32x4.add(shared, v128.load(own + at, WEIGHTS));
      const held = f32x4.pmax(f32x4.pmin(sum, at < silent ? f32x4.splat(0) : limit), f32x4.neg(limit));
      v128.store(own + at, f32x4.sub(held, shared), WEIGHTS);
      const rounded = f32x4.nearest(f32x4.mul(held, f32x4.splat(ROW_UNIT)));
      v128.store(own + at, f32x4.mul(rounded, f32x4.splat(1 / ROW_UNIT)), ROWS);
    }
  }
}

function scatter(seed: u64, from: i32, to: i32, reach: f32): void {
  for (let at = from; at < to; at += 4) store<f32>(<usize>at, (<f32>roll(seed, at, 2001) / 1000 - 1) * reach, WEIGHTS);
}

export function forget(): void {
  memory.fill(WEIGHTS, 0, 3 * MODEL_BYTES);
}

export function randomise(seed: u64): void {
  forget();
  scatter(seed, KIN_ROWS, HIDDEN_WEIGHTS, 0.15);
  scatter(seed, HIDDEN_WEIGHTS, VALUE_WEIGHTS, 0.3);
  scatter(seed, VALUE_WEIGHTS, GATE_WEIGHTS, 0.3);
  scatter(seed, GATE_WEIGHTS, MODEL_BYTES, 0.05);
  scatter(seed, MODEL_BYTES - BLOCK * 4, MODEL_BYTES, 1);
  composeRows();
}
