// Checks a move in a puzzle. Every limit is in nodes and the table starts empty, so every device gives the same result.

import type { Point } from '../rules/board.ts';
import { isOver, type Position, playOn } from '../rules/position.ts';
import { madeBy } from '../rules/threats.ts';
import type { Engine } from './engine.ts';
import { winningChance } from './score.ts';
import { movesIn, proveWin, SOLVER_MEGABYTES } from './solver.ts';

export type PuzzleMoveResult =
  | { readonly kind: 'five' }
  /** It still wins by force, in so many more moves against the reply that lasts longest. */
  | { readonly kind: 'wins'; readonly reply: Point; readonly moves: number }
  /** No reply is left on a full board. */
  | { readonly kind: 'fails'; readonly reply: Point | undefined }
  | { readonly kind: 'unproved' };

const PROOF_NODES = 200_000;
const LONG_PROOF_NODES = 400_000;
const SEARCH_NODES = 40_000;
/** A move fails only if no win by threats is left even with this many plies more than the puzzle needed… */
const EXTRA_PLIES = 4;
/** …and the search gives the attacker less than this chance. */
const MIN_WINNING_CHANCE = 0.85;

/** `moves` is how many the win was known to need before `move`. */
export function checkPuzzleMove(engine: Engine, before: Position, move: Point, moves: number): PuzzleMoveResult {
  if (madeBy(before, move) === 'five') return { kind: 'five' };
  const after = playOn(before, [move]);
  if (isOver(after)) return { kind: 'fails', reply: undefined };
  const table = { tableMegabytes: SOLVER_MEGABYTES };
  const byThreats = { ...table, maxNodes: PROOF_NODES, byThreatsWithin: 2 * (moves - 1) + EXTRA_PLIES };
  const wins = (reply: Point, plies: number): PuzzleMoveResult => ({ kind: 'wins', reply, moves: movesIn(plies) });

  const short = engine.prove(after, { ...byThreats, attacker: 'opponent' });
  if (short.plies > 0 && short.point !== undefined) return wins(short.point, short.plies);

  const defence = engine.analyse(after, [], { ...table, seed: 0n, maxNodes: SEARCH_NODES });
  if (!defence || 1 - winningChance(defence.score) >= MIN_WINNING_CHANCE) {
    const long = proveWin(engine, after, 'opponent', { maxNodes: LONG_PROOF_NODES });
    return long ? wins(long.point, long.plies) : { kind: 'unproved' };
  }

  const answered = playOn(after, [defence.point]);
  const rest = isOver(answered) ? undefined : engine.prove(answered, { ...byThreats, attacker: 'mover' });
  return !rest || (rest.isComplete && rest.plies === 0)
    ? { kind: 'fails', reply: defence.point }
    : { kind: 'unproved' };
}
