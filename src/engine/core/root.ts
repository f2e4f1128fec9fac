// The root of the search: iterative deepening with aspiration windows.

import { canMake, contentOf, positionKey, threatAt, turn } from './board';
import { stopped } from './budget';
import { listRootMoves } from './candidates';
import { CELLS, NO_CELL, pointOf } from './grid';
import { shouldDeepen } from './host';
import { addSurprisal, cellOfEntry, listOf, pickNext, scoreMoves } from './move-ordering';
import { aspiration } from './parameters';
import { randomBelow } from './random';
import { find } from './scan';
import { DECIDED, INFINITE, ONE_PLY, WIN } from './score';
import { rootMove, rootScore, searchMoves, setRootResult } from './search';
import { Threat } from './shapes';
import { moveOf, probe } from './transposition';

/** For each step by which a move's threat leads or trails the opponent's at that point. */
const STYLE_SURPRISAL = 24;

export let rootDepth = 0;

let policyNoise = 0;
let style = 0;
let isAnalysing = false;
/** 0 for the main thread, and on one thread. */
let thread = 0;
/** By cell. */
const EXCLUDED = memory.data(CELLS);

export function clearResult(): void {
  setRootResult(NO_CELL, 0);
  rootDepth = 0;
  policyNoise = 0;
  style = 0;
  isAnalysing = false;
  thread = 0;
  memory.fill(EXCLUDED, 0, CELLS);
}

/** Adds noise of up to this much to the surprisal of each root move, so that games vary with the seed. */
export function setPolicyNoise(amount: i32): void {
  policyNoise = amount;
}

export function setThread(index: i32): void {
  thread = index;
}

/** With 1, the root looks first at moves that build the mover's lines. With -1, at those that block the opponent's. */
export function setRootStyle(value: i32): void {
  style = value;
}

/** What the style adds to the surprisal of a root move. */
function styleSurprisal(cell: i32): i32 {
  const lead = min(threatAt(cell, turn), Threat.Three) - min(threatAt(cell, turn ^ 1), Threat.Three);
  return -STYLE_SURPRISAL * style * lead;
}

/** For an analysis: the next search scores even an only move, and leaves out `cell` unless that is `NO_CELL`. */
export function excludeRootMove(cell: i32): void {
  isAnalysing = true;
  store<u8>(EXCLUDED + <usize>cell, 1);
}

function listAllowedMoves(): usize {
  let end = listOf(0);
  for (let at = end, last = listRootMoves(at); at < last; at += 4) {
    store<i32>(end, load<i32>(at));
    if (load<u8>(EXCLUDED + load<usize>(at)) === 0) end += 4;
  }
  return end;
}

export function hasAllowedMove(): bool {
  return listAllowedMoves() > listOf(0);
}

/** Returns the end of the list. */
function scoreRootMoves(ttMove: i32): usize {
  const end = listAllowedMoves();
  scoreMoves(0, listOf(0), end, ttMove);
  for (let at = listOf(0); at < end; at += 4) {
    const cell = cellOfEntry(at);
    addSurprisal(at, randomBelow(positionKey(), cell, policyNoise) + styleSurprisal(cell));
  }
  pickNext(listOf(0), end);
  return end;
}

/**
 * One iteration, in a window that widens until the score is inside it. If it is stopped, its best move so far stands.
 */
function aspirationSearch(depth: i32): void {
  let margin = depth > 3 && abs(rootScore) < DECIDED ? max(aspiration, 1) : 2 * INFINITE;
  let alpha = max(rootScore - margin, -INFINITE);
  let beta = min(rootScore + margin, INFINITE);
  while (!stopped) {
    const score = searchMoves(
      scoreRootMoves(rootMove),
      alpha,
      beta,
      depth * ONE_PLY,
      ONE_PLY,
      0,
      -INFINITE,
      -INFINITE,
      0,
    );
    margin *= 3;
    if (score <= alpha) alpha = score <= -DECIDED ? -INFINITE : max(score - margin, -INFINITE);
    else if (score >= beta) beta = score >= DECIDED ? INFINITE : min(score + margin, INFINITE);
    else break;
  }
}

/**
 * The best move within `maxDepth` plies and the budget. It stops once `decidedIterations` iterations in a row have seen a
 * forced result. The board must have an empty point.
 */
export function chooseBySearch(maxDepth: i32, decidedIterations: i32): i32 {
  const ttEntry = probe(positionKey());
  const end = scoreRootMoves(ttEntry === 0 ? NO_CELL : moveOf(ttEntry));
  const hasFive = canMake(turn, Threat.Five);
  setRootResult(cellOfEntry(listOf(0)), hasFive ? WIN - 1 : 0);
  if (hasFive || (end === listOf(0) + 4 && !isAnalysing)) return rootMove;

  let decidedStreak = 0;
  for (let depth = 1; depth <= maxDepth && decidedStreak < decidedIterations; depth++) {
    // Every other helper leaves out every other iteration, so that the threads are seldom at the same depth.
    if ((thread & 1) === 1 && depth > 1 && ((depth + (thread >> 1)) & 1) === 0) continue;
    const move = rootMove;
    const score = rootScore;
    aspirationSearch(depth);
    // Further iterations only look for a shorter win. If one prunes the win away, keep the earlier result.
    if (score >= DECIDED && rootScore < score) setRootResult(move, score);
    if (stopped) break;
    rootDepth = depth;
    if (!shouldDeepen(pointOf(rootMove))) break;
    decidedStreak = abs(rootScore) >= DECIDED ? decidedStreak + 1 : 0;
  }
  return rootMove;
}

/** The move that the last search expects here: a five, the block of a four, or the table's. `NO_CELL` if it has none. */
export function expectedMove(): i32 {
  if (canMake(turn, Threat.Five)) return find(turn, Threat.Five);
  if (canMake(turn ^ 1, Threat.Five)) return find(turn ^ 1, Threat.Five);
  if (canMake(turn, Threat.OpenFour)) return find(turn, Threat.OpenFour);
  const entry = probe(positionKey());
  return entry !== 0 && contentOf(moveOf(entry)) === 0 ? moveOf(entry) : NO_CELL;
}

export function chooseByPolicy(): i32 {
  scoreRootMoves(NO_CELL);
  return cellOfEntry(listOf(0));
}
