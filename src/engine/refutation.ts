// The test that a move must pass before it is called better. It starts from an empty table and its limits are in
// nodes, so the review and the retry agree, on every device.

import type { Point } from '../rules/board.ts';
import { isOver, type Position, playOn } from '../rules/position.ts';
import type { Engine } from './engine.ts';
import { isLost, isWon, type Rating, rate } from './rating.ts';
import { winningChance } from './score.ts';
import { SOLVER_MEGABYTES } from './solver.ts';

/** Forced wins longer than this are beyond what a player is blamed for missing. */
export const HUMAN_PLIES = 15;
const THREAT_NODES = 200_000;
/** The search goes on from the fewer nodes to the more only while the opponent's chance is above `SUSPECT`. */
const FEWEST_NODES = 20_000;
const MOST_NODES = 150_000;
const SUSPECT = 0.97;
const CANDIDATE_NODES = 30_000;
const MOST_CANDIDATES = 6;

/** The opponent's outlook after `move`. The solver tries every four and three, and then the search the quiet moves. */
export function tryToRefute(engine: Engine, before: Position, move: Point): Rating {
  const after = playOn(before, [move]);
  const limits = { byThreatsWithin: HUMAN_PLIES, maxNodes: THREAT_NODES, tableMegabytes: SOLVER_MEGABYTES };
  const proof = !isOver(after) && engine.prove(after, { ...limits, attacker: 'mover' });
  if (proof && proof.plies > 0) return { chance: 1, best: proof.point, decidedIn: proof.plies };
  return rate(engine, after, {
    maxNodes: MOST_NODES,
    shouldDeepen: ({ decidedIn, nodes, score }) =>
      decidedIn === null && (nodes < FEWEST_NODES || winningChance(score) > SUSPECT),
  });
}

/** The best move, other than the one `played`, that is not refuted. `rating` is that of `position`. */
export function findDefence(engine: Engine, position: Position, rating: Rating, played: Point): Point | undefined {
  const tried = [played];
  for (let rest = rating; rest.best !== undefined && !isLost(rest) && tried.length <= MOST_CANDIDATES; ) {
    if (rest.best !== played && !isWon(tryToRefute(engine, position, rest.best))) return rest.best;
    tried.push(rest.best);
    rest = rate(engine, position, { maxNodes: CANDIDATE_NODES }, tried);
  }
  return undefined;
}
