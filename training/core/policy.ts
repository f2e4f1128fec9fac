// The policy head, forwards and backwards.

import { turn } from '../../src/engine/core/board';
import { LIVELY, livelyEnd } from '../../src/engine/core/candidates';
import { CELLS, MAX_POINTS, stepOf } from '../../src/engine/core/grid';
import { BLOCK, HEED, HIDDEN, OFFER, OWN, VALUE_CHANNELS } from '../../src/engine/core/network/layout';
import { activate, addTo, blameDense, blameRows, dense, rowOffset, total } from './layers';
import { GATE_WEIGHTS, GRADIENTS, ROWS } from './model';
import { rowsFor } from './sides';
import { UNITS, UNITS_BLAME } from './value';

/** What the engine's shift makes of the lines' sum. */
const LINE_SCALE: f32 = 0.5;
/** A move less likely than this has too small a gradient to be worth the time. */
const NEGLIGIBLE: f32 = 0.0005;

// By cell, eight floats each.
const OFFERS = memory.data(CELLS * 32, 16);
const OFFERS_BLAME = memory.data(CELLS * 32, 16);
const OFFER_MASKS = memory.data(CELLS * 64, 16);

const GATES = memory.data(BLOCK * 4, 16);
const GATES_BLAME = memory.data(BLOCK * 4, 16);
const OWN_BLAME = memory.data(BLOCK * 4, 16);

// For each move: its own features, their masks, and its logit, which becomes its chance.
const MASKS: usize = 64;
const CHANCE: usize = 192;
const TRACE_BYTES: usize = 208;
const TRACES = memory.data(MAX_POINTS * <i32>TRACE_BYTES, 16);

export let likeliest = 0;

// @inline
function heedOffset(rows: u64, direction: i32): usize {
  return rowOffset(rows, direction) + <usize>((VALUE_CHANNELS + HEED) << 2);
}

// @inline
/** In bytes among the offers: the nearer of the two points each way that the `part`-th four weights heed. */
function innerOf(step: usize, part: usize): usize {
  return part < 32 ? step : 3 * step;
}

// @inline
function offersAround(at: usize, inner: usize, step: usize): v128 {
  return f32x4.add(
    f32x4.add(v128.load(at - inner), v128.load(at + inner)),
    f32x4.add(v128.load(at - inner - step), v128.load(at + inner + step)),
  );
}

function logitOf(cell: i32, trace: usize): f32 {
  const rows = rowsFor(cell, turn);
  for (let at: usize = 0; at < MASKS; at += 16) v128.store(trace + at, f32x4.splat(0));
  activate(trace, trace + MASKS, rows, VALUE_CHANNELS + OWN, 2 * BLOCK);
  let own = f32x4.splat(0);
  for (let at: usize = 0; at < MASKS; at += 16)
    own = f32x4.add(own, f32x4.mul(v128.load(trace + at), v128.load(at, GATES)));
  let lines = f32x4.splat(0);
  for (let direction = 0; direction < 4; direction++) {
    const step = <usize>(stepOf(direction) << 5);
    const weights = heedOffset(rows, direction);
    for (let part: usize = 0; part < 64; part += 16) {
      const offers = offersAround(OFFERS + <usize>(cell << 5) + (part & 16), innerOf(step, part), step);
      lines = f32x4.add(lines, f32x4.mul(offers, v128.load(weights + part, ROWS)));
    }
  }
  return total(own) + LINE_SCALE * total(lines);
}

function blameMove(cell: i32, trace: usize, amount: f32): void {
  const rows = rowsFor(cell, turn);
  for (let at: usize = 0; at < MASKS; at += 16) {
    addTo(GATES_BLAME + at, f32x4.mul(v128.load(trace + at), f32x4.splat(amount)));
    v128.store(at, f32x4.mul(v128.load(at, GATES), f32x4.splat(amount)), OWN_BLAME);
  }
  blameRows(OWN_BLAME, trace + MASKS, rows, VALUE_CHANNELS + OWN, 2 * BLOCK);
  const blame = f32x4.splat(amount * LINE_SCALE);
  for (let direction = 0; direction < 4; direction++) {
    const step = <usize>(stepOf(direction) << 5);
    const weights = heedOffset(rows, direction);
    for (let part: usize = 0; part < 64; part += 16) {
      const place = <usize>(cell << 5) + (part & 16);
      const inner = innerOf(step, part);
      addTo(GRADIENTS + weights + part, f32x4.mul(offersAround(OFFERS + place, inner, step), blame));
      const share = f32x4.mul(v128.load(weights + part, ROWS), blame);
      addTo(OFFERS_BLAME + place - inner, share);
      addTo(OFFERS_BLAME + place + inner, share);
      addTo(OFFERS_BLAME + place - inner - step, share);
      addTo(OFFERS_BLAME + place + inner + step, share);
    }
  }
}

/** The chance of `wanted` among the moves of a list, or 0 if it is not one of them. It follows `valueForward`. */
export function policyForward(list: usize, end: usize, wanted: i32): f32 {
  dense(GATES, BLOCK, UNITS, HIDDEN, GATE_WEIGHTS, false);
  memory.fill(OFFERS, 0, CELLS * 32);
  for (let at = LIVELY; at < livelyEnd; at += 4) {
    const cell = load<usize>(at);
    activate(OFFERS + (cell << 5), OFFER_MASKS + (cell << 6), rowsFor(<i32>cell, turn), VALUE_CHANNELS + OFFER, BLOCK);
  }
  let greatest = -f32.MAX_VALUE;
  for (let at = list, trace = TRACES; at < end; at += 4, trace += TRACE_BYTES) {
    const logit = logitOf(load<i32>(at), trace);
    store<f32>(trace, logit, CHANCE);
    if (logit > greatest) likeliest = load<i32>(at);
    greatest = max(greatest, logit);
  }
  let sum: f32 = 0;
  for (let at = list, trace = TRACES; at < end; at += 4, trace += TRACE_BYTES) {
    store<f32>(trace, Mathf.exp(max(load<f32>(trace, CHANCE) - greatest, -30)), CHANCE);
    sum += load<f32>(trace, CHANCE);
  }
  let found: f32 = 0;
  for (let at = list, trace = TRACES; at < end; at += 4, trace += TRACE_BYTES) {
    store<f32>(trace, load<f32>(trace, CHANCE) / sum, CHANCE);
    if (load<i32>(at) === wanted) found = load<f32>(trace, CHANCE);
  }
  return found;
}

/** The gradient of the cross-entropy, times `weight`. */
export function policyBackward(list: usize, end: usize, wanted: i32, weight: f32): void {
  memory.fill(GATES_BLAME, 0, BLOCK * 4);
  memory.fill(OFFERS_BLAME, 0, CELLS * 32);
  // Leaving moves out must not tilt all logits one way, so the wanted move takes just what the others give.
  let given: f32 = 0;
  let wantedTrace = TRACES;
  for (let at = list, trace = TRACES; at < end; at += 4, trace += TRACE_BYTES) {
    const chance = load<f32>(trace, CHANCE);
    if (load<i32>(at) === wanted) wantedTrace = trace;
    else if (chance > NEGLIGIBLE) {
      blameMove(load<i32>(at), trace, chance * weight);
      given += chance;
    }
  }
  blameMove(wanted, wantedTrace, -given * weight);
  for (let at = LIVELY; at < livelyEnd; at += 4) {
    const cell = load<usize>(at);
    const rows = rowsFor(<i32>cell, turn);
    blameRows(OFFERS_BLAME + (cell << 5), OFFER_MASKS + (cell << 6), rows, VALUE_CHANNELS + OFFER, BLOCK);
  }
  blameDense(GATES_BLAME, BLOCK, UNITS, HIDDEN, GATE_WEIGHTS, UNITS_BLAME);
}
