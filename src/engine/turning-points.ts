// The moves of a game that a review speaks of.

import type { Point, Side } from '../rules/board.ts';
import { type Position, playOn } from '../rules/position.ts';
import { madeBy } from '../rules/threats.ts';
import type { Engine } from './engine.ts';
import { attackAllowed, type Fault, threatLeft } from './faults.ts';
import { isLost, isWon, type Rating } from './rating.ts';
import { findDefence, HUMAN_PLIES, tryToRefute } from './refutation.ts';
import { movesIn, proveWin } from './solver.ts';

/** A move, with the ratings of the positions before and after it. `ply` counts from 0. */
export interface RatedMove {
  readonly ply: number;
  readonly move: Point;
  /** The opponent's answer in the game. */
  readonly reply: Point | undefined;
  readonly before: Position;
  readonly was: Rating;
  readonly became: Rating;
}

type Mistake = Fault & { readonly ply: number; readonly side: Side };

export type Turn = Mistake & {
  /** A move of the side that erred, which was not refuted. */
  readonly better: Point;
  /** No defence was found at any later move of this side, which lost. */
  readonly isLastChance?: boolean;
};

/** The move at which a loss shows, after the last chance. `isProved` where the solver beat every move there. */
export type TooLate = Mistake & { readonly isProved: boolean };

export interface TurningPoints {
  readonly turns: readonly Turn[];
  readonly tooLate?: TooLate | undefined;
}

/** A loss of chance that is worth a word even when nothing was forced. */
export const SLIP = 0.2;
const PROOF = { maxNodes: 40_000 };
/** For the two cards that explain the result. */
const LONG_PROOF = { maxNodes: 100_000 };
const MOST_CARDS = 5;
/** Each suspect costs searches, whether or not it becomes a card. */
const MOST_SUSPECTS = 8;

const winsSoon = (rating: Rating) => isWon(rating) && (rating.decidedIn ?? 0) <= HUMAN_PLIES;
const lossOf = ({ was, became }: RatedMove) => was.chance - (1 - became.chance);

/** The fault of a move, with a better one; or nothing, where no other move holds. A forced win is proved first. */
function explain(engine: Engine, rated: RatedMove, isLastChance: boolean): Turn | undefined {
  const { ply, move, before, was, became } = rated;
  const card = { ply, side: before.turn, isLastChance };
  if (was.decidedIn === 1 && was.best !== undefined) return { ...card, kind: 'missed-five', better: was.best };
  const defence = findDefence(engine, before, was, move);
  if (defence === undefined) return undefined;

  const left = threatLeft(before, move);
  const holds = (point: Point) => !isWon(tryToRefute(engine, before, point));
  const block = left?.blocks.includes(defence) ? defence : left?.blocks.find(holds);
  if (left && block !== undefined) return { ...card, ...left, better: block };

  const missed = winsSoon(was) && proveWin(engine, before, 'mover', PROOF);
  if (missed && missed.point === move) return undefined;
  if (missed) return { ...card, kind: 'missed-win', moves: movesIn(missed.plies), better: missed.point };

  const after = playOn(before, [move]);
  const budget = isLastChance ? LONG_PROOF : PROOF;
  const allowed = (isLastChance || winsSoon(became)) && proveWin(engine, after, 'mover', budget);
  if (allowed) return { ...card, ...attackAllowed(after, allowed.point, 'allowed-win'), better: defence };
  if (isLastChance) return { ...card, ...attackAllowed(after, rated.reply ?? became.best ?? move), better: defence };
  return defence === was.best && lossOf(rated) >= SLIP ? { ...card, kind: 'slip', better: defence } : undefined;
}

/** The moves of the side that has lost at the end of the game, by a five or by force. */
function losersMoves(game: readonly RatedMove[]): RatedMove[] {
  const last = game[game.length - 1];
  if (!last || !(isWon(last.became) || isLost(last.became) || madeBy(last.before, last.move) === 'five')) return [];
  return game.filter(({ before }) => (before.turn === last.before.turn) === isWon(last.became));
}

/** For a game with no loser: the last move that left a threat, if no move held there. */
const letOff = (engine: Engine, game: readonly RatedMove[]): RatedMove[] =>
  game
    .filter(({ before, move }) => threatLeft(before, move))
    .slice(-1)
    .filter(({ before, was, move }) => findDefence(engine, before, was, move) === undefined);

/** Among moves that were all lost, the first that left a threat or met a double one, and says something new. */
function findTooLate(engine: Engine, lost: readonly RatedMove[], lastChance?: Turn): TooLate | undefined {
  const faultOf = ({ move, reply, before, became }: RatedMove) =>
    threatLeft(before, move) ?? attackAllowed(playOn(before, [move]), reply ?? became.best ?? move);
  const found =
    lost.find((rated) => !['allowed-attack', lastChance?.kind].includes(faultOf(rated).kind)) ??
    (lastChance ? undefined : lost[0]);
  if (!found) return undefined;
  const { ply, before } = found;
  return {
    ...faultOf(found),
    ply,
    side: before.turn,
    isProved: Boolean(proveWin(engine, before, 'waiter', LONG_PROOF)),
  };
}

/** How much a move deserves a card, or 0. What a beginner can see counts most, and of equals the later. */
function weightOf(rated: RatedMove): number {
  const { ply, move, before, was, became } = rated;
  if (was.best === move || isLost(was) || madeBy(before, move) === 'five') return 0;
  const isPlain = was.decidedIn === 1 || threatLeft(before, move);
  const isForced = was.decidedIn === null ? winsSoon(became) : winsSoon(was) && !isLost(became);
  const loss = lossOf(rated);
  return isPlain || isForced || loss >= SLIP ? loss + (isPlain ? 2 : 0) + (isForced ? 0.5 : 0) + ply / 1000 : 0;
}

/** Whether two cards tell one side of the same kind of fault, or send it to the same point. */
const repeats = (a: Mistake & { better?: Point }, b: Turn) =>
  a.side === b.side && (a.kind === b.kind || a.better === b.better);

export function findTurningPoints(engine: Engine, game: readonly RatedMove[]): TurningPoints {
  const losing = losersMoves(game);
  let lastChance: Turn | undefined;
  for (const rated of [...losing].reverse()) lastChance ??= explain(engine, rated, true);
  const lost = losing.length > 0 ? losing.filter(({ ply }) => ply > (lastChance?.ply ?? -1)) : letOff(engine, game);
  const tooLate = findTooLate(engine, lost, lastChance);

  const turns = lastChance ? [lastChance] : [];
  const suspects = game
    .filter((rated) => rated.ply !== lastChance?.ply && !lost.includes(rated))
    .map((rated) => [weightOf(rated), rated] as const)
    .filter(([weight]) => weight > 0)
    .sort(([a], [b]) => b - a);
  for (const [, rated] of suspects.slice(0, MOST_SUSPECTS)) {
    const cards = tooLate ? [...turns, tooLate] : turns;
    const turn = cards.length < MOST_CARDS && explain(engine, rated, false);
    if (turn && !cards.some((card) => repeats(card, turn))) turns.push(turn);
  }
  return { turns: turns.sort((a, b) => a.ply - b.ply), tooLate };
}
