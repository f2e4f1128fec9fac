// Principal-variation search. No move is pruned while every move tried so far loses, so pruning never causes a loss
// score.

import { canMake, empties, makeMove, positionKey, threatAt, turn, unmakeMove } from './board';
import { countNode, stopped } from './budget';
import { CANDIDATES, candidatesEnd, generateCandidates, listDefences, listStrongCandidates } from './candidates';
import { searchVcf } from './fours';
import { NO_CELL } from './grid';
import { listOf, pickNext, recordCutoff, scorePolicy, surprisalOfEntry } from './move-ordering';
import { bestSurprisalOf, writePolicy } from './network-policy';
import * as tuned from './parameters';
import { addPolicy, cacheSlot, evaluationIn, hasNoVcf, policyIn, recordNoVcf } from './position-cache';
import { find } from './scan';
import { DECIDED, INFINITE, MAX_PLY, ONE_PLY, WIN } from './score';
import { Threat } from './shapes';
import {
  boundOf,
  depthOf,
  depthStepOf,
  EXACT,
  LOWER_BOUND,
  moveOf,
  probe,
  scoreOf,
  storeEntry,
  UPPER_BOUND,
} from './transposition';
import { collectWinningThreats, immediateResult } from './winning-threats';

/** The least depth that a move costs, whatever the parameters. */
const MIN_STEP = 4;
/** The score of a position in which every strong candidate loses, though a move that was not tried may hold. */
const NARROWED_FLOOR = -5000;
const MAX_SINGULAR_SCORE = 4000;
/** As a `firstScore`: the first move is left out, and so the result is not stored. */
const EXCLUDED = INFINITE;

/** Which moves a node tries. */
enum Moves {
  Candidates = 1,
  StrongCandidates,
  Defences,
}

let leafVcfFours = 0;

/** The best root move so far, and its score. */
export let rootMove = NO_CELL;
export let rootScore = 0;

export function setRootResult(move: i32, score: i32): void {
  rootMove = move;
  rootScore = score;
}

/** Sets how many fours in a row the quiescence search may play. */
export function setLeafVcfFours(fours: i32): void {
  leafVcfFours = fours;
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
  countNode();

  // 1. Positions that need no search.
  const immediate = immediateResult(ply);
  if (immediate !== 0) return immediate;
  if (empties === 0 || stopped) return 0;
  if (ply >= MAX_PLY) return evaluationIn(cacheSlot());
  if (alpha >= WIN - ply - 3) return alpha;

  // 2. A four has one answer, which costs no depth.
  if (canMake(turn ^ 1, Threat.Five)) return searchMove(find(turn ^ 1, Threat.Five), alpha, beta, depth, ply);

  // 3. At a leaf, the quiescence search. Facing an open three, the search is extended first.
  const facesThree = canMake(turn ^ 1, Threat.OpenFour);
  if (depth <= (facesThree ? -tuned.threeExtension : 0)) return quiescence(evaluationIn(cacheSlot()), beta, ply);

  // 4. The transposition table.
  const ttEntry = probe(positionKey());
  const ttMove = ttEntry === 0 ? NO_CELL : moveOf(ttEntry);
  if (ttEntry !== 0) {
    const score = scoreOf(ttEntry, ply);
    const cuts = (boundOf(ttEntry) & (score >= beta ? LOWER_BOUND : UPPER_BOUND)) !== 0;
    const isProven = score >= beta ? score >= DECIDED : score <= alpha && score <= -DECIDED;
    if (cuts && (isProven || (!isPv && depthOf(ttEntry) >= depth))) return score;
  }

  // 5. Futility and razoring: trust an evaluation that is far outside the window.
  const staticEval = evaluationIn(cacheSlot());
  const isThreatened = collectWinningThreats();
  if (!isPv && abs(beta) < DECIDED && depth > 0) {
    if (!isThreatened && staticEval - tuned.futilityBase - ((tuned.futilitySlope * depth) >> 6) >= beta)
      return staticEval;
    if (staticEval + tuned.razorBase + ((tuned.razorSlope * depth) >> 6) <= alpha)
      return quiescence(staticEval, beta, ply);
  }

  // 6. Which moves to try. Under threat, only fours and defences. Near the leaves, only the strong candidates.
  const list = listOf(ply);
  const isNarrowed = !isThreatened && depth < tuned.busyDepth && abs(beta) < -NARROWED_FLOOR;
  const moves = isThreatened ? Moves.Defences : isNarrowed ? Moves.StrongCandidates : Moves.Candidates;

  // 7. Singular extension: a TT move that no other comes near is searched deeper. If another beats beta too, the node
  // is cut off (multi-cut).
  let extension = 0;
  if (depth >= tuned.singularDepth && mayBeSingular(ttEntry, depth)) {
    const singularBeta = scoreOf(ttEntry, ply) - ((tuned.singularMargin * depth) >> 6);
    const end = scorePolicy(ply, policyOver(moves, list), ttMove);
    if (end - list > 4 && pickNext(list, end) === ttMove) {
      const step = depthStepOf(ttEntry);
      const score = searchMoves(end, singularBeta - 1, singularBeta, depth >> 1, step, ply, EXCLUDED, -INFINITE, 0);
      if (stopped) return 0;
      if (score < singularBeta) extension = tuned.singularExtension;
      else if (singularBeta >= beta) return singularBeta;
      // A search overwrites the list of winning threats, which `policyOver` reads.
      collectWinningThreats();
    }
  }

  // 8. Try the TT move before generating moves: it often cuts off, which saves running the policy.
  let firstScore = -INFINITE;
  if (ttMove !== NO_CELL && !isPv) {
    const step = depthStepOf(ttEntry);
    firstScore = searchMove(ttMove, alpha, beta, depth - step + extension, ply);
    if (stopped) return 0;
    if (firstScore >= beta) {
      recordCutoff(ply, ttMove, list, depth);
      storeEntry(positionKey(), ply, depth, LOWER_BOUND, firstScore, ttMove, step);
      return firstScore;
    }
    collectWinningThreats();
  }

  // 9. Generate the moves, and search them.
  const policy = policyOver(moves, list);
  const end = scorePolicy(ply, policy, ttMove);
  if (end === list) return isThreatened ? ply + (facesThree ? 4 : 6) - WIN : staticEval;
  const step = max(
    (isThreatened ? tuned.defenceStep : tuned.stepBase) + ((bestSurprisalOf(policy) * tuned.stepSlope) >> 6),
    MIN_STEP,
  );
  if (pickNext(list, end) !== ttMove) firstScore = -INFINITE;
  return searchMoves(
    end,
    alpha,
    beta,
    depth,
    step,
    ply,
    firstScore,
    isNarrowed ? NARROWED_FLOOR : -INFINITE,
    extension,
  );
}

/** Whether the entry has a move, whose score a search of nearly this depth has shown it to reach. */
function mayBeSingular(ttEntry: u64, depth: i32): bool {
  return (
    moveOf(ttEntry) !== NO_CELL &&
    (boundOf(ttEntry) & LOWER_BOUND) !== 0 &&
    depthOf(ttEntry) >= depth - 3 * ONE_PLY &&
    abs(scoreOf(ttEntry, 0)) < MAX_SINGULAR_SCORE
  );
}

/** The policy over those moves, from the cache if it is there. `scratch` has room for a move list. */
function policyOver(moves: Moves, scratch: usize): usize {
  const slot = cacheSlot();
  const cached = policyIn(slot, moves);
  if (cached !== 0) return cached;
  generateCandidates();
  const cells = moves === Moves.Candidates ? CANDIDATES : scratch;
  const end =
    moves === Moves.Candidates
      ? candidatesEnd
      : moves === Moves.Defences
        ? listDefences(cells)
        : listStrongCandidates(cells);
  const policy = addPolicy(slot, moves, <i32>(end - cells) >> 2);
  writePolicy(policy, cells, end);
  return policy;
}

/**
 * Searches the move list of `ply`, which ends at `end` and has its best entry first. Each move costs at least `step` in
 * depth. The first is not searched again if it has a `firstScore`, and otherwise gets the `extension`. The result is at
 * least `floor`.
 */
export function searchMoves(
  end: usize,
  initialAlpha: i32,
  beta: i32,
  depth: i32,
  step: i32,
  ply: i32,
  firstScore: i32,
  floor: i32,
  extension: i32,
): i32 {
  const list = listOf(ply);
  const nextDepth = depth - step;
  const slope = tuned.reductionSlope + ((max(depth, 0) * tuned.reductionDepthSlope) >> 10);
  const base = tuned.reductionBase - (beta - initialAlpha > 1 ? tuned.reductionOnPv : 0);
  let alpha = initialAlpha;
  let best = -INFINITE;
  let bestMove = NO_CELL;
  for (let at = list, moveCount = 0; at < end; at += 4, moveCount++) {
    const cell = pickNext(at, moveCount === 0 ? at : end);
    let score = firstScore === EXCLUDED ? alpha : firstScore;
    if (moveCount > 0) {
      // 10. Late-move reductions and pruning, by surprisal. The root never prunes a four or a double three.
      const reduction = base + ((surprisalOfEntry(at) * slope) >> 6) + (31 - clz(moveCount)) * tuned.reductionPlace;
      if (best > -DECIDED && nextDepth - reduction < -tuned.pruningDepth) {
        if (ply > 0) break;
        if (threatAt(cell, turn) < Threat.DoubleThree) continue;
      }
      // 11. A null-window search, repeated at full depth and then with the full window if it beats alpha.
      makeMove(cell);
      score = reduction > 0 && nextDepth > 0 ? -search(-alpha - 1, -alpha, nextDepth - reduction, ply + 1) : INFINITE;
      if (score > alpha) score = -search(-alpha - 1, -alpha, nextDepth, ply + 1);
      if (score > alpha && score < beta) score = -search(-beta, -alpha, nextDepth, ply + 1);
      unmakeMove();
    } else if (score === -INFINITE) score = searchMove(cell, alpha, beta, nextDepth + extension, ply);
    if (stopped) return 0;

    best = max(best, score);
    if (score <= alpha) continue;
    alpha = score;
    bestMove = cell;
    if (ply === 0) setRootResult(cell, score);
    if (score >= beta) {
      recordCutoff(ply, cell, at, depth);
      break;
    }
    if (score >= DECIDED && ply > 0) break;
  }

  if (firstScore === EXCLUDED) return best;
  best = max(best, floor);
  const bound = bestMove === NO_CELL ? UPPER_BOUND : best >= min(beta, DECIDED) ? LOWER_BOUND : EXACT;
  storeEntry(positionKey(), ply, depth, bound, best, bestMove, step);
  return best;
}

/** The static evaluation, unless the mover wins by continuous fours. */
function quiescence(staticEval: i32, beta: i32, ply: i32): i32 {
  const slot = cacheSlot();
  if (staticEval >= beta || hasNoVcf(slot)) return staticEval;
  const win = searchVcf(ply, leafVcfFours, NO_CELL);
  if (win === 0 && !stopped) recordNoVcf(slot);
  return win > 0 ? win : staticEval;
}
