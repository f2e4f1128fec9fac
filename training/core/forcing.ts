// The forcing layer, forward and backward. `half` is 0 for the mover, and 1 for the other side.

import { contentOf, threatAt, turn } from '../../src/engine/core/board';
import { CELLS, MAX_POINTS, stepOf } from '../../src/engine/core/grid';
import {
  FOLLOW_UP,
  FOLLOW_UP_REACH,
  FOLLOW_UP_SHIFT,
  FORCING,
  FORCING_CHANNELS,
  MAXIMUM_SHIFT,
  THRESHOLD,
} from '../../src/engine/core/network-layout';
import { collect } from '../../src/engine/core/scan';
import { Threat } from '../../src/engine/core/shapes';
import { addTo, addToRows, clip, rowOffset, sumOfRows } from './layers';
import { GRADIENTS, ROW_UNIT, ROWS } from './model';
import { rowsFor } from './sides';

const BYTES: usize = FORCING_CHANNELS * 4;
const FOLLOW_UP_SCALE: f32 = 1 / <f32>(1 << FOLLOW_UP_SHIFT);
const MAXIMUM_SCALE = <f32>(1 << MAXIMUM_SHIFT);
/** Four times the engine's 31. */
const FOLLOW_UP_LIMIT: f32 = 124 / ROW_UNIT;

// By half and cell, a vector of each of these. A mask says which channels let a gradient through.
const OFFER: usize = 0;
const OFFER_GRADIENT = OFFER + BYTES;
const OFFER_MASK = OFFER_GRADIENT + BYTES;
export const FEATURES = OFFER_MASK + BYTES;
export const FEATURES_GRADIENT = FEATURES + BYTES;
const FEATURES_MASK = FEATURES_GRADIENT + BYTES;
const LINES_MASK = FEATURES_MASK + BYTES;
/** One for each direction. */
const THRESHOLD_MASKS = LINES_MASK + BYTES;
const ACTIVATION_BYTES = THRESHOLD_MASKS + 4 * BYTES;
const ACTIVATIONS = memory.data(2 * CELLS * <i32>ACTIVATION_BYTES, 16);

const SENDERS = memory.data(MAX_POINTS * 4, 4);
const NEIGHBOURS = memory.data(2 * FOLLOW_UP_REACH * 4, 4);
const LINES = memory.data(<i32>BYTES, 16);

export function activationsAt(half: i32, cell: i32): usize {
  return ACTIVATIONS + <usize>(half * CELLS + cell) * ACTIVATION_BYTES;
}

export function isForcing(half: i32, cell: i32): bool {
  return threatAt(cell, turn ^ half) >= Threat.Three;
}

/** Fills `NEIGHBOURS` with the activations of the points whose follow-ups reach `cell`, and returns the list's end. */
function listNeighbours(half: i32, cell: i32, direction: i32): usize {
  const side = turn ^ half;
  let end = NEIGHBOURS;
  for (let sign = -1; sign <= 1; sign += 2) {
    for (let distance = 1; distance <= FOLLOW_UP_REACH; distance++) {
      const near = cell + sign * distance * stepOf(direction);
      if (contentOf(near) === (side ^ 1) + 1) break;
      if (threatAt(near, side) < Threat.Potential) continue;
      store<usize>(end, activationsAt(half, near));
      end += 4;
    }
  }
  return end;
}

function pointForward(half: i32, cell: i32, pooled: usize): void {
  const saved = activationsAt(half, cell);
  const rows = rowsFor(cell, turn ^ half);
  memory.fill(LINES, 0, BYTES);
  for (let direction = 0; direction < 4; direction++) {
    const end = listNeighbours(half, cell, direction);
    for (let at: usize = 0; at < BYTES; at += 16) {
      let sum = v128.load(rowOffset(rows, direction) + <usize>(THRESHOLD * 4) + at, ROWS);
      for (let near = NEIGHBOURS; near < end; near += 4)
        sum = f32x4.add(sum, v128.load(load<usize>(near) + OFFER + at));
      const passes = f32x4.gt(sum, f32x4.splat(0));
      v128.store(saved + THRESHOLD_MASKS + <usize>direction * BYTES + at, passes);
      addTo(LINES + at, v128.and(sum, passes));
    }
  }
  for (let at: usize = 0; at < BYTES; at += 16) {
    const lines = clip(v128.load(LINES + at), saved + LINES_MASK + at);
    const features = clip(f32x4.add(lines, sumOfRows(rows, FORCING, at)), saved + FEATURES_MASK + at);
    v128.store(saved + FEATURES + at, features);
    v128.store(saved + FEATURES_GRADIENT + at, f32x4.splat(0));
    addTo(pooled + at, features);
    v128.store(
      pooled + BYTES + at,
      f32x4.pmax(v128.load(pooled + BYTES + at), f32x4.mul(features, f32x4.splat(MAXIMUM_SCALE))),
    );
  }
}

/** Pools the forcing points' features into `pooled`, which starts as zeros: their sums, and then their maximums. */
export function forcingForward(half: i32, pooled: usize): void {
  const end = collect(SENDERS, turn ^ half, Threat.Potential);
  for (let sender = SENDERS; sender < end; sender += 4) {
    const saved = activationsAt(half, load<i32>(sender));
    const rows = rowsFor(load<i32>(sender), turn ^ half);
    for (let at: usize = 0; at < BYTES; at += 16) {
      const offer = f32x4.pmin(
        clip(sumOfRows(rows, FOLLOW_UP, at), saved + OFFER_MASK + at),
        f32x4.splat(FOLLOW_UP_LIMIT),
      );
      v128.store(saved + OFFER + at, f32x4.mul(offer, f32x4.splat(FOLLOW_UP_SCALE)));
      v128.store(saved + OFFER_GRADIENT + at, f32x4.splat(0));
    }
  }
  for (let sender = SENDERS; sender < end; sender += 4)
    if (isForcing(half, load<i32>(sender))) pointForward(half, load<i32>(sender), pooled);
}

function pointBackward(half: i32, cell: i32, pooled: usize, pooledGradient: usize): void {
  const saved = activationsAt(half, cell);
  const rows = rowsFor(cell, turn ^ half);
  for (let at: usize = 0; at < BYTES; at += 16) {
    const scaled = f32x4.mul(v128.load(saved + FEATURES + at), f32x4.splat(MAXIMUM_SCALE));
    const isMaximum = f32x4.eq(scaled, v128.load(pooled + BYTES + at));
    const byMaximum = v128.and(
      f32x4.mul(v128.load(pooledGradient + BYTES + at), f32x4.splat(MAXIMUM_SCALE)),
      isMaximum,
    );
    // Of points that tie for the maximum, only the first takes its gradient.
    v128.store(pooledGradient + BYTES + at, v128.andnot(v128.load(pooledGradient + BYTES + at), isMaximum));
    const sum = f32x4.add(
      f32x4.add(v128.load(saved + FEATURES_GRADIENT + at), v128.load(pooledGradient + at)),
      byMaximum,
    );
    const gradient = v128.and(sum, v128.load(saved + FEATURES_MASK + at));
    addToRows(rows, FORCING, at, gradient);
    v128.store(LINES + at, v128.and(gradient, v128.load(saved + LINES_MASK + at)));
  }
  for (let direction = 0; direction < 4; direction++) {
    const end = listNeighbours(half, cell, direction);
    for (let at: usize = 0; at < BYTES; at += 16) {
      const gradient = v128.and(
        v128.load(LINES + at),
        v128.load(saved + THRESHOLD_MASKS + <usize>direction * BYTES + at),
      );
      addTo(GRADIENTS + rowOffset(rows, direction) + <usize>(THRESHOLD * 4) + at, gradient);
      for (let near = NEIGHBOURS; near < end; near += 4) addTo(load<usize>(near) + OFFER_GRADIENT + at, gradient);
    }
  }
}

/** The policy has already added its own to each point's `FEATURES_GRADIENT`. */
export function forcingBackward(half: i32, pooled: usize, pooledGradient: usize): void {
  const end = collect(SENDERS, turn ^ half, Threat.Potential);
  for (let sender = SENDERS; sender < end; sender += 4)
    if (isForcing(half, load<i32>(sender))) pointBackward(half, load<i32>(sender), pooled, pooledGradient);
  for (let sender = SENDERS; sender < end; sender += 4) {
    const saved = activationsAt(half, load<i32>(sender));
    const rows = rowsFor(load<i32>(sender), turn ^ half);
    for (let at: usize = 0; at < BYTES; at += 16) {
      const gradient = f32x4.mul(v128.load(saved + OFFER_GRADIENT + at), f32x4.splat(FOLLOW_UP_SCALE));
      addToRows(rows, FOLLOW_UP, at, v128.and(gradient, v128.load(saved + OFFER_MASK + at)));
    }
  }
}
