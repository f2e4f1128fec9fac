// Judges another try at a turning point.

import type { Point } from '../rules/board.ts';
import { isLost, isWon, type Rating } from './rating.ts';
import { SLIP, type Turn } from './turning-points.ts';

/**
 * Whether `move` is about as good as the card's. `was` rates the position before it, and `became` is what
 * `tryToRefute` made of it.
 */
export function isGoodRetry(turn: Turn, was: Rating | undefined, move: Point, became: Rating): boolean {
  if (move === turn.better) return true;
  if (isWon(became)) return false;
  // A five ends the game, so the opponent has no move left and no chance.
  if (turn.kind === 'missed-five') return became.best === undefined && became.chance === 0;
  if (turn.kind === 'missed-win') return isLost(became) || became.chance < 0.01;
  const best = was?.chance ?? 0;
  return 1 - became.chance > Math.max(best - SLIP / 2, best / 3);
}
