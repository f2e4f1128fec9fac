// Chooses the mistakes that a review shows, each as a card.

import type { Point, Side } from '../rules/board.ts';
import { type Position, playOn } from '../rules/position.ts';
import { madeBy } from '../rules/threats.ts';
import type { Engine } from './engine.ts';
import { type Evaluation, isLost, isWon } from './evaluation.ts';
import { attackAllowed, type MistakeKind, threatLeft } from './mistakes.ts';
import { findDefence, MAX_FORCED_PLIES, tryToRefute } from './refutation.ts';
import { movesIn, proveWin } from './solver.ts';

/** A move, with the evaluations of the positions before and after it. `ply` counts from 0. */
export interface EvaluatedMove {
  readonly ply: number;
  readonly move: Point;
  /** The opponent's answer in the game. */
  readonly reply: Point | undefined;
  readonly before: Position;
  readonly evalBefore: Evaluation;
  readonly evalAfter: Evaluation;
}

type Mistake = MistakeKind & { readonly ply: number; readonly side: Side };

export type TurningPoint = Mistake & {
  /** A move of the side that erred, which was not refuted. */
  readonly better: Point;
  /** No defence was found at any later move of this side, which lost. */
  readonly isLastChance?: boolean;
};

/** The move at which a loss shows, after the last chance. `isProved` where the solver beat every move there. */
export type TooLate = Mistake & { readonly isProved: boolean };

export interface Findings {
  readonly turningPoints: readonly TurningPoint[];
  readonly tooLate?: TooLate | undefined;
}

/** A drop in winning chance that counts as a mistake even when nothing was forced. */
export const MISTAKE_THRESHOLD = 0.2;
const PROOF = { maxNodes: 40_000 };
/** For the two cards that explain the result. */
const LONG_PROOF = { maxNodes: 100_000 };
const MAX_CARDS = 5;
/** Each candidate costs searches, whether or not it becomes a card. */
const MAX_CANDIDATE_MISTAKES = 8;

const winsSoon = (evaluation: Evaluation) => isWon(evaluation) && (evaluation.decidedIn ?? 0) <= MAX_FORCED_PLIES;
const lossOf = ({ evalBefore, evalAfter }: EvaluatedMove) => evalBefore.chance - (1 - evalAfter.chance);

/** Classifies a mistake, and names a better move; or nothing, where no other move holds. A forced win is proved first. */
function explain(engine: Engine, evaluated: EvaluatedMove, isLastChance: boolean): TurningPoint | undefined {
  const { ply, move, before, evalBefore, evalAfter } = evaluated;
  const card = { ply, side: before.turn, isLastChance };
  if (evalBefore.decidedIn === 1 && evalBefore.best !== undefined)
    return { ...card, kind: 'missed-five', better: evalBefore.best };
  const defence = findDefence(engine, before, evalBefore, move);
  if (defence === undefined) return undefined;

  const left = threatLeft(before, move);
  const holds = (point: Point) => !isWon(tryToRefute(engine, before, point));
  const block = left?.blocks.includes(defence) ? defence : left?.blocks.find(holds);
  if (left && block !== undefined) return { ...card, ...left, better: block };

  const missed = winsSoon(evalBefore) && proveWin(engine, before, 'mover', PROOF);
  if (missed && missed.point === move) return undefined;
  if (missed) return { ...card, kind: 'missed-win', moves: movesIn(missed.plies), better: missed.point };

  const after = playOn(before, [move]);
  const budget = isLastChance ? LONG_PROOF : PROOF;
  const allowed = (isLastChance || winsSoon(evalAfter)) && proveWin(engine, after, 'mover', budget);
  if (allowed) return { ...card, ...attackAllowed(after, allowed.point, 'allowed-win'), better: defence };
  if (isLastChance)
    return { ...card, ...attackAllowed(after, evaluated.reply ?? evalAfter.best ?? move), better: defence };
  return defence === evalBefore.best && lossOf(evaluated) >= MISTAKE_THRESHOLD
    ? { ...card, kind: 'slip', better: defence }
    : undefined;
}

/** The moves of the side that has lost at the end of the game, by a five or by force. */
function losersMoves(game: readonly EvaluatedMove[]): EvaluatedMove[] {
  const last = game[game.length - 1];
  if (!last || !(isWon(last.evalAfter) || isLost(last.evalAfter) || madeBy(last.before, last.move) === 'five'))
    return [];
  return game.filter(({ before }) => (before.turn === last.before.turn) === isWon(last.evalAfter));
}

/** For a game with no loser: the last move that left a threat, if no move held there. */
const unpunishedLoss = (engine: Engine, game: readonly EvaluatedMove[]): EvaluatedMove[] =>
  game
    .filter(({ before, move }) => threatLeft(before, move))
    .slice(-1)
    .filter(({ before, evalBefore, move }) => findDefence(engine, before, evalBefore, move) === undefined);

/**
 * Among moves in lost positions, the first that left a threat or allowed a double one, unless the last chance has that
 * kind.
 */
function findTooLate(engine: Engine, lost: readonly EvaluatedMove[], lastChance?: TurningPoint): TooLate | undefined {
  const classify = ({ move, reply, before, evalAfter }: EvaluatedMove) =>
    threatLeft(before, move) ?? attackAllowed(playOn(before, [move]), reply ?? evalAfter.best ?? move);
  const found =
    lost.find((evaluated) => !['allowed-attack', lastChance?.kind].includes(classify(evaluated).kind)) ??
    (lastChance ? undefined : lost[0]);
  if (!found) return undefined;
  const { ply, before } = found;
  return {
    ...classify(found),
    ply,
    side: before.turn,
    isProved: Boolean(proveWin(engine, before, 'opponent', LONG_PROOF)),
  };
}

/** How much a move deserves a card, or 0. What a beginner can see counts most, and of equals the later. */
function weightOf(evaluated: EvaluatedMove): number {
  const { ply, move, before, evalBefore, evalAfter } = evaluated;
  if (evalBefore.best === move || isLost(evalBefore) || madeBy(before, move) === 'five') return 0;
  const isObvious = evalBefore.decidedIn === 1 || threatLeft(before, move);
  const isForced = evalBefore.decidedIn === null ? winsSoon(evalAfter) : winsSoon(evalBefore) && !isLost(evalAfter);
  const loss = lossOf(evaluated);
  return isObvious || isForced || loss >= MISTAKE_THRESHOLD
    ? loss + (isObvious ? 2 : 0) + (isForced ? 0.5 : 0) + ply / 1000
    : 0;
}

/** Whether two cards are for the same side, and have the same kind of mistake or recommend the same point. */
const repeats = (a: Mistake & { better?: Point }, b: TurningPoint) =>
  a.side === b.side && (a.kind === b.kind || a.better === b.better);

export function findTurningPoints(engine: Engine, game: readonly EvaluatedMove[]): Findings {
  const losing = losersMoves(game);
  let lastChance: TurningPoint | undefined;
  for (const evaluated of [...losing].reverse()) lastChance ??= explain(engine, evaluated, true);
  const lost =
    losing.length > 0 ? losing.filter(({ ply }) => ply > (lastChance?.ply ?? -1)) : unpunishedLoss(engine, game);
  const tooLate = findTooLate(engine, lost, lastChance);

  const turningPoints = lastChance ? [lastChance] : [];
  const candidates = game
    .filter((evaluated) => evaluated.ply !== lastChance?.ply && !lost.includes(evaluated))
    .map((evaluated) => [weightOf(evaluated), evaluated] as const)
    .filter(([weight]) => weight > 0)
    .sort(([a], [b]) => b - a);
  for (const [, evaluated] of candidates.slice(0, MAX_CANDIDATE_MISTAKES)) {
    const cards = tooLate ? [...turningPoints, tooLate] : turningPoints;
    const found = cards.length < MAX_CARDS && explain(engine, evaluated, false);
    if (found && !cards.some((card) => repeats(card, found))) turningPoints.push(found);
  }
  return { turningPoints: turningPoints.sort((a, b) => a.ply - b.ply), tooLate };
}
