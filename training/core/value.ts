// The hidden layer's inputs, the hidden layer and the value head, forward and backward.

import { canMake, contentOf, turn } from '../../src/engine/core/board';
import { cellAt, MAX_POINTS, NO_CELL, size } from '../../src/engine/core/grid';
import {
  ACCUMULATOR_SIZE,
  BLOCK,
  HIDDEN,
  INPUTS,
  POOLED_SIZE,
  stackFor,
  VALUE_CHANNELS,
} from '../../src/engine/core/network-layout';
import { find } from '../../src/engine/core/scan';
import { Threat } from '../../src/engine/core/shapes';
import { forcingBackward, forcingForward } from './forcing';
import { denseBackward, denseForward, embeddingBackward, embeddingForward, reluBackward, scale } from './layers';
import { DENSE_UNIT, HIDDEN_WEIGHTS, ROW_UNIT, STACK_WEIGHTS_BYTES, VALUE_WEIGHTS } from './model';
import { rowsFor, seesMark } from './sides';

/** The engine feeds the features' integers straight to a dense layer, whose fixed-point unit is different. */
const INPUT_SCALE = ROW_UNIT / DENSE_UNIT;
const HALF_BYTES: usize = ACCUMULATOR_SIZE * 2;

/** Saved for the backward pass, for each point with a mark in view and each side: its rows, and its clipping masks. */
const ACTIVATION_BYTES: usize = 16 + VALUE_CHANNELS * 4;
const ACTIVATIONS = memory.data(2 * MAX_POINTS * <i32>ACTIVATION_BYTES, 16);
let activationsEnd = ACTIVATIONS;

/** The accumulator, and then each half's pooled forcing features. */
const INPUT_UNITS = memory.data(INPUTS * 4, 16);
const INPUT_GRADIENT = memory.data(INPUTS * 4, 16);
export const HIDDEN_UNITS = memory.data(HIDDEN * 4, 16);
export const HIDDEN_GRADIENT = memory.data(HIDDEN * 4, 16);
const VALUE_UNITS = memory.data(BLOCK * 4, 16);
const VALUE_UNITS_GRADIENT = memory.data(BLOCK * 4, 16);

/** What the position's stack adds to the offset of a dense layer. */
export let stack = 0;

function pooledOffset(half: i32): usize {
  return <usize>((ACCUMULATOR_SIZE + half * POOLED_SIZE) << 2);
}

function signOf(unit: i32): f32 {
  return unit < BLOCK / 2 ? 1 : -1;
}

/** The logit of the mover's winning. */
export function valueForward(): f32 {
  memory.fill(INPUT_UNITS, 0, INPUTS * 4);
  activationsEnd = ACTIVATIONS;
  for (let row = 0; row < size; row++) {
    for (let cell = cellAt(0, row); cell < cellAt(size, row); cell++) {
      if (contentOf(cell) !== 0 || !seesMark(cell)) continue;
      for (let half = 0; half < 2; half++, activationsEnd += ACTIVATION_BYTES) {
        store<u64>(activationsEnd, rowsFor(cell, turn ^ half));
        embeddingForward(
          INPUT_UNITS + <usize>half * HALF_BYTES,
          activationsEnd + 16,
          load<u64>(activationsEnd),
          0,
          VALUE_CHANNELS,
        );
      }
    }
  }
  for (let half = 0; half < 2; half++) forcingForward(half, INPUT_UNITS + pooledOffset(half));
  scale(INPUT_UNITS, INPUTS, INPUT_SCALE);
  stack = stackFor(canMake(turn ^ 1, Threat.FourAndThree), find(turn, Threat.Three) !== NO_CELL) * STACK_WEIGHTS_BYTES;
  denseForward(HIDDEN_UNITS, HIDDEN, INPUT_UNITS, INPUTS, stack + HIDDEN_WEIGHTS, true);
  denseForward(VALUE_UNITS, BLOCK, HIDDEN_UNITS, HIDDEN, stack + VALUE_WEIGHTS, true);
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
  denseBackward(VALUE_UNITS_GRADIENT, BLOCK, HIDDEN_UNITS, HIDDEN, stack + VALUE_WEIGHTS, HIDDEN_GRADIENT);
  reluBackward(HIDDEN_GRADIENT, HIDDEN_UNITS, HIDDEN);
  memory.fill(INPUT_GRADIENT, 0, INPUTS * 4);
  denseBackward(HIDDEN_GRADIENT, HIDDEN, INPUT_UNITS, INPUTS, stack + HIDDEN_WEIGHTS, INPUT_GRADIENT);
  scale(INPUT_GRADIENT, INPUTS, INPUT_SCALE);
  // The scale is a power of two, so this gives back the very maximums that the points are compared with.
  scale(INPUT_UNITS, INPUTS, 1 / INPUT_SCALE);
  for (let half = 0; half < 2; half++)
    forcingBackward(half, INPUT_UNITS + pooledOffset(half), INPUT_GRADIENT + pooledOffset(half));
  for (
    let saved = ACTIVATIONS, half: usize = 0;
    saved < activationsEnd;
    saved += ACTIVATION_BYTES, half ^= HALF_BYTES
  ) {
    embeddingBackward(INPUT_GRADIENT + half, saved + 16, load<u64>(saved), 0, VALUE_CHANNELS);
  }
}
