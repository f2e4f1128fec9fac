// The search for a victory by continuous fours (VCF). Every reply is forced, so a win that it finds is certain.

import { canMake, makeMove, threatAt, turn, unmakeMove } from './board';
import { countNode, stopped } from './budget';
import { NO_CELL } from './grid';
import { listOf } from './move-ordering';
import { collect, find } from './scan';
import { MAX_PLY } from './score';
import { Threat } from './shapes';
import { directionBetween, immediateResult } from './winning-threats';

/**
 * The score of a win by at most `fours` fours and a final double threat, or 0. `immediateResult` must be 0.
 * Each four after the first must share a line with the one before, which keeps the tree small.
 */
export function searchVcf(ply: i32, fours: i32, previous: i32): i32 {
  if (fours === 0 || ply + 2 > MAX_PLY) return 0;
  if (canMake(turn ^ 1, Threat.Five)) {
    // The block made a four. The attack goes on only if blocking that makes one too.
    const block = find(turn ^ 1, Threat.Five);
    return threatAt(block, turn) >= Threat.Four ? playFour(block, ply, fours) : 0;
  }
  if (!canMake(turn, Threat.FourPlus)) return 0;
  const list = listOf(ply);
  for (let at = list, end = collect(list, turn, Threat.FourPlus); at < end && !stopped; at += 4) {
    const cell = load<i32>(at);
    if (previous !== NO_CELL && directionBetween(cell, previous) < 0) continue;
    const score = playFour(cell, ply, fours);
    if (score > 0) return score;
  }
  return 0;
}

function playFour(cell: i32, ply: i32, fours: i32): i32 {
  countNode();
  makeMove(cell);
  let score = -immediateResult(ply + 1);
  if (score === 0) {
    countNode();
    makeMove(find(turn ^ 1, Threat.Five));
    score = immediateResult(ply + 2);
    if (score === 0) score = searchVcf(ply + 2, fours - 1, cell);
    unmakeMove();
  }
  unmakeMove();
  return max(score, 0);
}
