// The accumulator, the hidden layer and the value head, forward and backward.

import { contentOf, turn } from '../../src/engine/core/board';
import { cellAt, MAX_POINTS, size } from '../../src/engine/core/grid';
import { ACCUMULATOR_SIZE, BLOCK, HIDDEN, VALUE_CHANNELS } from '../../src/engine/core/network-layout';
import { denseBackward, denseForward, embeddingBackward, embeddingForward, reluBackward, scale } from './layers';
import { DENSE_UNIT, HIDDEN_WEIGHTS, ROW_UNIT, VALUE_WEIGHTS } from './model';
import { rowsFor, seesMark } from './sides';

/** The engine feeds the accumulator's integers straight to a dense layer, whose fixed-point unit is different. */
const ACCUMULATOR_SCALE = ROW_UNIT / DENSE_UNIT;
const HALF_BYTES: usize = ACCUMULATOR_SIZE * 2;

/** Saved for the backward pass, for each point with a mark in view and each side: its rows, and its clipping masks. */
const ACTIVATION_BYTES: usize = 16 + VALUE_CHANNELS * 4;
const ACTIVATIONS = memory.data(2 * MAX_POINTS * <i32>ACTIVATION_BYTES, 16);
let activationsEnd = ACTIVATIONS;

const ACCUMULATOR = memory.data(ACCUMULATOR_SIZE * 4, 16);
const ACCUMULATOR_GRADIENT = memory.data(ACCUMULATOR_SIZE * 4, 16);
export const HIDDEN_UNITS = memory.data(HIDDEN * 4, 16);
export const HIDDEN_GRADIENT = memory.data(HIDDEN * 4, 16);
const VALUE_UNITS = memory.data(BLOCK * 4, 16);
const VALUE_UNITS_GRADIENT = memory.data(BLOCK * 4, 16);

function signOf(unit: i32): f32 {
  return unit < BLOCK / 2 ? 1 : -1;
}

/** The logit of the mover's winning. */
export function valueForward(): f32 {
  memory.fill(ACCUMULATOR, 0, ACCUMULATOR_SIZE * 4);
  activationsEnd = ACTIVATIONS;
  for (let row = 0; row < size; row++) {
    for (let cell = cellAt(0, row); cell < cellAt(size, row); cell++) {
      if (contentOf(cell) !== 0 || !seesMark(cell)) continue;
      for (let half = 0; half < 2; half++, activationsEnd += ACTIVATION_BYTES) {
        store<u64>(activationsEnd, rowsFor(cell, turn ^ half));
        embeddingForward(
          ACCUMULATOR + <usize>half * HALF_BYTES,
          activationsEnd + 16,
          load<u64>(activationsEnd),
          0,
          VALUE_CHANNELS,
        );
      }
    }
  }
  scale(ACCUMULATOR, ACCUMULATOR_SIZE, ACCUMULATOR_SCALE);
  denseForward(HIDDEN_UNITS, HIDDEN, ACCUMULATOR, ACCUMULATOR_SIZE, HIDDEN_WEIGHTS, true);
  denseForward(VALUE_UNITS, BLOCK, HIDDEN_UNITS, HIDDEN, VALUE_WEIGHTS, true);
  memory.fill(HIDDEN_GRADIENT, 0, HIDDEN * 4);
  let logit: f32 = 0;
  for (let unit = 0; unit < BLOCK; unit++) logit += signOf(unit) * load<f32>(<usize>(unit << 2), VALUE_UNITS);
  return logit;
}

/** `gradient` is the loss's gradient by the logit. The policy has already added its own to `HIDDEN_GRADIENT`. */
export function valueBackward(gradient: f32): void {
  for (let unit = 0; unit < BLOCK; unit++)
    store<f32>(<usize>(unit << 2), signOf(unit) * gradient, VALUE_UNITS_GRADIENT);
  reluBackward(VALUE_UNITS_GRADIENT, VALUE_UNITS, BLOCK);
  denseBackward(VALUE_UNITS_GRADIENT, BLOCK, HIDDEN_UNITS, HIDDEN, VALUE_WEIGHTS, HIDDEN_GRADIENT);
  reluBackward(HIDDEN_GRADIENT, HIDDEN_UNITS, HIDDEN);
  memory.fill(ACCUMULATOR_GRADIENT, 0, ACCUMULATOR_SIZE * 4);
  denseBackward(HIDDEN_GRADIENT, HIDDEN, ACCUMULATOR, ACCUMULATOR_SIZE, HIDDEN_WEIGHTS, ACCUMULATOR_GRADIENT);
  scale(ACCUMULATOR_GRADIENT, ACCUMULATOR_SIZE, ACCUMULATOR_SCALE);
  for (
    let saved = ACTIVATIONS, half: usize = 0;
    saved < activationsEnd;
    saved += ACTIVATION_BYTES, half ^= HALF_BYTES
  ) {
    embeddingBackward(ACCUMULATOR_GRADIENT + half, saved + 16, load<u64>(saved), 0, VALUE_CHANNELS);
  }
}
