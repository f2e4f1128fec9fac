// The network's shape, and where its weights lie. The trainer shares these numbers.
//
// A point sums four rows of bytes, one for its view in each direction, and clips each channel to 0–127. Channels are
// then added two by two into features. In a row 64 stands for 1; in a dense layer 1024 does.

import { swapSides, VIEWS } from '../views';

/** A row for each view, straight and diagonal. */
export const TABLE_ROWS = 2 * VIEWS;
/** No two rows can overflow a byte, so a saturating sum of two pairs is the same in any order. */
export const ROW_LIMIT = 63;

/** For each side. The value head reads their features summed over the board. */
export const VALUE_CHANNELS = 32;
/** Two sides, and two channels to a feature. */
export const POOLED = (2 * VALUE_CHANNELS) / 2;

// The policy's part of a row: what a point offers itself, what it offers to the points in line with it, and how much
// the offers of the two nearer and of the two farther points each way count along this view.
export const OWN = 0;
export const OFFER = 32;
export const HEED = 48;
export const POLICY_CHANNELS = 64;
export const CHANNELS = VALUE_CHANNELS + POLICY_CHANNELS;

/** The layer that both heads read. */
export const HIDDEN = 32;
/** Dense layers come in blocks of 16 outputs: their biases, then for each two inputs their two weights each. */
export const BLOCK = 16;

export const FORMAT_VERSION = 1;
// The file: the version in 32 bits; the three dense layers in 16 bits; each channel's rows in 8 bits.
export const HIDDEN_LAYER = 4;
export const VALUE_LAYER = HIDDEN_LAYER + (POOLED + 1) * HIDDEN * 2;
export const GATE_LAYER = VALUE_LAYER + (HIDDEN + 1) * BLOCK * 2;
export const TABLE = GATE_LAYER + (HIDDEN + 1) * BLOCK * 2;
export const FILE_BYTES = TABLE + CHANNELS * TABLE_ROWS;

/** The row that O reads where X reads `row`. */
export function rowForO(row: i32): i32 {
  return row < VIEWS ? swapSides(row) : swapSides(row - VIEWS) + VIEWS;
}
