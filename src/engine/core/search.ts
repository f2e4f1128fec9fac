// Principal-variation search. It prunes, but never while every move so far loses: a forced result is not a guess.

import { canMake, empties, makeMove, positionKey, threatAt, turn, unmakeMove } from './board';
import { spendNode, stopped } from './budget';
import { evaluate } from './evaluation';
import { winByFours } from './fours';
import { NO_CELL } from './grid';
import { cellOfEntry, generate, listOf, pickNext, reward } from './moves';
import { find } from './scan';
import { DECIDED, INFINITE, MAX_PLY, ONE_PLY, WIN } from './score';
import { Threat } from './shapes';
import { boundOf, depthOf, EXACT, LOWER_BOUND, moveOf, probe, record, scoreOf, UPPER_BOUND } from './table';
import { gatherDangers, settle } from './threats';

/** How far an evaluation may be off, for each quarter ply left to search. */
const FUTILITY_MARGIN = 14;
const RAZOR_MARGIN = 30;

let foursAtLeaves = 0;

/** How many fours in a row the search looks through beyond its depth. */
export function setFoursAtLeaves(fours: i32): void {
  foursAtLeaves = fours;
}

function log2(value: i32): i32 {
  return 31 - clz(value);
}

/** Plays `cell`, and returns its score for the side that played it. */
export function searchMove(cell: i32, alpha: i32, beta: i32, depth: i32, ply: i32): i32 {
  makeMove(cell);
  const score = -search(-beta, -alpha, depth, ply + 1);
  unmakeMove();
  return score;
}

function search(lowest: i32, beta: i32, depth: i32, ply: i32): i32 {
  let alpha = lowest;
  const isPv = beta - alpha > 1;
  spendNode();

  // 1. Positions that need no search.
  const settled = settle(ply);
  if (settled !== 0) return settled;
  if (empties === 0 || stopped) return 0;
  if (ply >= MAX_PLY) return evaluate();
  if (alpha >= WIN - ply - 3) return alpha;

  // 2. A four has one answer, which costs no depth.
  if (canMake(turn ^ 1, Threat.Five)) return searchMove(find(turn ^ 1, Threat.Five), alpha, beta, depth, ply);

  // 3. A leaf stands on its evaluation, or wins by fours. An open three is answered first.
  const facesThree = canMake(turn ^ 1, Threat.OpenFour);
  const estimate = evaluate();
  if (depth <= (facesThree ? -ONE_PLY : 0)) return estimate >= beta ? estimate : leaf(estimate, ply);

  // 4. The transposition table.
  const key = positionKey();
  const entry = probe(key);
  let favourite = NO_CELL;
  if (entry !== 0) {
    favourite = moveOf(entry);
    const score = scoreOf(entry, ply);
    const cuts = (boundOf(entry) & (score >= beta ? LOWER_BOUND : UPPER_BOUND)) !== 0;
    const isProven = score >= beta ? score >= DECIDED : score <= alpha && score <= -DECIDED;
    if (cuts && (isProven || (!isPv && depthOf(entry) >= depth))) return score;
  }

  // 5. Futility and razoring: trust an evaluation that is far outside the window.
  const inDanger = gatherDangers();
  if (!isPv && abs(beta) < DECIDED) {
    if (!inDanger && estimate - FUTILITY_MARGIN * depth >= beta) return estimate;
    if (depth > 0 && estimate + RAZOR_MARGIN * (depth + ONE_PLY) <= alpha) return leaf(estimate, ply);
  }

  // 6. The moves. In danger there are few, and each costs less depth.
  const list = listOf(ply);
  const end = generate(list, Threat.Lead, inDanger, favourite);
  if (end === list) return inDanger ? ply + (facesThree ? 4 : 6) - WIN : estimate;
  const nextDepth = depth - (facesThree ? ONE_PLY / 2 : inDanger ? (ONE_PLY * 3) / 4 : ONE_PLY);
  const enough = 4 + (depth * depth) / 32 + depth / 2;
  let best = -INFINITE;
  let bestMove = NO_CELL;
  let tried = 0;
  for (let at = list; at < end; at += 4) {
    const isSafe = best > -DECIDED;
    if (isSafe && tried >= enough) break;
    const cell = pickNext(at, end);
    const threat = threatAt(cell, turn);
    const isIdleFour = threat === Threat.Four && cell !== favourite;
    if (isSafe && isIdleFour && depth < 2 * ONE_PLY) continue;
    tried++;

    // 7. Late moves get a shallower look first, and all but the first a null window.
    let score = alpha + 1;
    if (tried > 1) {
      let reduction = depth > ONE_PLY ? (log2(tried * tried) * log2(depth)) / 3 - (isPv ? 2 : 0) : 0;
      if (threat >= Threat.Three && !isIdleFour) reduction >>= 1;
      if (reduction > 0) score = searchMove(cell, alpha, alpha + 1, nextDepth - reduction, ply);
      if (score > alpha) score = searchMove(cell, alpha, alpha + 1, nextDepth, ply);
    }
    if (tried === 1 || (score > alpha && score < beta)) score = searchMove(cell, alpha, beta, nextDepth, ply);
    if (stopped) return 0;

    best = max(best, score);
    if (score <= alpha) continue;
    alpha = score;
    bestMove = cell;
    if (score >= beta) {
      rewardRefutation(list, at, depth);
      break;
    }
    if (score >= DECIDED) break;
  }

  const bound = bestMove === NO_CELL ? UPPER_BOUND : best >= min(beta, DECIDED) ? LOWER_BOUND : EXACT;
  record(key, ply, depth, bound, best, bestMove);
  return best;
}

function leaf(estimate: i32, ply: i32): i32 {
  const win = winByFours(ply, foursAtLeaves, NO_CELL);
  return win > 0 ? win : estimate;
}

/** The move at `refutation` gains history, and those listed before it lose some. */
function rewardRefutation(list: usize, refutation: usize, depth: i32): void {
  const bonus = min(max(depth, 1) * 16, 512);
  reward(cellOfEntry(refutation), bonus);
  for (let at = list; at < refutation; at += 4) reward(cellOfEntry(at), -bonus / 2);
}
