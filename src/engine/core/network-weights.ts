// The weights: the file as the host wrote it, and its embeddings rearranged so that each row is contiguous.

import {
  CHANNELS,
  EMBEDDING_ROWS,
  EMBEDDINGS,
  FILE_BYTES,
  FORMAT_VERSION,
  MESSAGE_WEIGHTS,
  POLICY_CHANNELS,
  rowForO,
  VALUE_CHANNELS,
} from './network-layout';

export const FILE = memory.data(FILE_BYTES, 16);

/** Each row holds X's channels, then O's. */
export const VALUE_ROW_BYTES = 2 * VALUE_CHANNELS;
export const POLICY_ROW_BYTES = 2 * POLICY_CHANNELS;
// AssemblyScript aligns to 16 bytes at most, and a row should not straddle two cache lines.
const SPACE = memory.data(EMBEDDING_ROWS * (VALUE_ROW_BYTES + POLICY_ROW_BYTES) + 64, 16);
export const VALUE_ROWS = (SPACE + 63) & ~63;
export const POLICY_ROWS = VALUE_ROWS + <usize>(EMBEDDING_ROWS * VALUE_ROW_BYTES);

/** The scalar build adds bytes eight at a time in one integer, and so needs them positive. */
const OFFSET = ASC_FEATURE_SIMD ? 0 : 64;

function unpackRow(row: i32, side: i32): void {
  const from = FILE + <usize>(EMBEDDINGS + (side === 0 ? row : rowForO(row)));
  const value = VALUE_ROWS + <usize>(row * VALUE_ROW_BYTES + side * VALUE_CHANNELS);
  const policy = POLICY_ROWS + <usize>(row * POLICY_ROW_BYTES + side * POLICY_CHANNELS - VALUE_CHANNELS);
  for (let channel = 0; channel < CHANNELS; channel++) {
    const weight =
      <i32>load<i8>(from + <usize>(channel * EMBEDDING_ROWS)) +
      (channel < VALUE_CHANNELS + MESSAGE_WEIGHTS ? OFFSET : 0);
    store<i8>((channel < VALUE_CHANNELS ? value : policy) + <usize>channel, weight);
  }
}

/** Unpacks the file at `FILE`. Returns false if it is of another format version. */
export function unpackWeights(): bool {
  if (load<i32>(FILE) !== FORMAT_VERSION) return false;
  for (let row = 0; row < EMBEDDING_ROWS; row++) for (let side = 0; side < 2; side++) unpackRow(row, side);
  return true;
}
