// AdamW: Adam with decoupled weight decay.

import { EMBEDDING_ROWS } from '../../src/engine/core/network-layout';
import { addTo } from './layers';
import {
  composeRows,
  GRADIENTS,
  MODEL_BYTES,
  OWN_ROWS,
  PATTERN_ROWS,
  patternRowOf,
  ROW_BYTES,
  VIEW_ROWS,
  viewRowOf,
  WEIGHTS,
} from './model';

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.995;
/** Keeps the second moment of an idle weight from becoming subnormal, which is slow; and likewise the first. */
const TINY: f32 = 1e-15;
/** A dense weight must fit the engine's 16 bits with room to spare. */
const DENSE_LIMIT: f32 = 8;

/** A shared row's gradient is the sum of those of the rows that it is part of. */
export function shareGradients(): void {
  for (let row = 0; row < EMBEDDING_ROWS; row++) {
    const view = GRADIENTS + viewRowOf(row);
    const patternRow = GRADIENTS + patternRowOf(row);
    for (let at: usize = 0; at < <usize>ROW_BYTES; at += 16) {
      const gradient = v128.load(<usize>(row * ROW_BYTES) + at, GRADIENTS);
      addTo(view + at, gradient);
      addTo(patternRow + at, gradient);
    }
  }
}

function movingAverage(old: v128, sample: v128, kept: f32): v128 {
  return f32x4.add(f32x4.mul(old, f32x4.splat(kept)), f32x4.mul(sample, f32x4.splat(1 - kept)));
}

function update(from: i32, to: i32, learningRate: f32, weightDecay: f32, epsilon: f32): void {
  for (let at = <usize>from; at < <usize>to; at += 16) {
    const gradient = f32x4.add(v128.load(at, GRADIENTS), f32x4.splat(TINY));
    const firstMoment = movingAverage(v128.load(at, WEIGHTS + MODEL_BYTES), gradient, BETA1);
    const secondMoment = movingAverage(v128.load(at, WEIGHTS + 2 * MODEL_BYTES), f32x4.mul(gradient, gradient), BETA2);
    const direction = f32x4.div(firstMoment, f32x4.add(f32x4.sqrt(secondMoment), f32x4.splat(epsilon)));
    const kept = f32x4.mul(v128.load(at, WEIGHTS), f32x4.splat(1 - learningRate * weightDecay));
    const moved = f32x4.sub(kept, f32x4.mul(direction, f32x4.splat(learningRate)));
    v128.store(at, f32x4.pmax(f32x4.pmin(moved, f32x4.splat(DENSE_LIMIT)), f32x4.splat(-DENSE_LIMIT)), WEIGHTS);
    v128.store(at, firstMoment, WEIGHTS + MODEL_BYTES);
    v128.store(at, secondMoment, WEIGHTS + 2 * MODEL_BYTES);
    v128.store(at, f32x4.splat(0), GRADIENTS);
  }
}

/**
 * One step on the gradients accumulated since the last. `weightDecay` pulls a row towards its shared pattern row.
 * `epsilon` is Adam's: a large one keeps a single example from moving a rarely used row far.
 */
export function step(learningRate: f32, weightDecay: f32, epsilon: f32): void {
  shareGradients();
  update(OWN_ROWS, VIEW_ROWS, learningRate / 2, 2 * weightDecay, epsilon);
  update(VIEW_ROWS, PATTERN_ROWS, learningRate, weightDecay, epsilon);
  update(PATTERN_ROWS, MODEL_BYTES, learningRate, 0.01, epsilon);
  composeRows();
}
