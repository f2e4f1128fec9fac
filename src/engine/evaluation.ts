// Evaluates a position by a search, as a winning chance and a best move.

import type { Point } from '../rules/board.ts';
import { fivesOn, isOver, type Position } from '../rules/position.ts';
import type { Engine, SearchLimits } from './engine.ts';
import { winningChance } from './score.ts';
import { SOLVER_MEGABYTES } from './solver.ts';

export interface Evaluation {
  /** For the side to move. */
  readonly chance: number;
  readonly best: Point | undefined;
  readonly decidedIn: number | null;
}

/** Among the moves that are not `excluded`. With none left, there is no best one. */
export function evaluate(
  engine: Engine,
  position: Position,
  limits: Omit<SearchLimits, 'seed'>,
  excluded: readonly Point[] = [],
): Evaluation {
  if (isOver(position)) return { chance: fivesOn(position).length > 0 ? 0 : 0.5, best: undefined, decidedIn: 0 };
  const result = engine.analyse(position, excluded, { seed: 0n, tableMegabytes: SOLVER_MEGABYTES, ...limits });
  return { chance: winningChance(result?.score ?? 0), best: result?.point, decidedIn: result?.decidedIn ?? null };
}

/** Whether the search saw a forced win, or a forced loss, for the side to move. That is no proof. */
export const isWon = ({ decidedIn }: Evaluation): boolean => (decidedIn ?? 0) > 0;
export const isLost = ({ decidedIn }: Evaluation): boolean => (decidedIn ?? 0) < 0;
