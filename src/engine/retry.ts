// Checks a player's second try at a turning point.

import type { Point } from '../rules/board.ts';
import { type Evaluation, isLost, isWon } from './evaluation.ts';
import { MISTAKE_THRESHOLD, type TurningPoint } from './turning-points.ts';

/**
 * Whether `move` is about as good as the recommended one. `evalBefore` is the evaluation before it, and `evalAfter` is
 * the result of `tryToRefute`.
 */
export function isGoodRetry(
  turningPoint: TurningPoint,
  evalBefore: Evaluation | undefined,
  move: Point,
  evalAfter: Evaluation,
): boolean {
  if (move === turningPoint.better) return true;
  if (isWon(evalAfter)) return false;
  // A five ends the game, so the opponent has no move left and no chance.
  if (turningPoint.kind === 'missed-five') return evalAfter.best === undefined && evalAfter.chance === 0;
  if (turningPoint.kind === 'missed-win') return isLost(evalAfter) || evalAfter.chance < 0.01;
  const best = evalBefore?.chance ?? 0;
  return 1 - evalAfter.chance > Math.max(best - MISTAKE_THRESHOLD / 2, best / 3);
}
