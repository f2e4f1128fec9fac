// Quantises the floating-point model into the engine's file of integers, and loads it back.

import {
  ACCUMULATOR_SIZE,
  BLOCK,
  CHANNELS,
  EMBEDDING_ROWS,
  EMBEDDINGS,
  FILE_BYTES,
  FORMAT_VERSION,
  GATE_LAYER,
  HIDDEN,
  HIDDEN_LAYER,
  MESSAGE_WEIGHTS,
  VALUE_CHANNELS,
  VALUE_LAYER,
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
  VALUE_WEIGHTS,
  viewRowOf,
  WEIGHTS,
  zeroWeights,
} from './model';

export const PACKED = memory.data(FILE_BYTES, 16);

function packedRow(row: i32, channel: i32): usize {
  const interleaved = (channel & ~15) + ((channel & 7) << 1) + ((channel >> 3) & 1);
  return (
    PACKED +
    <usize>(EMBEDDINGS + (channel < VALUE_CHANNELS + MESSAGE_WEIGHTS ? interleaved : channel) * EMBEDDING_ROWS + row)
  );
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
  convertLayer(HIDDEN_LAYER, HIDDEN_WEIGHTS, ACCUMULATOR_SIZE, HIDDEN, isPacking);
  convertLayer(VALUE_LAYER, VALUE_WEIGHTS, HIDDEN, BLOCK, isPacking);
  convertLayer(GATE_LAYER, GATE_WEIGHTS, HIDDEN, BLOCK, isPacking);
}

export function pack(): void {
  store<i32>(PACKED, FORMAT_VERSION);
  convertLayers(true);
  for (let row = 0; row < EMBEDDING_ROWS; row++) {
    for (let channel = 0; channel < CHANNELS; channel++) {
      store<i8>(packedRow(row, channel), <i32>(load<f32>(ROWS + <usize>(row * ROW_BYTES + channel * 4)) * ROW_UNIT));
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
    const both = <f32>(<i32>load<i8>(packedRow(view, channel)) + <i32>load<i8>(packedRow(view + VIEWS, channel)));
    store<f32>(weights + viewRowOf(view), both / (2 * ROW_UNIT));
  }
  for (let row = 0; row < EMBEDDING_ROWS; row++) {
    const whole = <f32>load<i8>(packedRow(row, channel)) / ROW_UNIT;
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
