// The weights: the file as the host wrote it, and its embeddings rearranged so that each row is contiguous.

import {
  EMBEDDING_ROWS,
  FILE_BYTES,
  FOLLOW_UP,
  FOLLOW_UP_SHIFT,
  FORCING,
  FORCING_CHANNELS,
  FORMAT_VERSION,
  MESSAGE_WEIGHTS,
  POLICY_CHANNELS,
  rowForO,
  THRESHOLD,
  VALUE_CHANNELS,
  weightIn,
} from './network-layout';

export const FILE = memory.data(FILE_BYTES, 16);

// Each row holds X's channels, then O's.
export const VALUE_ROW_BYTES = 2 * VALUE_CHANNELS;
export const POLICY_ROW_BYTES = 2 * POLICY_CHANNELS;
/** For each side, the thresholds negated, and then the point's own channels. */
export const FORCING_ROW_BYTES = 4 * FORCING_CHANNELS;
/** These are shifted already. */
export const FOLLOW_UP_ROW_BYTES = 2 * FORCING_CHANNELS;
// AssemblyScript aligns to 16 bytes at most, and a row should not straddle two cache lines.
const SPACE = memory.data(
  EMBEDDING_ROWS * (VALUE_ROW_BYTES + POLICY_ROW_BYTES + FORCING_ROW_BYTES + FOLLOW_UP_ROW_BYTES) + 64,
  16,
);
export const VALUE_ROWS = (SPACE + 63) & ~63;
export const POLICY_ROWS = VALUE_ROWS + <usize>(EMBEDDING_ROWS * VALUE_ROW_BYTES);
export const FORCING_ROWS = POLICY_ROWS + <usize>(EMBEDDING_ROWS * POLICY_ROW_BYTES);
export const FOLLOW_UP_ROWS = FORCING_ROWS + <usize>(EMBEDDING_ROWS * FORCING_ROW_BYTES);

/** The scalar build adds bytes eight at a time in one integer, and so needs them positive. */
const OFFSET = ASC_FEATURE_SIMD ? 0 : 64;

function unpackRow(row: i32, side: i32): void {
  const from = side === 0 ? row : rowForO(row);
  const value = VALUE_ROWS + <usize>(row * VALUE_ROW_BYTES + side * VALUE_CHANNELS);
  for (let at = 0; at < VALUE_CHANNELS; at++) store<i8>(value + <usize>at, weightIn(FILE, at, from) + OFFSET);
  const policy = POLICY_ROWS + <usize>(row * POLICY_ROW_BYTES + side * POLICY_CHANNELS);
  for (let at = 0; at < POLICY_CHANNELS; at++)
    store<i8>(policy + <usize>at, weightIn(FILE, VALUE_CHANNELS + at, from) + (at < MESSAGE_WEIGHTS ? OFFSET : 0));
  const followUp = FOLLOW_UP_ROWS + <usize>(row * FOLLOW_UP_ROW_BYTES + side * FORCING_CHANNELS);
  const forcing = FORCING_ROWS + <usize>(row * FORCING_ROW_BYTES + side * 2 * FORCING_CHANNELS);
  for (let at = 0; at < FORCING_CHANNELS; at++) {
    store<i8>(followUp + <usize>at, (weightIn(FILE, FOLLOW_UP + at, from) + OFFSET) >> FOLLOW_UP_SHIFT);
    store<i8>(forcing + <usize>at, -weightIn(FILE, THRESHOLD + at, from));
    store<i8>(forcing + <usize>at, weightIn(FILE, FORCING + at, from) + OFFSET, FORCING_CHANNELS);
  }
}

/** Unpacks the file at `FILE`. Returns false if it is of another format version. */
export function unpackWeights(): bool {
  if (load<i32>(FILE) !== FORMAT_VERSION) return false;
  for (let row = 0; row < EMBEDDING_ROWS; row++) for (let side = 0; side < 2; side++) unpackRow(row, side);
  return true;
}
