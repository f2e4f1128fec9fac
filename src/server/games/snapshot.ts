// A game as its players and spectators are sent it.

import { makePoint } from '../../notation/pos.ts';
import { deadlinesOf, type Timeouts } from '../../online/fair-play.ts';
import type { Snapshot } from '../../protocol/game.ts';
import { timeLeft } from '../../rules/clock.ts';
import { controlText, json, optional, pair, words } from './json.ts';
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

export function snapshotText(record: StoredGame, now: number, timeouts: Timeouts): string {
  const { id, version, rated, online, ratings, rematch } = record;
  const { moves, size, clock, drawOffer, outcome } = online.game;
  const players = ratings ? json(playersAt(record, record.players)) : record.playersText;
  const countdowns = deadlinesOf(online, timeouts).map(
    ({ kind, side, at }) => `{"kind":"${kind}","side":${side && `"${side}"`},"ms":${Math.max(0, at - now)}}`,
  );
  const isWaiting = Math.max(online.offerFrom.x, online.offerFrom.o) > moves.length;
  const change = ratings && { x: ratings.x.after - ratings.x.before, o: ratings.o.after - ratings.o.before };
  return (
    `{"type":"game","id":"${id}","version":${version},"rated":${rated}` +
    `,"moves":${words(moves.map((point) => makePoint(point, size)))},"players":${players}` +
    `,"clock":${clock && pair(timeLeft(clock, 'x', now), timeLeft(clock, 'o', now))},"drawOffer":${json(drawOffer)}` +
    `,"result":${json(outcome)},"control":${clock && controlText(clock.control)},"countdowns":[${countdowns.join()}]` +
    `${optional('offerFrom', isWaiting ? online.offerFrom : undefined)}${optional('ratingChange', change)}` +
    `${optional('rematch', rematch)}}`
  );
}

export const snapshotOf = (record: StoredGame, now: number, timeouts: Timeouts): Snapshot =>
  JSON.parse(snapshotText(record, now, timeouts));
