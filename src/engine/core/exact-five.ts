// Under exactly five a point must see five cells each way, since a mark just beyond a five would make it a six.
// The network knows only free-style views. Where the rule changes a pattern, it is shown the simplest view that has the
// true patterns.

import { EXACTLY_FIVE, MARK_AFTER, MARK_BEFORE, patternAmong } from './patterns';
import { lookUpView, lookUpWindow, marksIn, VIEWS } from './views';

/**
 * For one side, a reach is the cells up to the first obstacle, five at most: a bit for each own mark, nearest first, and
 * above them a 1 that gives their number.
 */
const REACHES = 64;
/** By five cells of a line: X's reach and O's, a byte each, from the point after them and from the point before them. */
const BEHIND = memory.data(1024 * 2, 2);
const AHEAD = memory.data(1024 * 2, 2);
/** By the reach behind and the reach ahead. */
const PATTERNS = memory.data(REACHES * REACHES);
/** By X's pattern and O's, four bits each: the look-up of the view with the fewest marks that has them, or 0. */
const SIMPLEST = memory.data(256 * 4, 4);
const PATTERN_BITS: u32 = 0x000f000f;

let isReady = false;

function reachOf(cells: i32, side: i32, isBehind: bool): i32 {
  let marks = 0;
  for (let distance = 0; distance < 5; distance++) {
    const content = (cells >> ((isBehind ? 4 - distance : distance) << 1)) & 3;
    if (content !== 0 && content !== side + 1) return marks | (1 << distance);
    if (content !== 0) marks |= 1 << distance;
  }
  return marks | (1 << 5);
}

function patternBetween(behind: i32, ahead: i32): i32 {
  let own = 0;
  let blocked = 0;
  for (let distance = 0; distance < 4; distance++) {
    if (behind >> distance <= 1) blocked |= 8 >> distance;
    else if ((behind >> distance) & 1) own |= 8 >> distance;
    if (ahead >> distance <= 1) blocked |= 32 << distance;
    else if ((ahead >> distance) & 1) own |= 32 << distance;
  }
  const ends = (behind >> 4 === 3 ? MARK_BEFORE : 0) | (ahead >> 4 === 3 ? MARK_AFTER : 0);
  return patternAmong(own, blocked, EXACTLY_FIVE | ends);
}

function simplestSlot(patterns: u32): usize {
  return SIMPLEST + <usize>(((patterns | (patterns >> 12)) & 0xff) << 2);
}

/** Fills the tables when they are first needed, so that a free-style game does not wait for them. */
export function prepareExactFive(): void {
  if (isReady) return;
  isReady = true;
  for (let cells = 0; cells < 1024; cells++) {
    store<u16>(BEHIND + <usize>(cells << 1), reachOf(cells, 0, true) | (reachOf(cells, 1, true) << 8));
    store<u16>(AHEAD + <usize>(cells << 1), reachOf(cells, 0, false) | (reachOf(cells, 1, false) << 8));
  }
  for (let behind = 1; behind < REACHES; behind++) {
    for (let ahead = 1; ahead < REACHES; ahead++)
      store<u8>(PATTERNS + <usize>(behind * REACHES + ahead), patternBetween(behind, ahead));
  }
  for (let marks = 8; marks >= 0; marks--) {
    for (let view = VIEWS - 1; view >= 0; view--) {
      if (marksIn(view) === marks) store<u32>(simplestSlot(lookUpView(view) & PATTERN_BITS), lookUpView(view));
    }
  }
}

// @inline
/** As `lookUpWindow`, given the eleven cells around the point. */
export function lookUpExactWindow(window: u32): u32 {
  const behind = <usize>load<u16>(<usize>((window & 1023) << 1), BEHIND);
  const ahead = <usize>load<u16>(<usize>(((window >> 12) & 1023) << 1), AHEAD);
  const patterns =
    <u32>load<u8>(((behind & 0xff) << 6) + (ahead & 0xff), PATTERNS) |
    ((<u32>load<u8>(((behind >> 8) << 6) + (ahead >> 8), PATTERNS)) << 16);
  const freestyle = lookUpWindow(window >> 2);
  if ((freestyle & PATTERN_BITS) === patterns) return freestyle;
  const simplest = load<u32>(simplestSlot(patterns));
  return simplest !== 0 ? simplest : (freestyle & ~PATTERN_BITS) | patterns;
}
