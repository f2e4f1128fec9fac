// Every format that the app stores, each with its version. `docs/storage.md` describes them.

import * as z from 'zod/mini';
import { describePosError, makePos, parsePos } from '../../notation/pos.ts';
import { LANGUAGES } from '../../protocol/languages.ts';
import { MAX_SIZE, MIN_SIZE, type Side } from '../../rules/board.ts';
import { type Game, playOut } from '../../rules/game.ts';
import { LEVELS, type Level } from '../../rules/points.ts';
import type { Format } from './store.ts';

const side = z.enum(['x', 'o']);
const id = z.string().check(z.regex(/^[0-9a-f]{16}$/));
const amount = z.number().check(z.gte(0));

const storedGame = z.object({
  size: z.int().check(z.gte(MIN_SIZE), z.lte(MAX_SIZE)),
  moves: z.string(),
  clock: z.nullable(
    z.object({
      control: z.object({ initialMs: amount, incrementMs: amount }),
      spent: z.array(amount),
      elapsed: amount,
      since: z.nullable(amount),
    }),
  ),
  drawOffer: z.nullable(side),
  outcome: z.nullable(
    z.union([
      z.object({ winner: side, reason: z.enum(['five', 'resigned', 'time']) }),
      z.object({ winner: z.null(), reason: z.enum(['full', 'agreed']) }),
    ]),
  ),
});

/** Replays the moves, so that only a game that the rules allow comes out of storage. */
function decodeGame(stored: z.infer<typeof storedGame>): Game {
  const parsed = parsePos(stored.moves, stored.size);
  if (!parsed.ok) throw new TypeError(describePosError(parsed));
  const played = playOut(parsed.moves, stored.size);
  if (!played.ok) throw new TypeError(played.refusal);
  const { outcome, clock } = stored;
  const onBoard = outcome?.reason === 'five' || outcome?.reason === 'full' ? outcome : null;
  if (onBoard?.winner !== played.game.outcome?.winner) throw new TypeError('the moves do not give the outcome');
  if (clock && clock.spent.length !== parsed.moves.length) throw new TypeError('the clock does not fit the moves');
  return { ...stored, moves: parsed.moves };
}

const holdsGame = z.object({ game: storedGame });

/** Version 1 of a format that holds a game beside other fields. */
function withGame<Fields>(fields: z.ZodMiniType<Fields>): Format<Fields & { readonly game: Game }> {
  return {
    version: 1,
    encode: (value) => ({ ...value, game: { ...value.game, moves: makePos(value.game.moves, value.game.size) } }),
    decode: (data) => ({ ...fields.parse(data), game: decodeGame(holdsGame.parse(data).game) }),
  };
}

/** Version 1 of a format that is stored as it is used. */
export function plain<Value>(schema: z.ZodMiniType<Value>): Format<Value> {
  return { version: 1, encode: (value) => value, decode: (data) => schema.parse(data) };
}

const settings = z.object({
  /** Null follows the browser. */
  language: z.nullable(z.enum(LANGUAGES)),
  /** Null follows the language. */
  theme: z.nullable(z.enum(['kaye', 'stones'])),
  scheme: z.enum(['auto', 'light', 'dark']),
  sound: z.boolean(),
  coordinates: z.boolean(),
  tapTwice: z.boolean(),
});
export type Settings = z.infer<typeof settings>;
export const SETTINGS = plain(settings);

export interface FriendGame {
  readonly id: string;
  readonly game: Game;
  /** The side that player 1 has. */
  readonly firstPlayer: Side;
  /** The points of players 1 and 2 before this game. */
  readonly score: readonly [number, number];
}
const friendFields = { id, firstPlayer: side, score: z.tuple([amount, amount]) };
export const FRIEND_GAME: Format<FriendGame> = withGame<Omit<FriendGame, 'game'>>(z.object(friendFields));

/** Holds all that is needed to replay the computer's moves. */
export interface ComputerGame {
  readonly id: string;
  readonly game: Game;
  /** The player's side. */
  readonly side: Side;
  readonly level: Level;
  readonly seed: string;
  readonly build: string;
  /** A practice game earns no points. */
  readonly practice: boolean;
}
const computerFields = { id, side, level: z.enum(LEVELS), seed: id, build: id, practice: z.boolean() };
export const COMPUTER_GAME: Format<ComputerGame> = withGame<Omit<ComputerGame, 'game'>>(z.object(computerFields));

export type Played = (FriendGame & { readonly kind: 'friend' }) | (ComputerGame & { readonly kind: 'computer' });
export type FinishedGame = Played & { readonly endedAt: number };
const endedAt = amount.check(z.lte(8e15));
export const FINISHED_GAME: Format<FinishedGame> = withGame(
  z.union([
    z.object({ kind: z.literal('friend'), endedAt, ...friendFields }),
    z.object({ kind: z.literal('computer'), endedAt, ...computerFields }),
  ]),
);

/** What the page shows of the player while the server cannot be reached. */
const player = z.object({
  id: z.string(),
  name: z.string(),
  guest: z.boolean(),
  points: amount,
  best: z.nullable(z.object({ level: z.enum(LEVELS), moves: amount })),
  recoveryCodeUnconfirmed: z.boolean(),
});
export type Player = z.infer<typeof player>;

const winStatus = z.object({
  /** Null until an account has it. Version 1 did not record the account. */
  accountId: z.nullable(z.string()),
  state: z.enum(['waiting', 'counted', 'repeated', 'refused']),
});
export type WinStatus = z.infer<typeof winStatus>;

/** `wins` is by seed. */
const online = z.object({ hasSession: z.boolean(), player: z.nullable(player), wins: z.record(id, winStatus) });
const online1 = z.object({ hasSession: z.boolean(), sentSeeds: z.array(id) });
export const ONLINE: Format<z.infer<typeof online>> = {
  version: 2,
  encode: (value) => value,
  decode(data, version) {
    if (version > 1) return online.parse(data);
    const { hasSession, sentSeeds } = online1.parse(data);
    const wins = sentSeeds.map((seed) => [seed, { accountId: null, state: 'counted' }]);
    return { hasSession, player: null, wins: Object.fromEntries(wins) };
  },
};
