// Turns a position into a puzzle, if it makes a sound one.

import type { Engine } from '../../src/engine/engine.ts';
import { checkPuzzleMove } from '../../src/engine/puzzle-move.ts';
import { winningChance } from '../../src/engine/score.ts';
import { movesIn, solve } from '../../src/engine/solver.ts';
import type { Puzzle } from '../../src/notation/puzzle.ts';
import { opponent } from '../../src/rules/board.ts';
import { type Position, passed, playOn, pointsOf } from '../../src/rules/position.ts';
import { threatsOf } from '../../src/rules/threats.ts';
import { checkLoss, checkWin } from '../../tools/solver/checker.ts';
import { strategyOf } from '../../tools/solver/strategy.ts';
import { madeAlong, themesOfDefence, themesOfWin } from './themes.ts';

type Found = Omit<Puzzle, 'id'> | undefined;

const MAX_PLIES = 23;
/** What a win may cost to prove, so that a cheap phone checks it quickly. */
const PUZZLE_NODES = 50_000;
const QUICK = { maxNodes: 4000, tableMegabytes: 1, byThreatsWithin: 11 };
/** After the only defence, the search must give the defender at least this chance. */
const MIN_DEFENDER_CHANCE = 0.3;

/** The moves of the shortest win by threats, or 0. */
export const movesToWin = (engine: Engine, position: Position): number =>
  movesIn(
    engine.prove(position, { attacker: 'mover', byThreatsWithin: MAX_PLIES, maxNodes: PUZZLE_NODES, tableMegabytes: 1 })
      .plies,
  );

const facesFour = (position: Position) =>
  threatsOf(position, opponent(position.turn)).some(({ kind }) => kind !== 'three');

const markCount = ({ marks }: Position) => marks.filter(Boolean).length;
const rounded = (difficulty: number) => Math.round(difficulty / 10) * 10;

export function winPuzzle(engine: Engine, position: Position, moves: number): Found {
  const line = solve(engine, position, { maxNodes: 4 * PUZZLE_NODES }) ?? [];
  const [answer] = line;
  // Where a four must be blocked, the first move is no choice.
  if (answer === undefined || movesIn(line.length) !== moves || (moves > 1 && facesFour(position))) return undefined;
  const verdict = checkPuzzleMove(engine, position, answer, moves);
  if (verdict.kind !== (moves === 1 ? 'five' : 'wins')) return undefined;
  if (!checkWin(position, strategyOf(engine), line.length)) throw new Error('the checker does not accept a win');
  const isObvious = engine.predict(position, { seed: 0n, policyNoise: 0 }).point === answer || moves <= 2;
  const threes = madeAlong(position, line).filter((made) => made === 'three').length;
  const difficulty = rounded(80 * moves + 40 * threes + (isObvious ? 0 : 60) + markCount(position));
  return { position, moves, answers: [answer], difficulty, themes: themesOfWin(position, line) };
}

/** A threat that one move alone stops. */
export function defencePuzzle(engine: Engine, position: Position): Found {
  if (facesFour(position) || engine.prove(passed(position), { attacker: 'mover', ...QUICK }).plies === 0)
    return undefined;
  const first = engine.prove(position, { attacker: 'opponent', ...QUICK });
  if (first.plies > 0 || first.point === undefined || !first.isComplete) return undefined;
  const answer = first.point;
  let longest = 0;
  for (const point of pointsOf(position.marks, undefined)) {
    if (point === answer) continue;
    const { plies } = engine.prove(playOn(position, [point]), { attacker: 'mover', ...QUICK, keepTable: true });
    if (plies === 0) return undefined;
    longest = Math.max(longest, plies);
  }
  const after = engine.analyse(playOn(position, [answer]), [], { seed: 0n, maxNodes: 30_000, tableMegabytes: 1 });
  if (!after || 1 - winningChance(after.score) < MIN_DEFENDER_CHANCE) return undefined;
  if (!checkLoss(position, strategyOf(engine), [answer])) throw new Error('the checker does not accept a defence');
  const difficulty = rounded(60 + 60 * movesIn(longest) + markCount(position));
  return { position, moves: 0, answers: [answer], difficulty, themes: themesOfDefence(position, answer) };
}
