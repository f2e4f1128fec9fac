// The network's dimensions, and the layout of its file. The trainer shares these numbers.
//
// Each view has an embedding: a row of bytes. A point sums four rows, one for its view in each direction, and clips
// each channel to 0–127. Channels are then added in pairs to give features. The values are fixed-point: 1 is 64 in a
// row, and 1024 in a dense layer.

import { swapSides, VIEWS } from './views';

/** A row for each view, straight and diagonal. */
export const EMBEDDING_ROWS = 2 * VIEWS;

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

// The forcing layer's channels in a row, which are not added in pairs: the follow-up that the point offers; the
// threshold, 0 or less, that is added to the follow-ups along this view; and a forcing point's own features.
export const FORCING_CHANNELS = 16;
export const FOLLOW_UP = VALUE_CHANNELS + POLICY_CHANNELS;
export const THRESHOLD = FOLLOW_UP + FORCING_CHANNELS;
export const FORCING = THRESHOLD + FORCING_CHANNELS;
export const CHANNELS = FORCING + FORCING_CHANNELS;
/** How many steps away a follow-up counts. It counts for a quarter, so that a line's sum fits in a byte. */
export const FOLLOW_UP_REACH = 3;
export const FOLLOW_UP_SHIFT = 2;
/** A maximum over points is multiplied by eight, to be of a size with the sums. */
export const MAXIMUM_SHIFT = 3;

/** The hidden layer reads the accumulator, and each side's sums and maximums of the forcing layer. */
export const POOLED_SIZE = 2 * FORCING_CHANNELS;
export const INPUTS = ACCUMULATOR_SIZE + 2 * POOLED_SIZE;
/** The width of the hidden layer, which both heads read. */
export const HIDDEN = 32;
/** Dense layers come in blocks of 16 outputs: their biases, then for each two inputs their two weights each. */
export const BLOCK = 16;
/** A block for the weights of a move's own features, and one for each side's forcing features on its point. */
export const GATES = 3 * BLOCK;

/** There is a stack of the three dense layers for each kind of position. */
export const STACKS = 3;

/** The mover faces a winning threat; or else can make a three or a four; or neither. */
export function stackFor(isThreatened: bool, canForce: bool): i32 {
  return isThreatened ? 1 : canForce ? 2 : 0;
}

export const FORMAT_VERSION = 2;
// The file: the version in 32 bits; the stacks in 16 bits; each channel's rows in 8 bits. A diagonal row is stored as
// its difference from the straight one, which compresses better. The layers' offsets are those of the first stack.
export const HIDDEN_LAYER = 4;
export const VALUE_LAYER = HIDDEN_LAYER + (INPUTS + 1) * HIDDEN * 2;
export const GATE_LAYER = VALUE_LAYER + (HIDDEN + 1) * BLOCK * 2;
export const STACK_BYTES = GATE_LAYER + (HIDDEN + 1) * GATES * 2 - HIDDEN_LAYER;
export const EMBEDDINGS = HIDDEN_LAYER + STACKS * STACK_BYTES;
export const FILE_BYTES = EMBEDDINGS + CHANNELS * EMBEDDING_ROWS;

/**
 * A weight lies within ±63. So no two rows can overflow a byte, and a saturating sum of two pairs is the same in any
 * order.
 */
export function weightIn(file: usize, channel: i32, row: i32): i32 {
  const at = file + <usize>(EMBEDDINGS + channel * EMBEDDING_ROWS + row);
  return <i32>load<i8>(at) + (row < VIEWS ? 0 : <i32>load<i8>(at - <usize>VIEWS));
}

/** The row that O reads where X reads `row`. */
export function rowForO(row: i32): i32 {
  return row < VIEWS ? swapSides(row) : swapSides(row - VIEWS) + VIEWS;
}
