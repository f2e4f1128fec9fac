// Checks a player's second try at a turning point.

import type { Point } from '../rules/board.ts';
import { isLost, isWon, type Rating } from './rating.ts';
import { MISTAKE_THRESHOLD, type Turn } from './turning-points.ts';

/**
 * Whether `move` is about as good as the card's. `evalBefore` rates the position before it, and `evalAfter` is what
 * `tryToRefute` made of it.
 */
export function isGoodRetry(turn: Turn, evalBefore: Rating | undefined, move: Point, evalAfter: Rating): boolean {
  if (move === turn.better) return true;
  if (isWon(evalAfter)) return false;
  // A five ends the game, so the opponent has no move left and no chance.
  if (turn.kind === 'missed-five') return evalAfter.best === undefined && evalAfter.chance === 0;
  if (turn.kind === 'missed-win') return isLost(evalAfter) || evalAfter.chance < 0.01;
  const best = evalBefore?.chance ?? 0;
  return 1 - evalAfter.chance > Math.max(best - MISTAKE_THRESHOLD / 2, best / 3);
}
