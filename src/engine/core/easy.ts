// Easy plays like a beginner. It looks no move ahead, prefers its own lines, and on some turns fails to look along a
// direction at all, most often a diagonal. It always takes a five and always sees a four.

import { contentOf, positionKey, shapeAt, turn } from './board';
import { isNearMark } from './candidates';
import { CELLS, NO_CELL } from './grid';
import { FIVE } from './patterns';
import { roll } from './random';
import { patternOf } from './shapes';

/** By pattern: the appeal of making it, and of taking it from the opponent. */
const MAKE = memory.data<i16>([0, 0, 1, 4, 10, 12, 14, 16, 34, 40, 36, 600, 16000]);
const SPOIL = memory.data<i16>([0, 0, 0, 2, 5, 6, 7, 6, 12, 16, 12, 150, 2600]);

/** Chances in a hundred of overlooking a direction on one turn. */
const MISS_STRAIGHT = 25;
const MISS_DIAGONAL = 55;
/** The most that chance adds to a point's appeal. A point that touches a mark gains as much again. */
const WHIM = 30;

function appeal(cell: i32): i32 {
  let sum = roll(positionKey(), 4 + cell, WHIM) + (isNearMark(cell, 1) ? WHIM : 0);
  for (let direction = 0; direction < 4; direction++) {
    const theirs = patternOf(shapeAt(cell, turn ^ 1), direction);
    const overlooks = roll(positionKey(), direction, 100) < (direction < 2 ? MISS_STRAIGHT : MISS_DIAGONAL);
    const own = patternOf(shapeAt(cell, turn), direction);
    if (own === FIVE || !overlooks) sum += load<i16>(MAKE + <usize>(own << 1));
    if (theirs === FIVE || !overlooks) sum += load<i16>(SPOIL + <usize>(theirs << 1));
  }
  return sum;
}

export function chooseLoosely(): i32 {
  let best = -1;
  let bestCell = NO_CELL;
  for (let cell = 0; cell < CELLS; cell++) {
    if (contentOf(cell) !== 0 || !isNearMark(cell, 2)) continue;
    const value = appeal(cell);
    if (value > best) {
      best = value;
      bestCell = cell;
    }
  }
  return bestCell;
}
