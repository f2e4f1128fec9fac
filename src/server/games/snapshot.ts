// A game as its players and spectators are sent it.

import { makePoint } from '../../notation/pos.ts';
import { deadlinesOf, type Timeouts } from '../../online/fair-play.ts';
import type { Snapshot } from '../../protocol/game.ts';
import { timeLeft } from '../../rules/game.ts';
import { sideToAct } from '../../rules/opening.ts';
import type { GameState } from './state.ts';
import type { StoredGame } from './store.ts';

/** A finished rated game shows the ratings that it was played at. */
export function playersAt({ ratings }: GameState, players: StoredGame['players']): StoredGame['players'] {
  if (!ratings) return players;
  const { x, o } = players;
  return {
    x: x.name ? { ...x, rating: ratings.x.before } : x,
    o: o.name ? { ...o, rating: ratings.o.before } : o,
  };
}

export const ratingChangeOf = ({ ratings }: GameState): Snapshot['ratingChange'] =>
  ratings && { x: ratings.x.after - ratings.x.before, o: ratings.o.after - ratings.o.before };

export function snapshotOf(stored: StoredGame, now: number, timeouts: Timeouts): Snapshot {
  const { id, version, rated, players, state } = stored;
  const { online, rematch, said } = state;
  const { game } = online;
  const { rule, opening, moves, size, clock, drawOffer, outcome } = game;
  const mustWaitToOffer = Math.max(online.offerFrom.x, online.offerFrom.o) > moves.length;
  return {
    type: 'game',
    id,
    version,
    rated,
    rule,
    opening,
    moves: moves.map((point) => makePoint(point, size)),
    choices: opening === 'swap2' ? [...game.choices] : undefined,
    players: playersAt(state, players),
    toAct: outcome ? null : players[sideToAct(game)].id,
    clock: clock && { x: timeLeft(game, 'x', now), o: timeLeft(game, 'o', now) },
    drawOffer,
    result: outcome,
    control: clock?.control ?? null,
    countdowns: deadlinesOf(online, timeouts).map(({ kind, side, at }) => ({ kind, side, ms: Math.max(0, at - now) })),
    offerFrom: mustWaitToOffer ? online.offerFrom : undefined,
    ratingChange: ratingChangeOf(state),
    rematch,
    daysPerMove: online.slow?.daysPerMove,
    tournamentId: online.tournamentId,
    said,
  };
}
