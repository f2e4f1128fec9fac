// Tries to refute a move before it is recommended. The table starts empty and the limits are in nodes, so the review
// and the retry agree, on every device.

import type { Point } from '../rules/board.ts';
import { isOver, type Position, playOn } from '../rules/position.ts';
import type { Engine } from './engine.ts';
import { type Evaluation, evaluate, isLost, isWon } from './evaluation.ts';
import { winningChance } from './score.ts';
import { SOLVER_MEGABYTES } from './solver.ts';

/** The longest forced win that a review expects a player to see. */
export const MAX_FORCED_PLIES = 15;
const THREAT_NODES = 200_000;
/** The search goes past `MIN_NODES`, up to `MAX_NODES`, only while the opponent's chance is above `NEARLY_WON`. */
const MIN_NODES = 20_000;
const MAX_NODES = 150_000;
const NEARLY_WON = 0.97;
const CANDIDATE_NODES = 30_000;
const MAX_CANDIDATES = 6;

/**
 * Evaluates the position after `move`, for the opponent. The solver tries fours and threes, then the search the rest.
 */
export function tryToRefute(engine: Engine, before: Position, move: Point): Evaluation {
  const after = playOn(before, [move]);
  const limits = { byThreatsWithin: MAX_FORCED_PLIES, maxNodes: THREAT_NODES, tableMegabytes: SOLVER_MEGABYTES };
  const proof = !isOver(after) && engine.prove(after, { ...limits, attacker: 'mover' });
  if (proof && proof.plies > 0) return { chance: 1, best: proof.point, decidedIn: proof.plies };
  return evaluate(engine, after, {
    maxNodes: MAX_NODES,
    shouldDeepen: ({ decidedIn, nodes, score }) =>
      decidedIn === null && (nodes < MIN_NODES || winningChance(score) > NEARLY_WON),
  });
}

/** The best move, other than the one `played`, that is not refuted. `evaluation` is that of `position`. */
export function findDefence(
  engine: Engine,
  position: Position,
  evaluation: Evaluation,
  played: Point,
): Point | undefined {
  const tried = [played];
  for (let rest = evaluation; rest.best !== undefined && !isLost(rest) && tried.length <= MAX_CANDIDATES; ) {
    if (rest.best !== played && !isWon(tryToRefute(engine, position, rest.best))) return rest.best;
    tried.push(rest.best);
    rest = evaluate(engine, position, { maxNodes: CANDIDATE_NODES }, tried);
  }
  return undefined;
}
