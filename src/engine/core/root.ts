// Iterative deepening over the moves of the position itself.

import { canMake, positionKey, turn } from './board';
import { stopped } from './budget';
import { listRootMoves } from './candidates';
import { CELLS, NO_CELL, pointOf } from './grid';
import { shouldDeepen } from './host';
import { addSurprise, cellOfEntry, listOf, pickNext, rankMoves } from './moves';
import { evaluate } from './network/value';
import { aspiration } from './parameters';
import { roll } from './random';
import { DECIDED, INFINITE, ONE_PLY, WIN } from './score';
import { rootMove, rootScore, searchMoves, setRootResult } from './search';
import { Threat } from './shapes';
import { moveOf, probe } from './transposition';

export let rootDepth = 0;

let whim = 0;
let isAnalysing = false;
/** By cell. */
const PASSED_OVER = memory.data(CELLS);

export function clearResult(): void {
  setRootResult(NO_CELL, 0);
  rootDepth = 0;
  whim = 0;
  isAnalysing = false;
  memory.fill(PASSED_OVER, 0, CELLS);
}

/** Blurs the surprise of each move of the root by up to this much, so that games vary with the seed. */
export function setWhim(amount: i32): void {
  whim = amount;
}

/** For an analysis: the next search scores even an only move, and leaves out `cell` unless that is `NO_CELL`. */
export function passOver(cell: i32): void {
  isAnalysing = true;
  store<u8>(PASSED_OVER + <usize>cell, 1);
}

function listWantedMoves(): usize {
  let end = listOf(0);
  for (let at = end, last = listRootMoves(at); at < last; at += 4) {
    store<i32>(end, load<i32>(at));
    if (load<u8>(PASSED_OVER + load<usize>(at)) === 0) end += 4;
  }
  return end;
}

export function hasWantedMove(): bool {
  return listWantedMoves() > listOf(0);
}

/** Returns the end of the list. */
function rankRootMoves(favourite: i32): usize {
  const end = listWantedMoves();
  evaluate();
  rankMoves(0, listOf(0), end, favourite);
  for (let at = listOf(0); at < end; at += 4) addSurprise(at, roll(positionKey(), cellOfEntry(at), whim));
  pickNext(listOf(0), end);
  return end;
}

/** One pass, in a window that widens until the score is inside it. A pass that is cut short still counts. */
function searchPass(depth: i32): void {
  let margin = depth > 3 && abs(rootScore) < DECIDED ? max(aspiration, 1) : 2 * INFINITE;
  let alpha = max(rootScore - margin, -INFINITE);
  let beta = min(rootScore + margin, INFINITE);
  while (!stopped) {
    const score = searchMoves(rankRootMoves(rootMove), alpha, beta, depth * ONE_PLY, ONE_PLY, 0, -INFINITE, -INFINITE);
    margin *= 3;
    if (score <= alpha) alpha = score <= -DECIDED ? -INFINITE : max(score - margin, -INFINITE);
    else if (score >= beta) beta = score >= DECIDED ? INFINITE : min(score + margin, INFINITE);
    else break;
  }
}

/**
 * The best move within `maxDepth` plies and the budget. It stops once `decidedPasses` passes in a row have seen a
 * forced result. The board must have an empty point.
 */
export function chooseBySearch(maxDepth: i32, decidedPasses: i32): i32 {
  const known = probe(positionKey());
  const end = rankRootMoves(known === 0 ? NO_CELL : moveOf(known));
  const hasFive = canMake(turn, Threat.Five);
  setRootResult(cellOfEntry(listOf(0)), hasFive ? WIN - 1 : 0);
  if (hasFive || (end === listOf(0) + 4 && !isAnalysing)) return rootMove;

  let passesSinceDecided = 0;
  for (let depth = 1; depth <= maxDepth && passesSinceDecided < decidedPasses; depth++) {
    const move = rootMove;
    const score = rootScore;
    searchPass(depth);
    // Further passes only look for a shorter win. One that prunes the win away must not lose it.
    if (score >= DECIDED && rootScore < score) setRootResult(move, score);
    if (stopped) break;
    rootDepth = depth;
    if (!shouldDeepen(pointOf(rootMove))) break;
    passesSinceDecided = abs(rootScore) >= DECIDED ? passesSinceDecided + 1 : 0;
  }
  return rootMove;
}

export function chooseByPolicy(): i32 {
  rankRootMoves(NO_CELL);
  return cellOfEntry(listOf(0));
}
