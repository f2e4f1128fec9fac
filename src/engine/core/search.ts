// Principal-variation search. It prunes, but never while every move so far loses: a forced result is not a guess.

import { canMake, empties, makeMove, positionKey, threatAt, turn, unmakeMove } from './board';
import { spendNode, stopped } from './budget';
import { findLively, LIVELY, listBusy, listDefences, livelyEnd } from './candidates';
import { winByFours } from './fours';
import { NO_CELL } from './grid';
import { listOf, pickNext, rankMoves, rewardRefutation, surpriseOfEntry } from './moves';
import { evaluate } from './network/value';
import * as tuned from './parameters';
import { find } from './scan';
import { DECIDED, INFINITE, MAX_PLY, WIN } from './score';
import { Threat } from './shapes';
import { gatherDangers, settle } from './threats';
import {
  boundOf,
  depthOf,
  EXACT,
  LOWER_BOUND,
  moveOf,
  probe,
  record,
  scoreOf,
  stepOf,
  UPPER_BOUND,
} from './transposition';

/** No move is free, whatever the parameters. */
const LEAST_STEP = 4;
/** The score of a position in which every busy point loses, though some other move may not. */
const DESPERATE = -5000;

let foursAtLeaves = 0;

/** The last move of the root that raised its score, and that score. */
export let rootMove = NO_CELL;
export let rootScore = 0;

export function setRootResult(move: i32, score: i32): void {
  rootMove = move;
  rootScore = score;
}

/** How many fours in a row the search looks through beyond its depth. */
export function setFoursAtLeaves(fours: i32): void {
  foursAtLeaves = fours;
}

// @inline
/** Plays `cell`, and returns its score for the side that played it. */
function searchMove(cell: i32, alpha: i32, beta: i32, depth: i32, ply: i32): i32 {
  makeMove(cell);
  const score = -search(-beta, -alpha, depth, ply + 1);
  unmakeMove();
  return score;
}

function search(alpha: i32, beta: i32, depth: i32, ply: i32): i32 {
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
  if (depth <= (facesThree ? -tuned.threeExtension : 0)) return leaf(evaluate(), beta, ply);

  // 4. The transposition table.
  const entry = probe(positionKey());
  const favourite = entry === 0 ? NO_CELL : moveOf(entry);
  if (entry !== 0) {
    const score = scoreOf(entry, ply);
    const cuts = (boundOf(entry) & (score >= beta ? LOWER_BOUND : UPPER_BOUND)) !== 0;
    const isProven = score >= beta ? score >= DECIDED : score <= alpha && score <= -DECIDED;
    if (cuts && (isProven || (!isPv && depthOf(entry) >= depth))) return score;
  }

  // 5. Futility and razoring: trust an evaluation that is far outside the window.
  const estimate = evaluate();
  const inDanger = gatherDangers();
  if (!isPv && abs(beta) < DECIDED && depth > 0) {
    if (!inDanger && estimate - tuned.futilityBase - ((tuned.futilitySlope * depth) >> 6) >= beta) return estimate;
    if (estimate + tuned.razorBase + ((tuned.razorSlope * depth) >> 6) <= alpha) return leaf(estimate, beta, ply);
  }

  // 6. The table's move often refutes again, and then the policy need not be asked.
  let firstScore = -INFINITE;
  if (favourite !== NO_CELL && !isPv) {
    const step = stepOf(entry);
    firstScore = searchMove(favourite, alpha, beta, depth - step, ply);
    if (stopped) return 0;
    if (firstScore >= beta) {
      rewardRefutation(ply, favourite, listOf(ply), depth);
      record(positionKey(), ply, depth, LOWER_BOUND, firstScore, favourite, step);
      return firstScore;
    }
    // Both leave behind what the next step reads.
    evaluate();
    gatherDangers();
  }

  // 7. The moves. In danger, only fours and real defences. Near the leaves, only the busiest points.
  findLively();
  const list = listOf(ply);
  const isNarrowed = !inDanger && depth < tuned.busyDepth && abs(beta) < -DESPERATE;
  const cells = inDanger || isNarrowed ? list : LIVELY;
  const end = inDanger ? listDefences(list) : isNarrowed ? listBusy(list) : livelyEnd;
  if (end === cells) return inDanger ? ply + (facesThree ? 4 : 6) - WIN : estimate;
  const surprise = rankMoves(ply, cells, end, favourite);
  const step = max((inDanger ? tuned.defenceStep : tuned.stepBase) + ((surprise * tuned.stepSlope) >> 6), LEAST_STEP);
  if (pickNext(list, list + end - cells) !== favourite) firstScore = -INFINITE;
  return searchMoves(list + end - cells, alpha, beta, depth, step, ply, firstScore, isNarrowed ? DESPERATE : -INFINITE);
}

/**
 * Tries the ranked moves of `ply`, which end at `end` and begin with the best. Each costs `step` in depth, or more.
 * The first is not tried again if it has a `firstScore`. The result is `floor` at least.
 */
export function searchMoves(
  end: usize,
  lowest: i32,
  beta: i32,
  depth: i32,
  step: i32,
  ply: i32,
  firstScore: i32,
  floor: i32,
): i32 {
  const list = listOf(ply);
  const nextDepth = depth - step;
  const slope = tuned.reductionSlope + ((max(depth, 0) * tuned.reductionDepthSlope) >> 10);
  const base = tuned.reductionBase - (beta - lowest > 1 ? tuned.reductionOnPv : 0);
  let alpha = lowest;
  let best = -INFINITE;
  let bestMove = NO_CELL;
  for (let at = list, tried = 0; at < end; at += 4, tried++) {
    const cell = pickNext(at, tried === 0 ? at : end);
    let score = firstScore;
    if (tried > 0) {
      // 8. A surprising move gets a shallower look first, or none. The root overlooks no four and no double three.
      const reduction = base + ((surpriseOfEntry(at) * slope) >> 6) + (31 - clz(tried)) * tuned.reductionPlace;
      if (best > -DECIDED && nextDepth - reduction < -tuned.pruningDepth) {
        if (ply > 0) break;
        if (threatAt(cell, turn) < Threat.DoubleThree) continue;
      }
      // 9. It gets the whole window only once it has beaten a null one.
      makeMove(cell);
      score = reduction > 0 && nextDepth > 0 ? -search(-alpha - 1, -alpha, nextDepth - reduction, ply + 1) : INFINITE;
      if (score > alpha) score = -search(-alpha - 1, -alpha, nextDepth, ply + 1);
      if (score > alpha && score < beta) score = -search(-beta, -alpha, nextDepth, ply + 1);
      unmakeMove();
    } else if (score === -INFINITE) score = searchMove(cell, alpha, beta, nextDepth, ply);
    if (stopped) return 0;

    best = max(best, score);
    if (score <= alpha) continue;
    alpha = score;
    bestMove = cell;
    if (ply === 0) setRootResult(cell, score);
    if (score >= beta) {
      rewardRefutation(ply, cell, at, depth);
      break;
    }
    if (score >= DECIDED && ply > 0) break;
  }

  best = max(best, floor);
  const bound = bestMove === NO_CELL ? UPPER_BOUND : best >= min(beta, DECIDED) ? LOWER_BOUND : EXACT;
  record(positionKey(), ply, depth, bound, best, bestMove, step);
  return best;
}

function leaf(estimate: i32, beta: i32, ply: i32): i32 {
  const win = estimate >= beta ? 0 : winByFours(ply, foursAtLeaves, NO_CELL);
  return win > 0 ? win : estimate;
}
