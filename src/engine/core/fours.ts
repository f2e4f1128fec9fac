// The search for a win by continuous fours. Every reply is forced, so what it finds is certain.

import { canMake, makeMove, threatAt, turn, unmakeMove } from './board';
import { spendNode, stopped } from './budget';
import { NO_CELL } from './grid';
import { listOf } from './moves';
import { collect, find } from './scan';
import { MAX_PLY } from './score';
import { Threat } from './shapes';
import { directionBetween, settle } from './threats';

/**
 * The score of a win by at most `fours` fours and a final double threat, or 0. The position must be unsettled.
 * Each four after the first must share a line with the one before, which keeps the tree small.
 */
export function winByFours(ply: i32, fours: i32, previous: i32): i32 {
  if (fours === 0 || ply + 2 > MAX_PLY) return 0;
  if (canMake(turn ^ 1, Threat.Five)) {
    // The block made a four. The attack goes on only if blocking that makes one too.
    const block = find(turn ^ 1, Threat.Five);
    return threatAt(block, turn) >= Threat.Four ? winByFourOn(block, ply, fours) : 0;
  }
  if (!canMake(turn, Threat.FourAndLead)) return 0;
  const list = listOf(ply);
  for (let at = list, end = collect(list, turn, Threat.FourAndLead); at < end && !stopped; at += 4) {
    const cell = load<i32>(at);
    if (previous !== NO_CELL && directionBetween(cell, previous) < 0) continue;
    const score = winByFourOn(cell, ply, fours);
    if (score > 0) return score;
  }
  return 0;
}

function winByFourOn(cell: i32, ply: i32, fours: i32): i32 {
  spendNode();
  makeMove(cell);
  let score = -settle(ply + 1);
  if (score === 0) {
    spendNode();
    makeMove(find(turn ^ 1, Threat.Five));
    score = settle(ply + 2);
    if (score === 0) score = winByFours(ply + 2, fours - 1, cell);
    unmakeMove();
  }
  unmakeMove();
  return max(score, 0);
}
