// The moments of a game that make a puzzle for one of its players: a win that they missed, or a threat that they left.

import { type Point, type Side, sideAt } from '../rules/board.ts';
import { isOver, type Position, passed, playOn, pointsOf, positionAfter } from '../rules/position.ts';
import { threatsOf } from '../rules/threats.ts';
import type { Engine } from './engine.ts';
import { movesIn, proveWin } from './solver.ts';

export interface MissedChance {
  readonly position: Position;
  /** The moves that the win needs, or 0 for a defence. */
  readonly moves: number;
  readonly answers: readonly Point[];
}

/** A longer win is too hard to be held against anyone. */
const SHORT_PLIES = 7;
/** A move keeps a win, or fails to defend, if a win this long follows it. */
const LONG_PLIES = 15;
const MAX_ANSWERS = 6;
/** For the search that goes beyond fours and threes. */
const FULL_BUDGET = { maxNodes: 100_000 };

const prove = (engine: Engine, position: Position, attacker: 'mover' | 'opponent', byThreatsWithin: number) =>
  engine.prove(position, { attacker, byThreatsWithin, maxNodes: 20_000, tableMegabytes: 1 });

function missedWin(engine: Engine, position: Position, move: Point): MissedChance | undefined {
  const { plies, point } = prove(engine, position, 'mover', SHORT_PLIES);
  const after = playOn(position, [move]);
  if (plies === 0 || point === undefined || isOver(after)) return undefined;
  const kept = prove(engine, after, 'opponent', LONG_PLIES);
  return kept.isComplete && kept.plies === 0 ? { position, moves: movesIn(plies), answers: [point] } : undefined;
}

function threatLeft(engine: Engine, position: Position, move: Point): MissedChance | undefined {
  const winsFrom = (from: Position, plies: number) => !isOver(from) && prove(engine, from, 'mover', plies).plies > 0;
  const isLeft = winsFrom(playOn(position, [move]), SHORT_PLIES) && winsFrom(passed(position), SHORT_PLIES);
  // With a win of one's own, defending is not the lesson.
  if (!isLeft || winsFrom(position, LONG_PLIES)) return undefined;
  const defends = (point: Point): boolean => {
    const after = playOn(position, [point]);
    if (isOver(after) || winsFrom(after, LONG_PLIES)) return false;
    // A four defends only if the threat is gone once it has been blocked.
    const block = threatsOf(after, position.turn).find(({ kind }) => kind === 'four')?.points[0];
    return block === undefined || !winsFrom(passed(playOn(after, [block])), SHORT_PLIES);
  };
  const answers = pointsOf(position.marks, undefined).filter(defends);
  return answers.length > 0 && answers.length <= MAX_ANSWERS ? { position, moves: 0, answers } : undefined;
}

/** As `threatLeft`, with only the answers that also save the game, as far as the solver sees. */
function gameLeft(engine: Engine, position: Position, move: Point): MissedChance | undefined {
  const answers = threatLeft(engine, position, move)?.answers.filter(
    (point) => !proveWin(engine, playOn(position, [point]), 'mover', FULL_BUDGET),
  );
  return answers?.length ? { position, moves: 0, answers } : undefined;
}

/** At most one of each kind: the last in the game. Every limit is in nodes, so every device finds the same. */
export function findMissedChances(engine: Engine, moves: readonly Point[], size: number, side: Side): MissedChance[] {
  const turns = [...moves.entries()].filter(([ply]) => sideAt(ply) === side).reverse();
  const last = (find: typeof missedWin) => {
    for (const [ply, move] of turns) {
      const chance = find(engine, positionAfter(moves.slice(0, ply), size), move);
      if (chance) return chance;
    }
    return undefined;
  };
  // A beginner's game is often lost before the open three that ends it, which is still the lesson.
  return [last(missedWin), last(gameLeft) ?? last(threatLeft)].flatMap((chance) => chance ?? []);
}
