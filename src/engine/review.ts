// A game's winning chances, move by move, and where it turned.

import type { Point } from '../rules/board.ts';
import { isOver, type Position, playOn } from '../rules/position.ts';
import type { Engine } from './engine.ts';
import { type Evaluation, evaluate } from './evaluation.ts';
import { type EvaluatedMove, type Findings, findTurningPoints } from './turning-points.ts';

export type { TooLate, TurningPoint } from './turning-points.ts';

export interface Review extends Pick<Findings, 'tooLate'> {
  /** For each position of the game, from the start; undefined while it is still to come. */
  readonly evaluations: readonly (Evaluation | undefined)[];
  /** Undefined until all is done. */
  readonly turningPoints: Findings['turningPoints'] | undefined;
}

/** Shared among the positions of a game, within these bounds for each. */
const GAME_NODES = 640_000;
const MIN_NODES = 5_000;
const MAX_NODES = 12_000;

/**
 * Yields after each position. It works backwards, so that each search finds the later positions in the table. The first
 * `openingPlies` marks were placed before anyone had a side, so they are nobody's mistakes.
 */
export function* review(engine: Engine, start: Position, moves: readonly Point[], openingPlies = 0): Generator<Review> {
  const maxNodes = Math.max(MIN_NODES, Math.min(MAX_NODES, Math.floor(GAME_NODES / (moves.length + 1))));
  const evaluations: Evaluation[] = [];
  const game: EvaluatedMove[] = [];
  let keepTable = false;
  for (let ply = moves.length; ply >= 0; ply--) {
    const before = playOn(start, moves.slice(0, ply));
    const [move, evalAfter, evalBefore] = [
      moves[ply],
      evaluations[0],
      evaluate(engine, before, { maxNodes, keepTable }),
    ];
    if (move !== undefined && evalAfter)
      game.unshift({ ply, move, reply: moves[ply + 1], before, evalBefore, evalAfter });
    evaluations.unshift(evalBefore);
    keepTable ||= !isOver(before);
    yield { evaluations: [...Array<undefined>(ply), ...evaluations], turningPoints: undefined };
  }
  yield { evaluations, ...findTurningPoints(engine, game.slice(openingPlies)) };
}
