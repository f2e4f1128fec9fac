// Forced wins, with the line that shows them.

import { opponent, type Point } from '../rules/board.ts';
import { winningMarks } from '../rules/outcome.ts';
import { type Position, playOn } from '../rules/position.ts';
import type { Engine, Proof, ProofLimits } from './engine.ts';

export interface Budget {
  readonly maxNodes?: number;
  /**
   * How many of `maxNodes` the search by fours and threes may take. Raise it where a win by threats is known to exist.
   */
  readonly threatNodes?: number;
  readonly shouldStop?: () => boolean;
}

/** Fours and threes are tried first, since they give the shortest win; but not for long, since the search sees further. */
const THREAT_PLIES = 31;
const THREAT_NODES = 60_000;
/** For each step of a line whose win is already proved. The table holds most of them. */
const STEP_NODES = 2_000_000;
export const SOLVER_MEGABYTES = 8;

export interface Win extends Proof {
  readonly point: Point;
  readonly byThreats: boolean;
}

/** A proof that the attacker wins. With a budget of nodes alone, it is the same on every device. */
export function proveWin(
  engine: Engine,
  position: Position,
  attacker: ProofLimits['attacker'],
  { maxNodes = Infinity, threatNodes = Math.min(THREAT_NODES, maxNodes / 2), shouldStop }: Budget,
): Win | undefined {
  const limits = { attacker, shouldStop, tableMegabytes: SOLVER_MEGABYTES };
  const short = engine.prove(position, { ...limits, byThreatsWithin: THREAT_PLIES, maxNodes: threatNodes });
  const proof =
    short.plies > 0 ? short : engine.prove(position, { ...limits, maxNodes: maxNodes - short.nodes, keepTable: true });
  const { plies, point } = proof;
  return plies > 0 && point !== undefined ? { ...proof, point, byThreats: proof === short } : undefined;
}

/** The moves of a win that has just been proved, through the longest defence to the five; or none if it is stopped. */
export function lineOfWin(
  engine: Engine,
  start: Position,
  attacker: ProofLimits['attacker'],
  win: Win,
  shouldStop?: () => boolean,
): Point[] | undefined {
  const winner = attacker === 'mover' ? start.turn : opponent(start.turn);
  const line: Point[] = [];
  let position = start;
  for (let step: Proof = win; step.plies > 0 && step.point !== undefined; ) {
    line.push(step.point);
    position = playOn(position, [step.point]);
    if (winningMarks(position, step.point).length > 0) return line;
    step = engine.prove(position, {
      attacker: position.turn === winner ? 'mover' : 'opponent',
      ...(win.byThreats && { byThreatsWithin: step.plies - 1 }),
      maxNodes: STEP_NODES,
      tableMegabytes: SOLVER_MEGABYTES,
      keepTable: true,
      shouldStop,
    });
  }
  return undefined;
}

/**
 * The line of a forced win for the side to move; or none that it can prove. The budget is for the proof alone, so that
 * a win that is proved at the last moment is not thrown away.
 */
export function solve(engine: Engine, start: Position, budget: Budget): Point[] | undefined {
  const win = proveWin(engine, start, 'mover', budget);
  return win && lineOfWin(engine, start, 'mover', win);
}

/** "Win in N" counts the winner's moves, the five included. */
export const movesIn = (plies: number): number => Math.ceil(plies / 2);
