// An independent check of a move that a review recommends. It shares no limit and no table with the review.

import type { Engine } from '../../src/engine/engine.ts';
import type { Point } from '../../src/rules/board.ts';
import { isOver, type Position, playOn } from '../../src/rules/position.ts';

export const WITHIN_PLIES = 15;
const THREAT_NODES = 20_000_000;

/** The plies in which the opponent wins after `move`, by every four and three or else by a search; or `Infinity`. */
export function losesIn(engine: Engine, before: Position, move: Point, searchNodes: number): number {
  const after = playOn(before, [move]);
  if (isOver(after)) return Infinity;
  const { plies } = engine.prove(after, { attacker: 'mover', byThreatsWithin: WITHIN_PLIES, maxNodes: THREAT_NODES });
  if (plies > 0) return plies;
  const decidedIn = engine.analyse(after, [], { seed: 1n, maxNodes: searchNodes })?.decidedIn ?? 0;
  return decidedIn > 0 ? decidedIn : Infinity;
}
