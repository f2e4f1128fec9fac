// The `state` column of a game. The schema's version covers its form.

import { makePos, parsePos } from '../../notation/pos.ts';
import type { Rematch } from '../../protocol/game.ts';
import type { Clock } from '../../rules/clock.ts';
import type { BySide, OnlineGame } from '../../rules/fair-play.ts';
import { controlText, json, optional, pair, words } from './json.ts';

/** For each side, the leases of the processes that its player is connected to. */
export type Seats = BySide<readonly string[]>;

export interface GameState {
  readonly online: OnlineGame;
  readonly seats: Seats;
  /** Set when a rated game ends. Rounded, as players see them. */
  readonly ratings?: BySide<{ readonly before: number; readonly after: number }> | undefined;
  readonly rematch?: Rematch | undefined;
}

const numbers = ({ x, o }: BySide<number>): string => pair(x, o);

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
