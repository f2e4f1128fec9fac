// The value head. As in NNUE, an accumulator holds the features of all empty points, summed. It is updated lazily, from
// the board's undo log, when an evaluation is needed. The forcing layer is computed afresh.

import {
  accumulatorHeight,
  canMake,
  cellPlayed,
  changesEnd,
  contentOf,
  height,
  markAccumulatorCurrent,
  positionKey,
  rowsAt,
  threatAt,
  turn,
} from './board';
import { clearFollowUps, followUpAt, putBlock, rewindFollowUps, updateFollowUps } from './follow-ups';
import { cellOf, MAX_POINTS, size } from './grid';
import { FORCING_POINTS, runForcingLayer } from './network-forcing';
import { accumulatePoint, denseBlock, updateAccumulator, writeFollowUps } from './network-kernels';
import {
  ACCUMULATOR_SIZE,
  BLOCK,
  HIDDEN,
  HIDDEN_LAYER,
  INPUTS,
  POOLED_SIZE,
  STACK_BYTES,
  stackFor,
  VALUE_LAYER,
} from './network-layout';
import { FILE } from './network-weights';
import { Threat } from './shapes';

/** A score of this much is odds of e to 1. */
const SCORE_SCALE = 200;
const LIMIT = 10000;

/** By height: X's features, then O's. */
const ACCUMULATOR_BYTES = ACCUMULATOR_SIZE * 2;
const ACCUMULATORS = memory.data((MAX_POINTS + 1) * ACCUMULATOR_BYTES, 16);

const INPUT_UNITS = memory.data(INPUTS * 2, 16);
/** Where the mover's forcing points end in `FORCING_POINTS`, and where the other side's do. */
export let ownForcingEnd: usize = 0;
export let forcingEnd: usize = 0;
const HIDDEN_UNITS = memory.data(HIDDEN * 2, 16);
/** Where the offsets of the dense layers count from, in this position. */
export let stack: usize = 0;
/** The key of the position that all of these are for. */
let hiddenKey: u64 = 0;
const VALUE_UNITS = memory.data(BLOCK * 2, 16);

let evalNoise = 0;

/** Adds noise of up to ± `amplitude` to every evaluation. It is taken from the position's key, and so from the seed. */
export function setEvalNoise(amplitude: i32): void {
  evalNoise = amplitude;
}

/**
 * Computes the accumulator from scratch, after `recompute`. Points with no mark in view add nothing, so it means the
 * same on every size of board.
 */
export function refreshAccumulator(): void {
  hiddenKey = 0;
  memory.fill(ACCUMULATORS, 0, ACCUMULATOR_BYTES);
  clearFollowUps();
  for (let point = 0; point < size * size; point++) {
    const cell = cellOf(point);
    if (contentOf(cell) !== 0) putBlock(cell, contentOf(cell) - 1);
    else {
      accumulatePoint(ACCUMULATORS, ACCUMULATORS, rowsAt(cell), 1);
      writeFollowUps(followUpAt(cell, 0), rowsAt(cell), threatAt(cell, 0), threatAt(cell, 1));
    }
  }
  markAccumulatorCurrent();
}

/** Brings the accumulator and the follow-ups up to date. */
function currentAccumulator(): usize {
  rewindFollowUps(accumulatorHeight);
  for (let at = accumulatorHeight + 1; at <= height; at++) {
    updateFollowUps(at, cellPlayed(at), turn ^ ((height - at + 1) & 1), changesEnd(at - 1), changesEnd(at));
    const accumulator = ACCUMULATORS + <usize>(at * ACCUMULATOR_BYTES);
    accumulatePoint(accumulator, accumulator - ACCUMULATOR_BYTES, rowsAt(cellPlayed(at)), -1);
    updateAccumulator(accumulator, changesEnd(at - 1), changesEnd(at));
  }
  markAccumulatorCurrent();
  return ACCUMULATORS + <usize>(height * ACCUMULATOR_BYTES);
}

/** The address of the hidden layer's output, which both heads read. */
export function hiddenUnits(): usize {
  if (hiddenKey === positionKey()) return HIDDEN_UNITS;
  hiddenKey = positionKey();
  const accumulator = currentAccumulator();
  // The mover's half goes first.
  const swap = <usize>(turn * ACCUMULATOR_SIZE);
  for (let at: usize = 0; at < <usize>ACCUMULATOR_BYTES; at += 8)
    store<u64>(at, load<u64>(accumulator + (at ^ swap)), INPUT_UNITS);
  const pooled = INPUT_UNITS + <usize>ACCUMULATOR_BYTES;
  ownForcingEnd = runForcingLayer(turn, FORCING_POINTS, pooled);
  forcingEnd = runForcingLayer(turn ^ 1, ownForcingEnd, pooled + <usize>(POOLED_SIZE * 2));
  stack =
    FILE + <usize>(stackFor(canMake(turn ^ 1, Threat.FourAndThree), ownForcingEnd > FORCING_POINTS) * STACK_BYTES);
  for (let unit = 0; unit < HIDDEN; unit += BLOCK) {
    const weights = stack + <usize>(HIDDEN_LAYER + unit * (INPUTS + 1) * 2);
    denseBlock(HIDDEN_UNITS + <usize>(unit << 1), INPUT_UNITS, INPUTS, weights, 0);
  }
  return HIDDEN_UNITS;
}

export function evaluate(): i32 {
  const hidden = hiddenUnits();
  denseBlock(VALUE_UNITS, hidden, HIDDEN, stack + <usize>VALUE_LAYER, 0);
  // Half of the last layer's units add to the mover's logit, and half subtract from it.
  let logit = 0;
  for (let at = VALUE_UNITS; at < VALUE_UNITS + <usize>BLOCK; at += 2)
    logit += <i32>load<i16>(at) - <i32>load<i16>(at, BLOCK);
  const noise = (<i32>(<i16>(positionKey() >> 48)) * evalNoise) >> 15;
  return max(-LIMIT, min(LIMIT, ((logit * SCORE_SCALE) >> 10) + noise));
}
