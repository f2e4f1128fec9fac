// The `state` column of a game. The schema's version covers its form.

import * as z from 'zod';
import { makePos, parsePos } from '../../notation/pos.ts';
import type { BySide, OnlineGame } from '../../online/fair-play.ts';
import { bySide, type Rematch, rematch as rematchSchema, result, side, timeControl } from '../../protocol/game.ts';
import { STANDARD_SIZE } from '../../rules/board.ts';
import type { Clock } from '../../rules/clock.ts';
import { logDamage } from '../platform/database/damage.ts';
import type { GameRow } from '../platform/database/tables.ts';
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

const ms = z.int();

const storedState = z.object({
  online: z.object({
    game: z.object({
      size: z.literal(STANDARD_SIZE),
      moves: z.string(),
      clock: z
        .object({
          control: timeControl,
          spent: z.array(ms),
          elapsed: ms,
          since: ms.nullable(),
          freePlies: z.int().optional(),
        })
        .nullable(),
      drawOffer: side.nullable(),
      outcome: result.nullable(),
    }),
    at: ms,
    meetBy: ms.nullable(),
    turnSince: ms,
    away: bySide(z.object({ since: ms, cause: z.enum(['left', 'before', 'outage']) }).nullable()),
    offerFrom: bySide(z.int()),
    lagQuota: bySide(ms),
    abortedBy: side.nullable(),
  }),
  seats: bySide(z.array(z.string().regex(/^\w+$/))).optional(),
  ratings: bySide(z.object({ before: z.int(), after: z.int() })).optional(),
  rematch: rematchSchema.optional(),
});

/** Throws if the text is damaged. */
export function decodeState(text: string): GameState {
  const stored = JSON.parse(text);
  storedState.parse(stored);
  const { online, seats = { x: [], o: [] }, ratings, rematch } = stored;
  const parsed = parsePos(online.game.moves, online.game.size);
  if (!parsed.ok) throw new Error('a stored game has moves that cannot be read');
  online.game.moves = parsed.moves;
  return { online, seats, ratings, rematch };
}

/** Undefined for a game that is damaged. */
export function stateOf({ id, state }: Pick<GameRow, 'id' | 'state'>): GameState | undefined {
  try {
    return decodeState(state);
  } catch {
    logDamage('game', id);
    return undefined;
  }
}
