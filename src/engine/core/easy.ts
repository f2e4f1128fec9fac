// Easy plays like a beginner. It looks no move ahead, prefers its own lines, and on some turns fails to look along a
// direction at all, most often a diagonal. It always takes a five and always sees a four.

import { contentOf, positionKey, shapeAt, turn } from './board';
import { isNearMark } from './candidates';
import { CELLS, NO_CELL } from './grid';
import { FIVE } from './patterns';
import { randomBelow } from './random';
import { patternOf } from './shapes';

/** By pattern: the score for making it, and for taking it from the opponent. */
const ATTACK_SCORES = memory.data<i16>([0, 0, 1, 4, 10, 12, 14, 16, 34, 40, 36, 600, 16000]);
const DEFENCE_SCORES = memory.data<i16>([0, 0, 0, 2, 5, 6, 7, 6, 12, 16, 12, 150, 2600]);

/** Chances in a hundred of overlooking a direction on one turn. */
const MISS_STRAIGHT = 25;
const MISS_DIAGONAL = 55;
/** The greatest random addition to a cell's score. A cell next to a mark also gets this much as a bonus. */
const NOISE = 30;

function scoreCell(cell: i32): i32 {
  let sum = randomBelow(positionKey(), 4 + cell, NOISE) + (isNearMark(cell, 1) ? NOISE : 0);
  for (let direction = 0; direction < 4; direction++) {
    const theirs = patternOf(shapeAt(cell, turn ^ 1), direction);
    const overlooks = randomBelow(positionKey(), direction, 100) < (direction < 2 ? MISS_STRAIGHT : MISS_DIAGONAL);
    const own = patternOf(shapeAt(cell, turn), direction);
    if (own === FIVE || !overlooks) sum += load<i16>(ATTACK_SCORES + <usize>(own << 1));
    if (theirs === FIVE || !overlooks) sum += load<i16>(DEFENCE_SCORES + <usize>(theirs << 1));
  }
  return sum;
}

export function chooseEasyMove(): i32 {
  let best = -1;
  let bestCell = NO_CELL;
  for (let cell = 0; cell < CELLS; cell++) {
    if (contentOf(cell) !== 0 || !isNearMark(cell, 2)) continue;
    const value = scoreCell(cell);
    if (value > best) {
      best = value;
      bestCell = cell;
    }
  }
  return bestCell;
}
