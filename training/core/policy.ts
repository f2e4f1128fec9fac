// The policy head, forward and backward.

import { turn } from '../../src/engine/core/board';
import { CANDIDATES, candidatesEnd } from '../../src/engine/core/candidates';
import { CELLS, MAX_POINTS, stepOf } from '../../src/engine/core/grid';
import {
  BLOCK,
  GATES,
  HIDDEN,
  MESSAGE,
  MESSAGE_WEIGHTS,
  OWN,
  VALUE_CHANNELS,
} from '../../src/engine/core/network-layout';
import { activationsAt, FEATURES, FEATURES_GRADIENT, isForcing } from './forcing';
import {
  addTo,
  denseBackward,
  denseForward,
  embeddingBackward,
  embeddingForward,
  horizontalSum,
  rowOffset,
} from './layers';
import { GATE_WEIGHTS, GRADIENTS, ROWS } from './model';
import { rowsFor } from './sides';
import { HIDDEN_GRADIENT, HIDDEN_UNITS, stack } from './value';

/** The weight of the messages' sum in a logit. It matches the bit shift in the engine's `logitOf`. */
const LINE_SCALE: f32 = 0.5;
/** A move less likely than this has too small a gradient to be worth the time. */
const NEGLIGIBLE: f32 = 0.0005;

// By cell, eight floats each.
const MESSAGES = memory.data(CELLS * 32, 16);
const MESSAGES_GRADIENT = memory.data(CELLS * 32, 16);
const MESSAGE_MASKS = memory.data(CELLS * 64, 16);

const BLOCK_BYTES: usize = BLOCK * 4;
const GATE_UNITS = memory.data(GATES * 4, 16);
const GATES_GRADIENT = memory.data(GATES * 4, 16);
const OWN_GRADIENT = memory.data(BLOCK * 4, 16);

// Saved for the backward pass, for each move: its own features, their masks, and its logit, which becomes its
// probability.
const MASKS: usize = 64;
const PROBABILITY: usize = 192;
const ACTIVATION_BYTES: usize = 208;
const ACTIVATIONS = memory.data(MAX_POINTS * <i32>ACTIVATION_BYTES, 16);

export let bestPolicyCell = 0;

// @inline
function messageWeightsOffset(rows: u64, direction: i32): usize {
  return rowOffset(rows, direction) + <usize>((VALUE_CHANNELS + MESSAGE_WEIGHTS) << 2);
}

// @inline
/** The byte distance to the nearer of the two messages each way that the four weights at `part` apply to. */
function innerOf(step: usize, part: usize): usize {
  return part < 32 ? step : 3 * step;
}

// @inline
function messagesAround(at: usize, inner: usize, step: usize): v128 {
  return f32x4.add(
    f32x4.add(v128.load(at - inner), v128.load(at + inner)),
    f32x4.add(v128.load(at - inner - step), v128.load(at + inner + step)),
  );
}

function logitOf(cell: i32, saved: usize): f32 {
  const rows = rowsFor(cell, turn);
  for (let at: usize = 0; at < MASKS; at += 16) v128.store(saved + at, f32x4.splat(0));
  embeddingForward(saved, saved + MASKS, rows, VALUE_CHANNELS + OWN, 2 * BLOCK);
  let own = f32x4.splat(0);
  for (let at: usize = 0; at < MASKS; at += 16)
    own = f32x4.add(own, f32x4.mul(v128.load(saved + at), v128.load(at, GATE_UNITS)));
  for (let half = 0; half < 2; half++) {
    if (!isForcing(half, cell)) continue;
    const features = activationsAt(half, cell) + FEATURES;
    const gates = GATE_UNITS + <usize>(half + 1) * BLOCK_BYTES;
    for (let at: usize = 0; at < BLOCK_BYTES; at += 16)
      own = f32x4.add(own, f32x4.mul(v128.load(features + at), v128.load(gates + at)));
  }
  let lines = f32x4.splat(0);
  for (let direction = 0; direction < 4; direction++) {
    const step = <usize>(stepOf(direction) << 5);
    const weights = messageWeightsOffset(rows, direction);
    for (let part: usize = 0; part < 64; part += 16) {
      const messages = messagesAround(MESSAGES + <usize>(cell << 5) + (part & 16), innerOf(step, part), step);
      lines = f32x4.add(lines, f32x4.mul(messages, v128.load(weights + part, ROWS)));
    }
  }
  return horizontalSum(own) + LINE_SCALE * horizontalSum(lines);
}

function moveBackward(cell: i32, saved: usize, amount: f32): void {
  const rows = rowsFor(cell, turn);
  for (let at: usize = 0; at < MASKS; at += 16) {
    addTo(GATES_GRADIENT + at, f32x4.mul(v128.load(saved + at), f32x4.splat(amount)));
    v128.store(at, f32x4.mul(v128.load(at, GATE_UNITS), f32x4.splat(amount)), OWN_GRADIENT);
  }
  for (let half = 0; half < 2; half++) {
    if (!isForcing(half, cell)) continue;
    const point = activationsAt(half, cell);
    const gates = <usize>(half + 1) * BLOCK_BYTES;
    for (let at: usize = 0; at < BLOCK_BYTES; at += 16) {
      addTo(GATES_GRADIENT + gates + at, f32x4.mul(v128.load(point + FEATURES + at), f32x4.splat(amount)));
      addTo(point + FEATURES_GRADIENT + at, f32x4.mul(v128.load(GATE_UNITS + gates + at), f32x4.splat(amount)));
    }
  }
  embeddingBackward(OWN_GRADIENT, saved + MASKS, rows, VALUE_CHANNELS + OWN, 2 * BLOCK);
  const gradient = f32x4.splat(amount * LINE_SCALE);
  for (let direction = 0; direction < 4; direction++) {
    const step = <usize>(stepOf(direction) << 5);
    const weights = messageWeightsOffset(rows, direction);
    for (let part: usize = 0; part < 64; part += 16) {
      const region = <usize>(cell << 5) + (part & 16);
      const inner = innerOf(step, part);
      addTo(GRADIENTS + weights + part, f32x4.mul(messagesAround(MESSAGES + region, inner, step), gradient));
      const share = f32x4.mul(v128.load(weights + part, ROWS), gradient);
      addTo(MESSAGES_GRADIENT + region - inner, share);
      addTo(MESSAGES_GRADIENT + region + inner, share);
      addTo(MESSAGES_GRADIENT + region - inner - step, share);
      addTo(MESSAGES_GRADIENT + region + inner + step, share);
    }
  }
}

/** The probability of `target` among the moves of a list, or 0 if it is not one of them. Call `valueForward` first. */
export function policyForward(list: usize, end: usize, target: i32): f32 {
  denseForward(GATE_UNITS, GATES, HIDDEN_UNITS, HIDDEN, stack + GATE_WEIGHTS, false);
  memory.fill(MESSAGES, 0, CELLS * 32);
  for (let at = CANDIDATES; at < candidatesEnd; at += 4) {
    const cell = load<usize>(at);
    embeddingForward(
      MESSAGES + (cell << 5),
      MESSAGE_MASKS + (cell << 6),
      rowsFor(<i32>cell, turn),
      VALUE_CHANNELS + MESSAGE,
      BLOCK,
    );
  }
  let maxLogit = -f32.MAX_VALUE;
  for (let at = list, saved = ACTIVATIONS; at < end; at += 4, saved += ACTIVATION_BYTES) {
    const logit = logitOf(load<i32>(at), saved);
    store<f32>(saved, logit, PROBABILITY);
    if (logit > maxLogit) bestPolicyCell = load<i32>(at);
    maxLogit = max(maxLogit, logit);
  }
  let sum: f32 = 0;
  for (let at = list, saved = ACTIVATIONS; at < end; at += 4, saved += ACTIVATION_BYTES) {
    store<f32>(saved, Mathf.exp(max(load<f32>(saved, PROBABILITY) - maxLogit, -30)), PROBABILITY);
    sum += load<f32>(saved, PROBABILITY);
  }
  let found: f32 = 0;
  for (let at = list, saved = ACTIVATIONS; at < end; at += 4, saved += ACTIVATION_BYTES) {
    store<f32>(saved, load<f32>(saved, PROBABILITY) / sum, PROBABILITY);
    if (load<i32>(at) === target) found = load<f32>(saved, PROBABILITY);
  }
  return found;
}

/** The gradient of the cross-entropy, times `weight`. */
export function policyBackward(list: usize, end: usize, target: i32, weight: f32): void {
  memory.fill(GATES_GRADIENT, 0, GATES * 4);
  memory.fill(MESSAGES_GRADIENT, 0, CELLS * 32);
  // Negligible moves are skipped, so the target's gradient is minus the sum of the rest: the gradients must sum to
  // zero.
  let othersProbability: f32 = 0;
  let targetSaved = ACTIVATIONS;
  for (let at = list, saved = ACTIVATIONS; at < end; at += 4, saved += ACTIVATION_BYTES) {
    const probability = load<f32>(saved, PROBABILITY);
    if (load<i32>(at) === target) targetSaved = saved;
    else if (probability > NEGLIGIBLE) {
      moveBackward(load<i32>(at), saved, probability * weight);
      othersProbability += probability;
    }
  }
  moveBackward(target, targetSaved, -othersProbability * weight);
  for (let at = CANDIDATES; at < candidatesEnd; at += 4) {
    const cell = load<usize>(at);
    const rows = rowsFor(<i32>cell, turn);
    embeddingBackward(
      MESSAGES_GRADIENT + (cell << 5),
      MESSAGE_MASKS + (cell << 6),
      rows,
      VALUE_CHANNELS + MESSAGE,
      BLOCK,
    );
  }
  denseBackward(GATES_GRADIENT, GATES, HIDDEN_UNITS, HIDDEN, stack + GATE_WEIGHTS, HIDDEN_GRADIENT);
}
