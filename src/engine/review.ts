// A game's winning chances, move by move, and where it turned.

import type { Point } from '../rules/board.ts';
import { isOver, type Position, playOn } from '../rules/position.ts';
import type { Engine } from './engine.ts';
import { type Rating, rate } from './rating.ts';
import { findTurningPoints, type RatedMove, type TurningPoints } from './turning-points.ts';

export type { TooLate, Turn } from './turning-points.ts';

export interface Review extends Pick<TurningPoints, 'tooLate'> {
  /** For each position of the game, from the start; undefined while it is still to come. */
  readonly ratings: readonly (Rating | undefined)[];
  /** Undefined until all is done. */
  readonly turns: TurningPoints['turns'] | undefined;
}

/** Shared among the positions of a game, within these bounds for each. */
const GAME_NODES = 1_600_000;
const FEWEST_NODES = 12_000;
const MOST_NODES = 30_000;

/** Yields as it goes. It works from the end, so that each search knows how the game went on. */
export function* review(engine: Engine, start: Position, moves: readonly Point[]): Generator<Review> {
  const maxNodes = Math.max(FEWEST_NODES, Math.min(MOST_NODES, Math.floor(GAME_NODES / (moves.length + 1))));
  const ratings: Rating[] = [];
  const game: RatedMove[] = [];
  let remember = false;
  for (let ply = moves.length; ply >= 0; ply--) {
    const before = playOn(start, moves.slice(0, ply));
    const [move, became, was] = [moves[ply], ratings[0], rate(engine, before, { maxNodes, remember })];
    if (move !== undefined && became) game.unshift({ ply, move, reply: moves[ply + 1], before, was, became });
    ratings.unshift(was);
    remember ||= !isOver(before);
    yield { ratings: [...Array<undefined>(ply), ...ratings], turns: undefined };
  }
  yield { ratings, ...findTurningPoints(engine, game) };
}
