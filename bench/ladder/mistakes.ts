// How often a level makes two mistakes that people make. Every level is given the same positions.

import type { Engine } from '../../src/engine/engine.ts';
import { type Level, rungOf } from '../../src/engine/levels.ts';
import { opponent, type Point, type Side } from '../../src/rules/board.ts';
import type { Game } from '../../src/rules/game.ts';
import { type Position, playOn, positionAfter } from '../../src/rules/position.ts';
import { threatsOf } from '../../src/rules/threats.ts';
import { finishGame, levelPlayer } from '../../tools/games/play.ts';
import { pick, seededRandom } from '../../tools/random.ts';

/** A win in three to five moves. */
const SHORT_WIN_PLIES = { min: 5, max: 9 };
/** A move that keeps a win of this length has not missed the win. */
const KEPT_WIN_PLIES = 14;
const PROOF = { maxNodes: 100_000, tableMegabytes: 1 };

const kindsOf = (position: Position, side: Side) => threatsOf(position, side).map(({ kind }) => kind);

interface Mistake {
  /** The highest rung that it is measured for. */
  readonly lastRung: number;
  /** Whether it can be made in this position. */
  isPossible(position: Position): boolean;
  isMade(position: Position, move: Point): boolean;
}

export function mistakesOf(engine: Engine): readonly Mistake[] {
  const openThree: Mistake = {
    // A search tries only defences and fours here, so higher rungs would take long to show the same 0.
    lastRung: rungOf('expert'),
    isPossible: (position) =>
      String(kindsOf(position, opponent(position.turn))) === 'three' && kindsOf(position, position.turn).length === 0,
    // A four only puts off the answer.
    isMade(position, move) {
      const after = playOn(position, [move]);
      return kindsOf(after, after.turn).length > 0 && kindsOf(after, position.turn).every((kind) => kind === 'three');
    },
  };
  const shortWin: Mistake = {
    lastRung: rungOf('full'),
    isPossible: (position) =>
      kindsOf(position, opponent(position.turn)).length === 0 &&
      engine.prove(position, { ...PROOF, attacker: 'mover', byThreatsWithin: SHORT_WIN_PLIES.max }).plies >=
        SHORT_WIN_PLIES.min,
    isMade: (position, move) =>
      engine.prove(playOn(position, [move]), { ...PROOF, attacker: 'opponent', byThreatsWithin: KEPT_WIN_PLIES })
        .plies === 0,
  };
  return [openThree, shortWin];
}

/** Positions in which `mistake` can be made, each from another of Easy's games. */
export function positionsFor(engine: Engine, mistake: Mistake, openings: readonly Game[], count: number): Position[] {
  const found: Position[] = [];
  for (let seed = 0; found.length < count; seed++) {
    const random = seededRandom(seed);
    const easy = levelPlayer(engine, 'easy', seed);
    const { moves, size } = finishGame({ x: easy, o: easy }, pick(random, openings));
    const position = positionAfter(moves.slice(0, pick(random, [...moves.keys()])), size);
    if (mistake.isPossible(position)) found.push(position);
  }
  return found;
}

export function shareMade(engine: Engine, level: Level, mistake: Mistake, positions: readonly Position[]): number {
  const isMade = (position: Position, seed: number) =>
    mistake.isMade(position, engine.play(position, level, { seed: BigInt(seed) }).point);
  return positions.filter(isMade).length / positions.length;
}
