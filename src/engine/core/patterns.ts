// A pattern is what a side would have along one line if it played on a point. Four of them make the point's threat.

const DEAD = 0;
const CLOSED_ONE = 1;
const OPEN_ONE = 2;
export const CLOSED_TWO = 3;
/** Open twos that can become an open three in up to two, in three, and in four ways. */
export const OPEN_TWO = 4;
const WIDE_TWO = 5;
const WIDEST_TWO = 6;
export const CLOSED_THREE = 7;
/** Open threes that can become an open four in one way, and in two. */
export const OPEN_THREE = 8;
const WIDE_THREE = 9;
export const CLOSED_FOUR = 10;
export const OPEN_FOUR = 11;
export const FIVE = 12;
export const PATTERNS = 13;

const CENTRE = 1 << 4;
const NINE_CELLS = 511;

/** The bits of `ends` that stand for the side's own mark just before the nine cells, and just after them. */
export const MARK_BEFORE = 1;
export const MARK_AFTER = 2;
/** In `ends`: only a line of exactly five wins. */
export const EXACTLY_FIVE = 4;

/** By `ends`, and the marks and the obstacles among nine cells: the pattern plus one, or 0 where not yet worked out. */
const MEMO = memory.data(5 << 16);

function withoutCentre(cells: i32): i32 {
  return (cells & 15) | ((cells >> 1) & 0xf0);
}

/** The unbroken run of set bits through the centre. */
function runThroughCentre(cells: i32): i32 {
  let run = CENTRE;
  for (let reach = 0; reach < 4; reach++) run |= ((run << 1) | (run >> 1)) & cells;
  return run;
}

/** Each pattern is defined by what one more mark can make of it. `own` and `blocked` are masks of nine cells. */
function classify(own: i32, blocked: i32, ends: i32): i32 {
  const slot = MEMO + <usize>(withoutCentre(own) | (withoutCentre(blocked) << 8) | (max(ends - 3, 0) << 16));
  if (load<u8>(slot) === 0) store<u8>(slot, classifyUncached(own, blocked, ends) + 1);
  return <i32>load<u8>(slot) - 1;
}

/** Whether some five cells through the centre have no obstacle among them, and no own mark at either end. */
function hasRoomForExactFive(own: i32, blocked: i32, ends: i32): bool {
  const elevenCells = (ends & MARK_BEFORE) | ((own & NINE_CELLS) << 1) | ((ends & MARK_AFTER) << 9);
  for (let first = 0; first <= 4; first++) {
    if (((blocked >> first) & 0b11111) === 0 && ((elevenCells >> first) & 0b1000001) === 0) return true;
  }
  return false;
}

function classifyUncached(own: i32, blocked: i32, ends: i32): i32 {
  if ((ends & EXACTLY_FIVE) !== 0 && !hasRoomForExactFive(own, blocked, ends)) return DEAD;
  if (popcnt(runThroughCentre(own)) >= 5) return FIVE;
  const room = runThroughCentre(~blocked);
  if (popcnt(room) < 5) return DEAD;
  let best = DEAD;
  let ways = 0;
  for (let empty = room & ~own; empty !== 0; empty &= empty - 1) {
    let next = classify(own | (empty & -empty), blocked, ends);
    if (next === WIDE_THREE) next = OPEN_THREE;
    if (next > best) ways = 0;
    if (next >= best) ways++;
    best = max(best, next);
  }
  if (best === FIVE) return ways > 1 ? OPEN_FOUR : CLOSED_FOUR;
  if (best === OPEN_FOUR) return ways > 1 ? WIDE_THREE : OPEN_THREE;
  if (best === CLOSED_FOUR) return CLOSED_THREE;
  if (best === OPEN_THREE) return ways > 3 ? WIDEST_TWO : ways > 2 ? WIDE_TWO : OPEN_TWO;
  if (best === CLOSED_THREE) return CLOSED_TWO;
  return best >= OPEN_TWO ? OPEN_ONE : CLOSED_ONE;
}

/** The pattern of the centre of nine cells, for the side whose marks are `own`. `ends` is 0 in free-style. */
export function patternAmong(own: i32, blocked: i32, ends: i32): i32 {
  return classify(own | CENTRE, blocked, ends);
}
