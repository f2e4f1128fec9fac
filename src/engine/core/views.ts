// A view is all that matters of the line through an empty point: four cells each way, up to where both sides are
// blocked, with no regard to which way is which. There are few enough views to give each its own weights.

import { patternAmong } from './patterns';

/** The number of distinct rays. A ray is the four cells on one side of a point, and a view is two rays. */
const RAYS = 57;
export const VIEWS = (RAYS * (RAYS + 1)) / 2;
const WALL = 3;

/** By ray: its four cells, two bits each, nearest first, with a wall from the first obstacle on. */
const RAY_CELLS = memory.data(RAYS);
/** By four cells of a line: their ray, from the point after them and from the point before them. */
const BEHIND = memory.data(256);
const AHEAD = memory.data(256);
/** By two rays: what `lookUpWindow` returns. */
const PAIRS = memory.data(64 * 64 * 4, 4);
/** By view: what `lookUpWindow` returns. */
const BY_VIEW = memory.data(VIEWS * 4, 4);
const MARKS = memory.data(VIEWS);

/** A mark of the other side than the first one seen blocks both, as a wall does. */
function truncateRay(cells: i32): i32 {
  let first = 0;
  for (let shift = 0; shift < 8; shift += 2) {
    const content = (cells >> shift) & 3;
    if (content !== 0 && (content | first) === WALL) return (cells | (0xff << shift)) & 0xff;
    first |= content;
  }
  return cells;
}

function reverse(cells: i32): i32 {
  return ((cells & 3) << 6) | ((cells & 12) << 2) | ((cells >> 2) & 12) | (cells >> 6);
}

function rayWithSidesSwapped(ray: i32): i32 {
  const cells = <i32>load<u8>(RAY_CELLS + <usize>ray);
  return load<u8>(AHEAD + <usize>(((cells & 0x55) << 1) | ((cells >> 1) & 0x55)));
}

function viewOfRays(a: i32, b: i32): i32 {
  return (max(a, b) * (max(a, b) + 1)) / 2 + min(a, b);
}

/** Every second bit of eight cells, as a mask of nine cells with an empty centre. */
function maskOf(cells: i32): i32 {
  let bits = cells & 0x5555;
  bits = (bits | (bits >> 1)) & 0x3333;
  bits = (bits | (bits >> 2)) & 0x0f0f;
  return (bits & 15) | ((bits >> 3) & 0x1e0);
}

function initPair(behind: i32, ahead: i32): void {
  const cells = reverse(load<u8>(RAY_CELLS + <usize>behind)) | ((<i32>load<u8>(RAY_CELLS + <usize>ahead)) << 8);
  const x = maskOf(cells);
  const o = maskOf(cells >> 1);
  const view = viewOfRays(behind, ahead);
  const swapped = viewOfRays(rayWithSidesSwapped(behind), rayWithSidesSwapped(ahead));
  const entry = patternAmong(x & ~o, o, 0) | (view << 4) | (patternAmong(o & ~x, x, 0) << 16) | (swapped << 20);
  store<u32>(PAIRS + <usize>((behind * 64 + ahead) << 2), entry);
  store<u32>(BY_VIEW + <usize>(view << 2), entry);
  store<u8>(MARKS + <usize>view, popcnt(x ^ o));
}

export function initViews(): void {
  for (let cells = 0, rays = 0; cells < 256; cells++) {
    if (truncateRay(cells) !== cells) continue;
    store<u8>(RAY_CELLS + <usize>rays, cells);
    store<u8>(AHEAD + <usize>cells, rays++);
  }
  for (let cells = 0; cells < 256; cells++) {
    const ray = load<u8>(AHEAD + <usize>truncateRay(cells));
    store<u8>(AHEAD + <usize>cells, ray);
    store<u8>(BEHIND + <usize>reverse(cells), ray);
  }
  for (let behind = 0; behind < RAYS; behind++) for (let ahead = 0; ahead < RAYS; ahead++) initPair(behind, ahead);
}

// @inline
/**
 * What a point sees along a line, given the nine cells around it. Each has two bits: 0 empty, 1 X, 2 O, 3 wall.
 * The low 16 bits are X's and the high 16 O's: a pattern in four bits, and above it the view as if that side were X.
 */
export function lookUpWindow(window: u32): u32 {
  const behind = <usize>load<u8>(<usize>(window & 0xff), BEHIND);
  const ahead = <usize>load<u8>(<usize>((window >> 10) & 0xff), AHEAD);
  return load<u32>((behind << 8) + (ahead << 2), PAIRS);
}

/** What `lookUpWindow` returns for this view. */
export function lookUpView(view: i32): u32 {
  return load<u32>(<usize>(view << 2), BY_VIEW);
}

/** How many marks stand in a view. */
export function marksIn(view: i32): i32 {
  return load<u8>(<usize>view, MARKS);
}

/** The same view with X and O exchanged. */
export function swapSides(view: i32): i32 {
  return lookUpView(view) >> 20;
}

export function patternIn(view: i32, side: i32): i32 {
  return (lookUpView(view) >> (side << 4)) & 15;
}

export function hasMark(view: i32): bool {
  return marksIn(view) > 0;
}
