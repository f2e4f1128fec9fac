// Where a game turned, and why.

import { opponent, type Point, type Side } from '../rules/board.ts';
import { fivesOn, isOver, type Position, playOn } from '../rules/position.ts';
import { type Made, madeBy, threatsOf } from '../rules/threats.ts';
import type { Engine } from './engine.ts';
import { winningChance } from './score.ts';
import { movesIn, proveWin } from './solver.ts';

export interface Rating {
  /** For the side to move. */
  readonly chance: number;
  readonly best: Point | undefined;
  readonly decidedIn: number | null;
}

/** `better` is always a move of the side that erred. */
type Fault = { readonly better: Point } & (
  | { readonly kind: 'missed-five' | 'slip' }
  | { readonly kind: 'left-four' | 'left-three'; readonly from: Point; readonly to: Point }
  | { readonly kind: 'missed-win'; readonly moves: number }
  | { readonly kind: 'allowed-double'; readonly at: Point; readonly made: Double }
  | { readonly kind: 'allowed-win'; readonly at: Point }
);

const DOUBLES = ['double-four', 'four-three', 'double-three'] as const satisfies readonly Made[];
type Double = (typeof DOUBLES)[number];

/** The move at `ply`, counted from 0, was the fault. */
export type Turn = Fault & { readonly ply: number; readonly side: Side };

export interface Review {
  /** For each position of the game, from the start; undefined while it is still to come. */
  readonly ratings: readonly (Rating | undefined)[];
  /** Undefined until all is done. */
  readonly turns: readonly Turn[] | undefined;
}

/** Shared among the positions of a game, within these bounds for each. */
const GAME_NODES = 1_600_000;
const FEWEST_NODES = 12_000;
export const MOST_NODES = 50_000;
const PROOF_NODES = 40_000;

/** A loss of chance that is worth a word even when nothing was forced. */
export const SLIP = 0.2;
/** Forced wins longer than this are beyond what a player is blamed for. */
const HUMAN_PLIES = 15;
const MOST_TURNS = 5;

export function rate(engine: Engine, position: Position, maxNodes: number, remember = false): Rating {
  if (isOver(position)) return { chance: fivesOn(position).length > 0 ? 0 : 0.5, best: undefined, decidedIn: 0 };
  const thought = engine.analyse(position, [], { seed: 0n, maxNodes, remember, tableMegabytes: 8 });
  return { chance: winningChance(thought?.score ?? 0), best: thought?.point, decidedIn: thought?.decidedIn ?? null };
}

/** What the rules alone can say: a five not taken, or a threat not answered though it could be. */
function plainFault(before: Position, after: Position, move: Point, best: Point): Fault | undefined {
  const { size, turn } = before;
  if (madeBy(before, move) === 'five') return undefined;
  if (madeBy(before, best) === 'five') return { kind: 'missed-five', better: best };
  const faced = threatsOf(before.marks, size, opponent(turn));
  const [left] = threatsOf(after.marks, size, opponent(turn));
  const isFour = left?.kind !== 'three';
  if (!left || (!isFour && threatsOf(after.marks, size, turn).some(({ kind }) => kind !== 'three'))) return undefined;
  const urgent = faced.filter(({ kind }) => (kind !== 'three') === isFour);
  const blocks = left.blocks.filter((block) => urgent.every((threat) => threat.blocks.includes(block)));
  const better = blocks.includes(best) ? best : blocks[0];
  const ends = { from: left.marks[0] ?? move, to: left.marks[left.marks.length - 1] ?? move };
  // Having to block a four is no neglect of a three.
  if (better === undefined || (!isFour && faced.length > urgent.length)) return undefined;
  return { kind: isFour ? 'left-four' : 'left-three', better, ...ends };
}

const winsSoon = ({ decidedIn }: Rating) => decidedIn !== null && decidedIn > 0 && decidedIn <= HUMAN_PLIES;

/** The search only suggests these. What is said of a forced win is proved first. */
function deepFault(engine: Engine, before: Position, after: Position, was: Rating, became: Rating): Fault | undefined {
  const better = was.best;
  const budget = { maxNodes: PROOF_NODES };
  if (better === undefined) return undefined;
  const missed = winsSoon(was) && proveWin(engine, before, 'mover', budget);
  if (missed) return { kind: 'missed-win', better: missed.point, moves: movesIn(missed.plies) };
  const allowed = winsSoon(became) && proveWin(engine, after, 'mover', budget);
  if (!allowed) return was.chance - (1 - became.chance) >= SLIP ? { kind: 'slip', better } : undefined;
  const made = DOUBLES.find((double) => double === madeBy(after, allowed.point));
  const at = allowed.point;
  return made ? { kind: 'allowed-double', better, at, made } : { kind: 'allowed-win', better, at };
}

function findTurns(
  engine: Engine,
  positions: readonly Position[],
  moves: readonly Point[],
  ratings: readonly Rating[],
) {
  const suspects = moves.flatMap((move, ply) => {
    const [before, after, was, became] = [positions[ply], positions[ply + 1], ratings[ply], ratings[ply + 1]];
    if (!before || !after || !was || !became || was.best === undefined || was.best === move) return [];
    const plain = plainFault(before, after, move, was.best);
    const isNowLost = was.decidedIn === null && winsSoon(became);
    const isWinLetGo = winsSoon(was) && (became.decidedIn ?? 1) > 0;
    const loss = was.chance - (1 - became.chance);
    if (!plain && !isNowLost && !isWinLetGo && loss < SLIP) return [];
    // What a beginner can see for themselves counts most, and of equals the later, which decided the game.
    const weight = loss + (plain ? 1 : 0) + (isNowLost || isWinLetGo ? 0.5 : 0) + ply / 1000;
    return [{ ply, side: before.turn, weight, explain: () => plain ?? deepFault(engine, before, after, was, became) }];
  });
  const turns: Turn[] = [];
  for (const { ply, side, explain } of suspects.sort((a, b) => b.weight - a.weight)) {
    const fault = turns.length < MOST_TURNS ? explain() : undefined;
    if (fault && fault.better !== moves[ply]) turns.push({ ...fault, ply, side });
  }
  return turns.sort((a, b) => a.ply - b.ply);
}

/** Yields as it goes. It works from the end, so that each search knows how the game went on. */
export function* review(engine: Engine, start: Position, moves: readonly Point[]): Generator<Review> {
  const positions = [...moves.keys(), moves.length].map((ply) => playOn(start, moves.slice(0, ply)));
  const maxNodes = Math.max(FEWEST_NODES, Math.min(MOST_NODES, Math.floor(GAME_NODES / positions.length)));
  const ratings: Rating[] = [];
  let remember = false;
  for (const position of [...positions].reverse()) {
    ratings.unshift(rate(engine, position, maxNodes, remember));
    remember ||= !isOver(position);
    yield { ratings: [...Array<undefined>(positions.length - ratings.length), ...ratings], turns: undefined };
  }
  yield { ratings, turns: findTurns(engine, positions, moves, ratings) };
}
