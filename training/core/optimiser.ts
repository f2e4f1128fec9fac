// Adam with decoupled weight decay.

import { TABLE_ROWS } from '../../src/engine/core/network/layout';
import { addTo } from './layers';
import {
  composeRows,
  GRADIENTS,
  KIN_ROWS,
  kinRowOf,
  MODEL_BYTES,
  OWN_ROWS,
  ROW_BYTES,
  VIEW_ROWS,
  viewRowOf,
  WEIGHTS,
} from './model';

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;
/** Keeps the second moment of an idle weight from becoming subnormal, which is slow; and likewise the first. */
const TINY: f32 = 1e-15;
/** A dense weight must fit the engine's 16 bits with room to spare. */
const DENSE_LIMIT: f32 = 8;

function shareGradients(): void {
  for (let row = 0; row < TABLE_ROWS; row++) {
    const view = GRADIENTS + viewRowOf(row);
    const kin = GRADIENTS + kinRowOf(row);
    for (let at: usize = 0; at < <usize>ROW_BYTES; at += 16) {
      const gradient = v128.load(<usize>(row * ROW_BYTES) + at, GRADIENTS);
      addTo(view + at, gradient);
      addTo(kin + at, gradient);
    }
  }
}

function blend(old: v128, fresh: v128, kept: f32): v128 {
  return f32x4.add(f32x4.mul(old, f32x4.splat(kept)), f32x4.mul(fresh, f32x4.splat(1 - kept)));
}

function update(from: i32, to: i32, rate: f32, decay: f32, damping: f32): void {
  for (let at = <usize>from; at < <usize>to; at += 16) {
    const gradient = f32x4.add(v128.load(at, GRADIENTS), f32x4.splat(TINY));
    const mean = blend(v128.load(at, WEIGHTS + MODEL_BYTES), gradient, MOMENTUM);
    const square = blend(v128.load(at, WEIGHTS + 2 * MODEL_BYTES), f32x4.mul(gradient, gradient), MEMORY);
    const stride = f32x4.div(mean, f32x4.add(f32x4.sqrt(square), f32x4.splat(damping)));
    const kept = f32x4.mul(v128.load(at, WEIGHTS), f32x4.splat(1 - rate * decay));
    const moved = f32x4.sub(kept, f32x4.mul(stride, f32x4.splat(rate)));
    v128.store(at, f32x4.pmax(f32x4.pmin(moved, f32x4.splat(DENSE_LIMIT)), f32x4.splat(-DENSE_LIMIT)), WEIGHTS);
    v128.store(at, mean, WEIGHTS + MODEL_BYTES);
    v128.store(at, square, WEIGHTS + 2 * MODEL_BYTES);
    v128.store(at, f32x4.splat(0), GRADIENTS);
  }
}

/**
 * One step on the gradients gathered since the last. `decay` pulls a row towards its kin. `damping` is the size of
 * gradient below which a weight moves less than the full rate, so that one example cannot throw a rare row.
 */
export function step(rate: f32, decay: f32, damping: f32): void {
  shareGradients();
  update(OWN_ROWS, VIEW_ROWS, rate / 2, 2 * decay, damping);
  update(VIEW_ROWS, KIN_ROWS, rate, decay, damping);
  update(KIN_ROWS, MODEL_BYTES, rate, 0.01, damping);
  composeRows();
}
