// Iterative deepening over the moves of the position itself.

import { canMake, contentOf, threatAt, turn } from './board';
import { stopped } from './budget';
import { CELLS, NO_CELL, STRIDE } from './grid';
import { cellOfEntry, listOf, pickNext, storeMove } from './moves';
import { DECIDED, INFINITE, ONE_PLY, WIN } from './score';
import { searchMove } from './search';
import { Threat } from './shapes';
import { gatherDangers, meetsDangers } from './threats';

const ASPIRATION = 25;

export let rootScore = 0;
export let rootDepth = 0;

export function clearResult(): void {
  rootScore = 0;
  rootDepth = 0;
}

/** Whether a mark stands within `reach` columns and rows of `cell`. */
export function isNearMark(cell: i32, reach: i32): bool {
  for (let rows = -reach; rows <= reach; rows++) {
    for (let columns = -reach; columns <= reach; columns++) {
      const content = contentOf(cell + rows * STRIDE + columns);
      if (content === 1 || content === 2) return true;
    }
  }
  return false;
}

function isWorthTrying(cell: i32, inDanger: bool): bool {
  const own = threatAt(cell, turn);
  const other = threatAt(cell, turn ^ 1);
  if (canMake(turn, Threat.Five)) return own === Threat.Five;
  if (canMake(turn ^ 1, Threat.Five)) return other === Threat.Five;
  if (inDanger) return own >= Threat.Four || meetsDangers(cell);
  return max(own, other) >= Threat.Lead || isNearMark(cell, 2);
}

function listRootMoves(list: usize, inDanger: bool): usize {
  let end = list;
  for (let cell = 0; cell < CELLS; cell++) {
    if (contentOf(cell) !== 0 || !isWorthTrying(cell, inDanger)) continue;
    storeMove(end, cell, NO_CELL);
    end += 4;
  }
  for (let at = list; at < end; at += 4) pickNext(at, end);
  return end;
}

/** One pass over the moves. Each new best moves to the front, so a pass that is cut short still counts. */
function searchRoot(list: usize, end: usize, lowest: i32, beta: i32, depth: i32): i32 {
  let alpha = lowest;
  let best = -INFINITE;
  for (let at = list; at < end && best < beta; at += 4) {
    const cell = cellOfEntry(at);
    const index = <i32>(at - list) >> 2;
    let score = alpha + 1;
    if (index > 3 && depth > ONE_PLY && best > -DECIDED) {
      score = searchMove(cell, alpha, alpha + 1, depth - min(2 + index / 3, depth / 2), 0);
    }
    if (index > 0 && score > alpha) score = searchMove(cell, alpha, alpha + 1, depth, 0);
    if (score > alpha && (index === 0 || score < beta)) score = searchMove(cell, alpha, beta, depth, 0);
    if (stopped) break;
    best = max(best, score);
    if (score <= alpha) continue;
    alpha = score;
    rootScore = score;
    memory.copy(list + 4, list, at - list);
    store<i32>(list, cell);
  }
  return best;
}

/** The best move within `maxDepth` plies and the budget. The board must hold a mark and an empty point. */
export function chooseBySearch(maxDepth: i32): i32 {
  const list = listOf(0);
  let end = listRootMoves(list, gatherDangers());
  // With no defence left, play on as a person would: block something.
  if (end === list) end = listRootMoves(list, false);
  rootScore = canMake(turn, Threat.Five) ? WIN - 1 : 0;
  if (rootScore !== 0 || end === list + 4) return cellOfEntry(list);

  let passesSinceDecided = 0;
  for (let depth = 1; depth <= maxDepth && passesSinceDecided < 3; depth++) {
    let margin = depth > 3 && abs(rootScore) < DECIDED ? ASPIRATION : 2 * INFINITE;
    let alpha = max(rootScore - margin, -INFINITE);
    let beta = min(rootScore + margin, INFINITE);
    const wonWith = rootScore >= DECIDED ? cellOfEntry(list) : NO_CELL;
    const before = rootScore;
    while (!stopped) {
      const score = searchRoot(list, end, alpha, beta, (depth - 1) * ONE_PLY);
      margin *= 3;
      if (score <= alpha) alpha = score <= -DECIDED ? -INFINITE : max(score - margin, -INFINITE);
      else if (score >= beta) beta = score >= DECIDED ? INFINITE : min(score + margin, INFINITE);
      else break;
    }
    // Further passes only look for a shorter win. One that prunes the win away must not lose it.
    if (wonWith !== NO_CELL && rootScore < before) {
      rootScore = before;
      return wonWith;
    }
    if (stopped) break;
    rootDepth = depth;
    passesSinceDecided = abs(rootScore) >= DECIDED ? passesSinceDecided + 1 : 0;
  }
  return cellOfEntry(list);
}
