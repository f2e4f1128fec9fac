// The levels below Normal, which play like a beginner. They score each point by the lines through it, and look no move
// ahead. On some turns they fail to look along a direction at all, most often a diagonal, or to see that two lines make
// a double threat. They always take a five and always see a four.

import { contentOf, positionKey, shapeAt, turn } from './board';
import { isNearMark, listRootMoves } from './candidates';
import { CELLS, NO_CELL } from './grid';
import { cellOfEntry, clearHistory, listOf, scoreMoves, surprisalOfEntry } from './move-ordering';
import { FIVE, OPEN_FOUR } from './patterns';
import { randomBelow } from './random';
import { INFINITE } from './score';
import { patternOf, Threat, threatOf } from './shapes';

/** By pattern: the score for making it, and for taking it from the opponent. */
const ATTACK_SCORES = memory.data<i16>([0, 0, 1, 4, 10, 12, 14, 16, 34, 40, 36, 600, 16000]);
const DEFENCE_SCORES = memory.data<i16>([0, 0, 0, 2, 5, 6, 7, 6, 12, 16, 12, 150, 2600]);

/** By threat: the same, for what two lines make together. */
const DOUBLE_ATTACK_SCORES = memory.data<i16>([0, 0, 0, 8, 0, 12, 50, -20, 0, 400, 600, 0]);
const DOUBLE_DEFENCE_SCORES = memory.data<i16>([0, 0, 0, 6, 0, 12, 60, 0, 12, 90, 100, 0]);

/** By cell. */
const POLICY_SCORES = memory.data(CELLS);
const POLICY_RANGE = 256;
const ALL_DIRECTIONS: u32 = 0xffff;

/** A value that is `weakest` at skill 0, `easy` at 100 and `strongest` at 200, and linear in between. */
function bySkill(skill: i32, weakest: i32, easy: i32, strongest: i32): i32 {
  return easy + ((skill < 100 ? easy - weakest : strongest - easy) * (skill - 100)) / 100;
}

/** Whether something that has so many chances in a hundred happens on this turn. */
function happens(salt: i32, chances: i32): bool {
  return randomBelow(positionKey(), salt, 100) < chances;
}

/** A mask of shapes: the four bits of each direction that the level looks along on this turn. */
function directionsInView(skill: i32): u32 {
  let mask: u32 = 0;
  for (let direction = 0; direction < 4; direction++) {
    const overlooks = direction < 2 ? bySkill(skill, 60, 25, 0) : bySkill(skill, 90, 55, 0);
    if (!happens(direction, overlooks)) mask |= 15 << (direction << 2);
  }
  return mask;
}

/** `percent` scales the patterns that do not decide the game. */
function scoreLines(shape: u32, inView: u32, scores: usize, percent: i32): i32 {
  let sum = 0;
  for (let direction = 0; direction < 4; direction++) {
    const pattern = patternOf(shape, direction);
    const score = <i32>load<i16>(scores + <usize>(pattern << 1));
    if (pattern === FIVE || patternOf(inView, direction) !== 0)
      sum += pattern < OPEN_FOUR ? (score * percent) / 100 : score;
  }
  return sum;
}

function scoreDoubleThreat(shape: u32, scores: usize): i32 {
  const threat = threatOf(shape);
  if (threat === Threat.OpenFour) {
    // An open four along one line has its score already.
    for (let direction = 0; direction < 4; direction++) if (patternOf(shape, direction) === OPEN_FOUR) return 0;
  }
  return load<i16>(scores + <usize>(threat << 1));
}

/** Fills `POLICY_SCORES`. The policy's best move gets `most`, and a move of `POLICY_RANGE` more surprisal gets none. */
function scoreByPolicy(most: i32): void {
  memory.fill(POLICY_SCORES, 0, CELLS);
  if (most <= 0) return;
  const list = listOf(0);
  const end = listRootMoves(list);
  clearHistory();
  scoreMoves(0, list, end, NO_CELL);
  for (let at = list; at < end; at += 4) {
    const score = (most * max(POLICY_RANGE - surprisalOfEntry(at), 0)) / POLICY_RANGE;
    store<u8>(POLICY_SCORES + <usize>cellOfEntry(at), score);
  }
}

/** `style` is 1 for a level that attacks, -1 for one that defends, and 0 for neither. */
export function chooseByHeuristic(skill: i32, style: i32): i32 {
  const inView = directionsInView(skill);
  const seesDoubleThreats = happens(-1, bySkill(skill, 0, 0, 100));
  // The greatest random addition to a cell's score. A cell next to a mark also gets this much as a bonus.
  const noise = bySkill(skill, 50, 30, 6);
  // The stronger levels have some feel for a good shape, but not one that shows them a line that they overlook.
  scoreByPolicy(inView === ALL_DIRECTIONS ? 2 * (skill - 150) : 0);
  let best = -INFINITE;
  let bestCell = NO_CELL;
  for (let cell = 0; cell < CELLS; cell++) {
    if (contentOf(cell) !== 0 || !isNearMark(cell, 2)) continue;
    const own = shapeAt(cell, turn);
    const theirs = shapeAt(cell, turn ^ 1);
    let score = randomBelow(positionKey(), 4 + cell, noise) + (isNearMark(cell, 1) ? noise : 0);
    score += scoreLines(own, inView, ATTACK_SCORES, 100);
    score += scoreLines(theirs, inView, DEFENCE_SCORES, style < 0 ? 160 : style > 0 ? 70 : 100);
    score += load<u8>(POLICY_SCORES + <usize>cell);
    if (seesDoubleThreats) {
      score += scoreDoubleThreat(own & inView, DOUBLE_ATTACK_SCORES);
      score += scoreDoubleThreat(theirs & inView, DOUBLE_DEFENCE_SCORES);
    }
    if (score > best) {
      best = score;
      bestCell = cell;
    }
  }
  return bestCell;
}
