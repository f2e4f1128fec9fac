// The weights: as the host wrote them, and laid out again so that what one point needs lies together.

import {
  CHANNELS,
  FILE_BYTES,
  FORMAT_VERSION,
  HEED,
  POLICY_CHANNELS,
  rowForO,
  TABLE,
  TABLE_ROWS,
  VALUE_CHANNELS,
} from './layout';

export const FILE = memory.data(FILE_BYTES, 16);

/** Each row holds X's channels, then O's. */
export const VALUE_ROW_BYTES = 2 * VALUE_CHANNELS;
export const POLICY_ROW_BYTES = 2 * POLICY_CHANNELS;
// AssemblyScript aligns to 16 bytes at most, and a row should not straddle two cache lines.
const SPACE = memory.data(TABLE_ROWS * (VALUE_ROW_BYTES + POLICY_ROW_BYTES) + 64, 16);
export const VALUE_ROWS = (SPACE + 63) & ~63;
export const POLICY_ROWS = VALUE_ROWS + <usize>(TABLE_ROWS * VALUE_ROW_BYTES);

/** The scalar build adds bytes eight at a time in one integer, and so needs them positive. */
const OFFSET = ASC_FEATURE_SIMD ? 0 : 64;

function unpackRow(row: i32, side: i32): void {
  const from = FILE + <usize>(TABLE + (side === 0 ? row : rowForO(row)));
  const value = VALUE_ROWS + <usize>(row * VALUE_ROW_BYTES + side * VALUE_CHANNELS);
  const policy = POLICY_ROWS + <usize>(row * POLICY_ROW_BYTES + side * POLICY_CHANNELS - VALUE_CHANNELS);
  for (let channel = 0; channel < CHANNELS; channel++) {
    const weight = <i32>load<i8>(from + <usize>(channel * TABLE_ROWS)) + (channel < VALUE_CHANNELS + HEED ? OFFSET : 0);
    store<i8>((channel < VALUE_CHANNELS ? value : policy) + <usize>channel, weight);
  }
}

/** Takes in what was written at `FILE`. False if it is of another format. */
export function unpackWeights(): bool {
  if (load<i32>(FILE) !== FORMAT_VERSION) return false;
  for (let row = 0; row < TABLE_ROWS; row++) for (let side = 0; side < 2; side++) unpackRow(row, side);
  return true;
}
