// The value head. The features of all empty points are summed into a pool, which follows the moves only when asked.

import { cellPlayed, changesEnd, contentOf, followed, height, markFollowed, positionKey, rowsAt, turn } from '../board';
import { cellOf, MAX_POINTS, size } from '../grid';
import { denseBlock, poolChanges, poolPoint } from './kernels';
import { BLOCK, HIDDEN, HIDDEN_LAYER, POOLED, VALUE_LAYER } from './layout';
import { FILE } from './weights';

/** A score of this much is odds of e to 1. */
const SCORE_SCALE = 200;
const LIMIT = 10000;

/** By height: X's features, then O's. */
const POOL_BYTES = POOLED * 2;
const POOLS = memory.data((MAX_POINTS + 1) * POOL_BYTES, 16);
const INPUTS = memory.data(POOL_BYTES, 16);
/** As the last evaluation left them. */
export const HIDDEN_UNITS = memory.data(HIDDEN * 2, 16);
const VOTES = memory.data(BLOCK * 2, 16);

let noise = 0;

/** Blurs every evaluation by up to this much either way. The blur follows the position's key, and so the seed. */
export function setNoise(amplitude: i32): void {
  noise = amplitude;
}

/** Follows `recompute`. Points that see no mark add nothing, so the pool means the same on every size of board. */
export function startPool(): void {
  memory.fill(POOLS, 0, POOL_BYTES);
  for (let point = 0; point < size * size; point++) {
    if (contentOf(cellOf(point)) === 0) poolPoint(POOLS, POOLS, rowsAt(cellOf(point)), 1);
  }
  markFollowed();
}

function currentPool(): usize {
  for (let at = followed + 1; at <= height; at++) {
    const pool = POOLS + <usize>(at * POOL_BYTES);
    poolPoint(pool, pool - POOL_BYTES, rowsAt(cellPlayed(at)), -1);
    poolChanges(pool, changesEnd(at - 1), changesEnd(at));
  }
  markFollowed();
  return POOLS + <usize>(height * POOL_BYTES);
}

export function evaluate(): i32 {
  const pool = currentPool();
  // The mover's half goes first.
  const swap = <usize>(turn * POOLED);
  for (let at: usize = 0; at < <usize>POOL_BYTES; at += 8) store<u64>(at, load<u64>(pool + (at ^ swap)), INPUTS);
  for (let unit = 0; unit < HIDDEN; unit += BLOCK) {
    const weights = FILE + <usize>(HIDDEN_LAYER + unit * (POOLED + 1) * 2);
    denseBlock(HIDDEN_UNITS + <usize>(unit << 1), INPUTS, POOLED, weights, 0);
  }
  denseBlock(VOTES, HIDDEN_UNITS, HIDDEN, FILE + <usize>VALUE_LAYER, 0);
  // Half of the last units vote for the mover, and half against.
  let logit = 0;
  for (let at = VOTES; at < VOTES + <usize>BLOCK; at += 2) logit += <i32>load<i16>(at) - <i32>load<i16>(at, BLOCK);
  const blur = (<i32>(<i16>(positionKey() >> 48)) * noise) >> 15;
  return max(-LIMIT, min(LIMIT, ((logit * SCORE_SCALE) >> 10) + blur));
}
