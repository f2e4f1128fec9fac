// Finds cells by their threat, two rows at a time.

import { THREATS } from './board';
import { CELLS, cellAt, NO_CELL, STRIDE, size } from './grid';
import { Threat } from './shapes';

/** One bit for each of eight bytes that is `minimum` or more. Threats stay below 128, so no sum carries over. */
function eightAtLeast(address: usize, minimum: Threat): i32 {
  const high = (load<u64>(address) + <u64>(128 - minimum) * 0x0101010101010101) & 0x8080808080808080;
  return <i32>((high * 0x0002040810204081) >> 56);
}

// @inline
/** One bit for each column of the row that starts at cell `first` where `side` can make `minimum` or more. */
function rowMask(first: i32, side: i32, minimum: Threat): i32 {
  const address = THREATS + <usize>(side * CELLS + first);
  const mask = ASC_FEATURE_SIMD
    ? i8x16.bitmask(i8x16.gt_s(v128.load(address), i8x16.splat(<i8>(minimum - 1))))
    : eightAtLeast(address, minimum) | (eightAtLeast(address + 8, minimum) << 8);
  return size > 16 ? mask | (eightAtLeast(address + 16, minimum) << 16) : mask;
}

// @inline
/** The same for two rows, so that a bit's place is its cell's distance from `first`. */
function maskOfRows(first: i32, side: i32, minimum: Threat): u64 {
  return <u64>rowMask(first, side, minimum) | ((<u64>rowMask(first + STRIDE, side, minimum)) << STRIDE);
}

/** Writes the cells where `side` can make `minimum` or more to `list`, 32 bits each, and returns the list's end. */
export function collect(list: usize, side: i32, minimum: Threat): usize {
  let end = list;
  for (let first = cellAt(0, 0), last = cellAt(0, size); first < last; first += 2 * STRIDE) {
    for (let mask = maskOfRows(first, side, minimum); mask !== 0; mask &= mask - 1) {
      store<i32>(end, first + <i32>ctz(mask));
      end += 4;
    }
  }
  return end;
}

/** As `collect`, for the cells where either side can. */
export function collectForBoth(list: usize, minimum: Threat): usize {
  let end = list;
  for (let first = cellAt(0, 0), last = cellAt(0, size); first < last; first += 2 * STRIDE) {
    for (let mask = maskOfRows(first, 0, minimum) | maskOfRows(first, 1, minimum); mask !== 0; mask &= mask - 1) {
      store<i32>(end, first + <i32>ctz(mask));
      end += 4;
    }
  }
  return end;
}

/** The first cell where `side` can make `minimum` or more. */
export function find(side: i32, minimum: Threat): i32 {
  for (let first = cellAt(0, 0), last = cellAt(0, size); first < last; first += 2 * STRIDE) {
    const mask = maskOfRows(first, side, minimum);
    if (mask !== 0) return first + <i32>ctz(mask);
  }
  return NO_CELL;
}
