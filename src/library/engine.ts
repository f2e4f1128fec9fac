// `senk/engine`. The engine runs on a thread of its own, one call at a time. It is loaded at the first call.

import { MAX_CANDIDATES } from '../engine/analysis.ts';
import { LEVELS } from '../engine/levels.ts';
import { isOver } from '../rules/position.ts';
import { positionOf, requireOptions, requireWhole } from './convert.ts';
import { runOnThread } from './engine-client.ts';
import type { Point, Position } from './rules.ts';

export interface Limits {
  /** How long it may think, which may be `Infinity`. By default 1,000, unless `nodes` or a `level` is given. */
  readonly ms?: number | undefined;
  /** With this alone, the answer is the same on every machine, for one version of Senk. */
  readonly nodes?: number | undefined;
  /** Aborting it stops the engine at once, and rejects the call with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

export interface MoveOptions extends Limits {
  /** A rung of the ladder, from 1 to 17, which has its own number of nodes. Without it, full strength. */
  readonly level?: number | undefined;
  /** A whole number that makes games differ. By default, 0. */
  readonly seed?: number | undefined;
}

export interface AnalysisOptions extends Limits {
  /** How many of the best moves, from 1 to 5. By default, 3. */
  readonly count?: number | undefined;
  /** Called each time that a deeper analysis is ready. */
  readonly onProgress?: ((analysis: Analysis) => void) | undefined;
}

export interface Candidate {
  readonly move: Point;
  /** For the side to move, from 0 to 1. A draw counts as half. */
  readonly chance: number;
  /** The moves that the engine expects, from `move` on. */
  readonly line: readonly Point[];
  /** Only where it is proved: the winner's moves to five. Negative if the move loses. */
  readonly winsIn?: number;
}

export interface Analysis {
  /** Best first. Fewer than `count` where all other moves lose at once. */
  readonly candidates: readonly Candidate[];
  readonly nodes: number;
}

export interface Proof {
  /** The winner's moves, the five included. */
  readonly winsIn: number;
  /** Both sides' moves to the five, through the longest defence that was found. */
  readonly line: readonly Point[];
}

const DEFAULT_MS = 1000;

function taskOf(given: Position, options: MoveOptions) {
  const { ms, nodes, level } = requireOptions(options);
  const position = positionOf(given);
  if (isOver(position)) throw new RangeError('the game is over');
  if (ms !== undefined && !(typeof ms === 'number' && ms >= 0)) throw new RangeError(`ms must be 0 or more, not ${ms}`);
  return {
    position,
    ms: ms ?? (nodes === undefined && level === undefined ? DEFAULT_MS : Infinity),
    maxNodes: nodes === undefined ? Infinity : requireWhole('nodes', nodes, 1, 2e9),
  };
}

/** A move for the side whose turn it is. Each of the three rejects with a `RangeError` if the game is over. */
export async function bestMove(position: Position, options: MoveOptions = {}): Promise<Point> {
  const { level: rung, seed = 0 } = options;
  const level = rung === undefined ? undefined : LEVELS[requireWhole('level', rung, 1, LEVELS.length) - 1];
  const input = { ...taskOf(position, options), level, seed: requireWhole('seed', seed, 0, Number.MAX_SAFE_INTEGER) };
  return runOnThread('bestMove', input, options.signal);
}

/** The best moves, by rounds of longer searches. It finishes the round that passes `nodes`, and ends once all are proved. */
export async function analyse(position: Position, options: AnalysisOptions = {}): Promise<Analysis> {
  const input = { ...taskOf(position, options), count: requireWhole('count', options.count ?? 3, 1, MAX_CANDIDATES) };
  return runOnThread('analyse', input, options.signal, options.onProgress);
}

/** A forced win for the side to move, against every defence. Null means that none was found, not that there is none. */
export async function prove(position: Position, limits: Limits = {}): Promise<Proof | null> {
  return runOnThread('prove', taskOf(position, limits), limits.signal);
}
