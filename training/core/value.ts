// The pool, the hidden layer and the value head, forwards and backwards.

import { contentOf, turn } from '../../src/engine/core/board';
import { cellAt, MAX_POINTS, size } from '../../src/engine/core/grid';
import { BLOCK, HIDDEN, POOLED, VALUE_CHANNELS } from '../../src/engine/core/network/layout';
import { activate, blameDense, blameRows, dense, maskBlame, scale } from './layers';
import { DENSE_UNIT, HIDDEN_WEIGHTS, ROW_UNIT, VALUE_WEIGHTS } from './model';
import { rowsFor, seesMark } from './sides';

/** The engine reads the pool's integers as a dense layer's. */
const POOL_SCALE = ROW_UNIT / DENSE_UNIT;
const HALF_POOL: usize = POOLED * 2;

/** For each point that sees a mark, as the mover and then as the waiter: its rows, and which channels were live. */
const TRACE_BYTES: usize = 16 + VALUE_CHANNELS * 4;
const TRACES = memory.data(2 * MAX_POINTS * <i32>TRACE_BYTES, 16);
let tracesEnd = TRACES;

const POOL = memory.data(POOLED * 4, 16);
const POOL_BLAME = memory.data(POOLED * 4, 16);
export const UNITS = memory.data(HIDDEN * 4, 16);
export const UNITS_BLAME = memory.data(HIDDEN * 4, 16);
const VOTES = memory.data(BLOCK * 4, 16);
const VOTES_BLAME = memory.data(BLOCK * 4, 16);

function signOf(vote: i32): f32 {
  return vote < BLOCK / 2 ? 1 : -1;
}

/** The logit of the mover's winning. */
export function valueForward(): f32 {
  memory.fill(POOL, 0, POOLED * 4);
  tracesEnd = TRACES;
  for (let row = 0; row < size; row++) {
    for (let cell = cellAt(0, row); cell < cellAt(size, row); cell++) {
      if (contentOf(cell) !== 0 || !seesMark(cell)) continue;
      for (let half = 0; half < 2; half++, tracesEnd += TRACE_BYTES) {
        store<u64>(tracesEnd, rowsFor(cell, turn ^ half));
        activate(POOL + <usize>half * HALF_POOL, tracesEnd + 16, load<u64>(tracesEnd), 0, VALUE_CHANNELS);
      }
    }
  }
  scale(POOL, POOLED, POOL_SCALE);
  dense(UNITS, HIDDEN, POOL, POOLED, HIDDEN_WEIGHTS, true);
  dense(VOTES, BLOCK, UNITS, HIDDEN, VALUE_WEIGHTS, true);
  memory.fill(UNITS_BLAME, 0, HIDDEN * 4);
  let logit: f32 = 0;
  for (let vote = 0; vote < BLOCK; vote++) logit += signOf(vote) * load<f32>(<usize>(vote << 2), VOTES);
  return logit;
}

/** `blame` is the loss's gradient by the logit. The policy has already added its own to `UNITS_BLAME`. */
export function valueBackward(blame: f32): void {
  for (let vote = 0; vote < BLOCK; vote++) store<f32>(<usize>(vote << 2), signOf(vote) * blame, VOTES_BLAME);
  maskBlame(VOTES_BLAME, VOTES, BLOCK);
  blameDense(VOTES_BLAME, BLOCK, UNITS, HIDDEN, VALUE_WEIGHTS, UNITS_BLAME);
  maskBlame(UNITS_BLAME, UNITS, HIDDEN);
  memory.fill(POOL_BLAME, 0, POOLED * 4);
  blameDense(UNITS_BLAME, HIDDEN, POOL, POOLED, HIDDEN_WEIGHTS, POOL_BLAME);
  scale(POOL_BLAME, POOLED, POOL_SCALE);
  for (let trace = TRACES, half: usize = 0; trace < tracesEnd; trace += TRACE_BYTES, half ^= HALF_POOL) {
    blameRows(POOL_BLAME + half, trace + 16, load<u64>(trace), 0, VALUE_CHANNELS);
  }
}
