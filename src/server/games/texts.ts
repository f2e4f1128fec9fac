// The two texts that every move makes: the game as it is stored, and its snapshot. They are spelled out, since
// `JSON.stringify` took a sixth of the server's time. Whatever a user can have written still goes through that.

import { makePoint, makePos, parsePos } from '../../notation/pos.ts';
import type { Snapshot } from '../../protocol/game.ts';
import { type Clock, type TimeControl, timeLeft } from '../../rules/clock.ts';
import { type BySide, deadlinesOf, type Patience } from '../../rules/fair-play.ts';
import type { GameRecord, GameState } from './store.ts';

const json = (value: unknown): string => (value === null ? 'null' : JSON.stringify(value));
const optional = (name: string, value: unknown): string => (value === undefined ? '' : `,"${name}":${json(value)}`);
const pair = (x: number | string, o: number | string): string => `{"x":${x},"o":${o}}`;
const numbers = ({ x, o }: BySide<number>): string => pair(x, o);
/** For words that need no escaping. */
const words = (list: readonly string[]): string => (list.length === 0 ? '[]' : `["${list.join('","')}"]`);
const controlText = ({ initialMs, incrementMs }: TimeControl): string =>
  `{"initialMs":${initialMs},"incrementMs":${incrementMs}}`;

const clockText = ({ control, spent, elapsed, since, freePlies = 1 }: Clock): string =>
  `{"control":${controlText(control)},"spent":${json(spent)},"elapsed":${elapsed},"since":${since},"freePlies":${freePlies}}`;

export function encodeState({ online, seats, ratings, rematch }: GameState): string {
  const { game, at, meetBy, turnSince, away, offerFrom, lagQuota, abortedBy } = online;
  const { size, moves, clock, drawOffer, outcome } = game;
  return (
    `{"online":{"game":{"size":${size},"moves":"${makePos(moves, size)}","clock":${clock && clockText(clock)}` +
    `,"drawOffer":${json(drawOffer)},"outcome":${json(outcome)}},"at":${at},"meetBy":${meetBy},"turnSince":${turnSince}` +
    `,"away":${pair(json(away.x), json(away.o))},"offerFrom":${numbers(offerFrom)},"lagQuota":${numbers(lagQuota)}` +
    `,"abortedBy":${json(abortedBy)}},"seats":${pair(words(seats.x), words(seats.o))}` +
    `${optional('ratings', ratings)}${optional('rematch', rematch)}}`
  );
}

export function decodeState(text: string): GameState {
  const { online, seats = { x: [], o: [] }, ratings, rematch } = JSON.parse(text);
  const parsed = parsePos(online.game.moves, online.game.size);
  if (!parsed.ok) throw new Error('a stored game has moves that cannot be read');
  online.game.moves = parsed.moves;
  return { online, seats, ratings, rematch };
}

/** A finished rated game shows the ratings that it was played at. */
export function playersAt({ ratings }: GameState, players: GameRecord['players']): GameRecord['players'] {
  if (!ratings) return players;
  const { x, o } = players;
  return {
    x: x.name ? { ...x, rating: ratings.x.before } : x,
    o: o.name ? { ...o, rating: ratings.o.before } : o,
  };
}

export function snapshotText(record: GameRecord, now: number, patience: Patience): string {
  const { id, version, rated, online, ratings, rematch } = record;
  const { moves, size, clock, drawOffer, outcome } = online.game;
  const players = ratings ? json(playersAt(record, record.players)) : record.playersText;
  const countdowns = deadlinesOf(online, patience).map(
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

export const snapshotOf = (record: GameRecord, now: number, patience: Patience): Snapshot =>
  JSON.parse(snapshotText(record, now, patience));
