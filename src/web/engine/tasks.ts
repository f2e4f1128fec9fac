// The tasks that the engine's worker runs. Each is a generator of results, of which the last is final.

import { advise } from '../../engine/analysis.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Level } from '../../engine/levels.ts';
import { findMissedChances } from '../../engine/missed-chances.ts';
import { checkPuzzleMove } from '../../engine/puzzle-move.ts';
import { tryToRefute } from '../../engine/refutation.ts';
import { review } from '../../engine/review.ts';
import { solve } from '../../engine/solver.ts';
import type { Point, Side } from '../../rules/board.ts';
import type { Game } from '../../rules/game.ts';
import type { Position } from '../../rules/position.ts';

const HINT_NODES = 100_000;
const SOLVER_NODES = 1_000_000;

interface WithPosition {
  readonly position: Position;
}

export const TASKS = {
  *move(engine: Engine, { position, level, seed }: WithPosition & { readonly level: Level; readonly seed: string }) {
    yield engine.play(position, level, { seed: BigInt(`0x${seed}`) }).point;
  },
  *hint(engine: Engine, { position }: WithPosition) {
    yield engine.search(position, { seed: 0n, maxNodes: HINT_NODES, tableMegabytes: 4 }).point;
  },
  /** Empty where no win was found. With `isKnown`, a win by threats is there, and the shortest one is wanted. */
  *solve(engine: Engine, { position, isKnown }: WithPosition & { readonly isKnown?: boolean }) {
    yield solve(engine, position, { maxNodes: SOLVER_NODES, ...(isKnown && { threatNodes: SOLVER_NODES / 2 }) }) ?? [];
  },
  *checkMove(
    engine: Engine,
    { position, move, moves }: WithPosition & { readonly move: Point; readonly moves: number },
  ) {
    yield checkPuzzleMove(engine, position, move, moves);
  },
  *refute(engine: Engine, { position, move }: WithPosition & { readonly move: Point }) {
    yield tryToRefute(engine, position, move);
  },
  *findMissedChances(engine: Engine, { moves, size, side }: Pick<Game, 'moves' | 'size'> & { readonly side: Side }) {
    yield findMissedChances(engine, moves, size, side);
  },
  advise: (engine: Engine, { position }: WithPosition) => advise(engine, position),
  review: (engine: Engine, { position, moves }: WithPosition & { readonly moves: readonly Point[] }) =>
    review(engine, position, moves),
};

export type Task = keyof typeof TASKS;
export type TaskInput<Name extends Task> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskResult<Name extends Task> =
  ReturnType<(typeof TASKS)[Name]> extends Generator<infer Value> ? Value : never;
