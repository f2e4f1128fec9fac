// Turns self-play games into training examples: for each searched position, a chance of winning and a best move.

import { isDecided, winningChance } from '../src/engine/score.ts';
import { NONE, type SelfPlayGame } from './games.ts';

/** How much of a position's target comes from the next position's, and not from its own search: λ of TD(λ). */
const LAMBDA = 0.7;

/** Parallel arrays with an entry for each ply of each game, since there are millions. */
export interface Examples {
  readonly moves: Int16Array;
  /** How many moves of its game come before it. */
  readonly plies: Int16Array;
  /** 1 where its game is under exactly five. */
  readonly isExact: Uint8Array;
  readonly targets: Float32Array;
  /** -1 where no move is worth learning. */
  readonly bests: Int16Array;
  /** The entries that were searched. */
  readonly searched: Int32Array;
}

/** For each ply, the mover's chance. What follows an exploring move says nothing of the position before it. */
export function targetsOf({ plies, result }: SelfPlayGame): number[] {
  const targets: number[] = [];
  let next = 0.5 + (plies.length % 2 === 0 ? result : -result) / 2;
  for (const { move, best, score } of plies.toReversed()) {
    const lambda = score === NONE ? 1 : move !== best || isDecided(score) ? 0 : LAMBDA;
    next = lambda * (1 - next) + (1 - lambda) * winningChance(score);
    targets.push(next);
  }
  return targets.reverse();
}

export function examplesOf(games: readonly SelfPlayGame[]): Examples {
  const plies = games.flatMap((game) => game.plies);
  const isLost = (score: number) => score < 0 && isDecided(score);
  return {
    moves: Int16Array.from(plies, ({ move }) => move),
    plies: Int16Array.from(games.flatMap((game) => [...game.plies.keys()])),
    isExact: Uint8Array.from(games.flatMap((game) => game.plies.map(() => Number(game.rule === 'exact')))),
    targets: Float32Array.from(games.flatMap(targetsOf)),
    bests: Int16Array.from(plies, ({ best, score }) => (score === NONE || isLost(score) ? -1 : best)),
    searched: Int32Array.from([...plies.keys()].filter((entry) => plies[entry]?.score !== NONE)),
  };
}
