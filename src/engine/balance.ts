// Looks for the move that leaves the game most nearly even, as the last mark of a Swap2 opening should.

import type { Point } from '../rules/board.ts';
import { isOver, type Position, playOn, pointsOf } from '../rules/position.ts';
import type { Engine } from './engine.ts';
import { winningChance } from './score.ts';

export interface BalancedMove {
  readonly point: Point;
  /** For the side that plays it. */
  readonly chance: number;
}

/** Successive halving: how many of the most even moves each round searches, and with how many nodes. */
const ROUNDS = [
  [Infinity, 300],
  [40, 5000],
  [12, 40_000],
  [4, 300_000],
] as const;

/** Yields the best so far after each round. It yields nothing if every move ends the game. */
export function* findBalancedMove(
  engine: Engine,
  position: Position,
  shouldStop = () => false,
): Generator<BalancedMove> {
  const free = pointsOf(position.marks, undefined).filter((point) => !isOver(playOn(position, [point])));
  let moves = free.map((point) => ({ point, chance: 0 }));
  for (const [count, maxNodes] of ROUNDS) {
    const limits = { seed: 0n, maxNodes, tableMegabytes: maxNodes > 10_000 ? 4 : 1, shouldStop };
    moves = moves
      .slice(0, count)
      .map(({ point }) => ({
        point,
        chance: 1 - winningChance(engine.analyse(playOn(position, [point]), [], limits)?.score ?? 0),
      }))
      .sort((a, b) => Math.abs(a.chance - 0.5) - Math.abs(b.chance - 0.5));
    if (!moves[0] || (shouldStop() && count !== Infinity)) return;
    yield moves[0];
  }
}
