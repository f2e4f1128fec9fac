// The forcing layer, in which points meet. Each point where a side can make a three or a four takes in the follow-ups
// within three steps along its lines: what that side could make there next. The value head reads the sum and the
// maximum of the results, and the policy head each point's own.

import { rowsAt } from './board';
import { followUpAt } from './follow-ups';
import { MAX_POINTS } from './grid';
import { poolForcingPoint } from './network-kernels';
import { FORCING_CHANNELS, POOLED_SIZE } from './network-layout';
import { FORCING_ROWS } from './network-weights';
import { collect } from './scan';
import { Threat } from './shapes';

const LIST = memory.data(MAX_POINTS * 4, 4);

/** For each forcing point: its features, a byte each, and then its cell. */
export const FORCING_CELL = FORCING_CHANNELS;
export const FORCING_BYTES = 32;
/** The mover's forcing points, and then the other side's, in the last position that was evaluated. */
export const FORCING_POINTS = memory.data(2 * MAX_POINTS * FORCING_BYTES, 16);

/**
 * Lists the forcing points of `side` from `first` on, and returns the list's end. `pooled` receives the sums of their
 * features and then the maximums, in 16 bits each.
 */
export function runForcingLayer(side: i32, first: usize, pooled: usize): usize {
  for (let at: usize = 0; at < <usize>(POOLED_SIZE * 2); at += 8) store<u64>(pooled + at, 0);
  const embeddings = FORCING_ROWS + <usize>(side * 2 * FORCING_CHANNELS);
  let point = first;
  for (let at = LIST, end = collect(LIST, side, Threat.Three); at < end; at += 4, point += FORCING_BYTES) {
    const cell = load<i32>(at);
    store<i32>(point, cell, FORCING_CELL);
    poolForcingPoint(point, pooled, followUpAt(cell, side), embeddings, rowsAt(cell));
  }
  return point;
}
