// A game's winning chances, move by move, and where it turned.

import type { Point } from '../rules/board.ts';
import { isOver, type Position, playOn } from '../rules/position.ts';
import type { Engine } from './engine.ts';
import { type Rating, rate } from './rating.ts';
import { type EvaluatedMove, findTurningPoints, type TurningPoints } from './turning-points.ts';

export type { TooLate, Turn } from './turning-points.ts';

export interface Review extends Pick<TurningPoints, 'tooLate'> {
  /** For each position of the game, from the start; undefined while it is still to come. */
  readonly ratings: readonly (Rating | undefined)[];
  /** Undefined until all is done. */
  readonly turns: TurningPoints['turns'] | undefined;
}

/** Shared among the positions of a game, within these bounds for each. */
const GAME_NODES = 1_600_000;
const MIN_NODES = 12_000;
const MAX_NODES = 30_000;

/** Yields after each position. It works backwards, so that each search finds the later positions in the table. */
export function* review(engine: Engine, start: Position, moves: readonly Point[]): Generator<Review> {
  const maxNodes = Math.max(MIN_NODES, Math.min(MAX_NODES, Math.floor(GAME_NODES / (moves.length + 1))));
  const ratings: Rating[] = [];
  const game: EvaluatedMove[] = [];
  let keepTable = false;
  for (let ply = moves.length; ply >= 0; ply--) {
    const before = playOn(start, moves.slice(0, ply));
    const [move, evalAfter, evalBefore] = [moves[ply], ratings[0], rate(engine, before, { maxNodes, keepTable })];
    if (move !== undefined && evalAfter)
      game.unshift({ ply, move, reply: moves[ply + 1], before, evalBefore, evalAfter });
    ratings.unshift(evalBefore);
    keepTable ||= !isOver(before);
    yield { ratings: [...Array<undefined>(ply), ...ratings], turns: undefined };
  }
  yield { ratings, ...findTurningPoints(engine, game) };
}
