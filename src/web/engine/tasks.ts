// The tasks that the engine's worker runs. Each is a generator of results, of which the last is final.

import { type AdviceOptions, advise } from '../../engine/analysis.ts';
import { findBalancedMove } from '../../engine/balance.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Level } from '../../engine/levels.ts';
import { findMissedChances } from '../../engine/missed-chances.ts';
import { checkPuzzleMove } from '../../engine/puzzle-move.ts';
import { tryToRefute } from '../../engine/refutation.ts';
import { review } from '../../engine/review.ts';
import { solve } from '../../engine/solver.ts';
import { chooseSide, LEVEL_CHOICE, openSwap2 } from '../../engine/swap2.ts';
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
  *openSwap2(engine: Engine, { position, seed }: WithPosition & { readonly seed: string }) {
    yield openSwap2(engine, position, { seed: BigInt(`0x${seed}`) });
  },
  *chooseSide(engine: Engine, { position }: WithPosition) {
    yield chooseSide(engine, position, LEVEL_CHOICE).side;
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
  advise: (engine: Engine, { position, ...options }: WithPosition & AdviceOptions) => advise(engine, position, options),
  balance: (engine: Engine, { position }: WithPosition) => findBalancedMove(engine, position),
  review: (engine: Engine, input: WithPosition & { readonly moves: readonly Point[]; readonly openingPlies: number }) =>
    review(engine, input.position, input.moves, input.openingPlies),
};

export type Task = keyof typeof TASKS;
export type TaskInput<Name extends Task> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskResult<Name extends Task> =
  ReturnType<(typeof TASKS)[Name]> extends Generator<infer Value> ? Value : never;
