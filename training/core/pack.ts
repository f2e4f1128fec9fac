// Quantises the floating-point model into the engine's file of integers, and loads it back.

import {
  BLOCK,
  CHANNELS,
  EMBEDDING_ROWS,
  EMBEDDINGS,
  FILE_BYTES,
  FORMAT_VERSION,
  GATE_LAYER,
  GATES,
  HIDDEN,
  HIDDEN_LAYER,
  INPUTS,
  MESSAGE_WEIGHTS,
  STACK_BYTES,
  STACKS,
  VALUE_CHANNELS,
  VALUE_LAYER,
  weightIn,
} from '../../src/engine/core/network-layout';
import { patternIn, VIEWS } from '../../src/engine/core/views';
import {
  composeRows,
  DENSE_UNIT,
  GATE_WEIGHTS,
  HIDDEN_WEIGHTS,
  patternRowOf,
  ROW_BYTES,
  ROW_UNIT,
  ROWS,
  STACK_WEIGHTS_BYTES,
  VALUE_WEIGHTS,
  viewRowOf,
  WEIGHTS,
  zeroWeights,
} from './model';

export const PACKED = memory.data(FILE_BYTES, 16);

function packedChannel(channel: i32): i32 {
  const interleaved = (channel & ~15) + ((channel & 7) << 1) + ((channel >> 3) & 1);
  return channel < VALUE_CHANNELS + MESSAGE_WEIGHTS ? interleaved : channel;
}

function packedWeight(row: i32, channel: i32): f32 {
  return <f32>weightIn(PACKED, packedChannel(channel), row) / ROW_UNIT;
}

function composedWeight(row: i32, channel: i32): i32 {
  return <i32>(load<f32>(ROWS + <usize>(row * ROW_BYTES + channel * 4)) * ROW_UNIT);
}

function convertLayer(packed: i32, layer: i32, inputs: i32, outputs: i32, isPacking: bool): void {
  for (let input = 0; input <= inputs; input++) {
    for (let output = 0; output < outputs; output++) {
      const unit = output % BLOCK;
      const inBlock = input === inputs ? unit : BLOCK + (input & ~1) * BLOCK + 2 * unit + (input & 1);
      const integer = PACKED + <usize>(packed + ((output - unit) * (inputs + 1) + inBlock) * 2);
      const float = WEIGHTS + <usize>(layer + (input * outputs + output) * 4);
      if (isPacking) store<i16>(integer, <i32>nearest(load<f32>(float) * DENSE_UNIT));
      else store<f32>(float, <f32>load<i16>(integer) / DENSE_UNIT);
    }
  }
}

function convertLayers(isPacking: bool): void {
  for (let stack = 0; stack < STACKS; stack++) {
    const packed = stack * STACK_BYTES;
    const floats = stack * STACK_WEIGHTS_BYTES;
    convertLayer(packed + HIDDEN_LAYER, floats + HIDDEN_WEIGHTS, INPUTS, HIDDEN, isPacking);
    convertLayer(packed + VALUE_LAYER, floats + VALUE_WEIGHTS, HIDDEN, BLOCK, isPacking);
    convertLayer(packed + GATE_LAYER, floats + GATE_WEIGHTS, HIDDEN, GATES, isPacking);
  }
}

export function pack(): void {
  store<i32>(PACKED, FORMAT_VERSION);
  convertLayers(true);
  for (let row = 0; row < EMBEDDING_ROWS; row++) {
    for (let channel = 0; channel < CHANNELS; channel++) {
      const weight = composedWeight(row, channel) - (row < VIEWS ? 0 : composedWeight(row - VIEWS, channel));
      store<i8>(PACKED + <usize>(EMBEDDINGS + packedChannel(channel) * EMBEDDING_ROWS + row), weight);
    }
  }
}

/**
 * Factorises one channel's rows: the mean of the views with the same patterns, each view's mean above that, and the
 * rest.
 */
function unpackChannel(channel: i32): void {
  const weights = WEIGHTS + <usize>(channel * 4);
  for (let view = 0; view < VIEWS; view++) {
    store<f32>(weights + viewRowOf(view), (packedWeight(view, channel) + packedWeight(view + VIEWS, channel)) / 2);
  }
  for (let row = 0; row < EMBEDDING_ROWS; row++) {
    const whole = packedWeight(row, channel);
    store<f32>(weights + <usize>(row * ROW_BYTES), whole - load<f32>(weights + viewRowOf(row)));
  }
  for (let view = 0; view < VIEWS; view++) {
    const patternRow = weights + patternRowOf(view);
    store<f32>(
      patternRow,
      load<f32>(patternRow) + load<f32>(weights + viewRowOf(view)) / <f32>load<i32>(groupSizeOf(view)),
    );
  }
  for (let view = 0; view < VIEWS; view++) {
    store<f32>(
      weights + viewRowOf(view),
      load<f32>(weights + viewRowOf(view)) - load<f32>(weights + patternRowOf(view)),
    );
  }
}

const GROUP_SIZES = memory.data(256 * 4, 4);

function groupSizeOf(view: i32): usize {
  return GROUP_SIZES + <usize>((patternIn(view, 0) * 16 + patternIn(view, 1)) << 2);
}

/** Loads the network at `PACKED` into the model. Returns false if it is of another format version. */
export function unpack(): bool {
  if (load<i32>(PACKED) !== FORMAT_VERSION) return false;
  zeroWeights();
  convertLayers(false);
  memory.fill(GROUP_SIZES, 0, 256 * 4);
  for (let view = 0; view < VIEWS; view++) store<i32>(groupSizeOf(view), load<i32>(groupSizeOf(view)) + 1);
  for (let channel = 0; channel < CHANNELS; channel++) unpackChannel(channel);
  composeRows();
  return true;
}
