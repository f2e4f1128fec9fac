// The network's dimensions, and the layout of its file. The trainer shares these numbers.
//
// Each view has an embedding: a row of bytes. A point sums four rows, one for its view in each direction, and clips
// each channel to 0–127. Channels are then added in pairs to give features. The values are fixed-point: 1 is 64 in a
// row, and 1024 in a dense layer.

import { swapSides, VIEWS } from './views';

/** A row for each view, straight and diagonal. */
export const EMBEDDING_ROWS = 2 * VIEWS;
/** No two rows can overflow a byte, so a saturating sum of two pairs is the same in any order. */
export const ROW_LIMIT = 63;

/** For each side. The value head reads their features summed over the board. */
export const VALUE_CHANNELS = 32;
/** Two sides, and two channels to a feature. */
export const ACCUMULATOR_SIZE = (2 * VALUE_CHANNELS) / 2;

// The policy's channels in a row: the point's own features; the message that it passes to points in line with it; and
// the weights for the messages that it receives along this view, from the two nearer and the two farther points each
// way.
export const OWN = 0;
export const MESSAGE = 32;
export const MESSAGE_WEIGHTS = 48;
export const POLICY_CHANNELS = 64;
export const CHANNELS = VALUE_CHANNELS + POLICY_CHANNELS;

/** The width of the hidden layer, which both heads read. */
export const HIDDEN = 32;
/** Dense layers come in blocks of 16 outputs: their biases, then for each two inputs their two weights each. */
export const BLOCK = 16;

export const FORMAT_VERSION = 1;
// The file: the version in 32 bits; the three dense layers in 16 bits; each channel's rows in 8 bits.
export const HIDDEN_LAYER = 4;
export const VALUE_LAYER = HIDDEN_LAYER + (ACCUMULATOR_SIZE + 1) * HIDDEN * 2;
export const GATE_LAYER = VALUE_LAYER + (HIDDEN + 1) * BLOCK * 2;
export const EMBEDDINGS = GATE_LAYER + (HIDDEN + 1) * BLOCK * 2;
export const FILE_BYTES = EMBEDDINGS + CHANNELS * EMBEDDING_ROWS;

/** The row that O reads where X reads `row`. */
export function rowForO(row: i32): i32 {
  return row < VIEWS ? swapSides(row) : swapSides(row - VIEWS) + VIEWS;
}
