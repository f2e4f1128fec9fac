// Every format that the app stores, each with its version. `docs/storage.md` describes them.

import * as v from 'valibot';
import { LEVELS, type Level } from '../../engine/levels.ts';
import { describePosError, makePos, parsePos } from '../../notation/pos.ts';
import { LANGUAGES } from '../../protocol/languages.ts';
import { MAX_SIZE, MIN_SIZE, type Side } from '../../rules/board.ts';
import { type Game, playOut } from '../../rules/game.ts';
import { areChoicesLegal, CHOICES, stepCount } from '../../rules/opening.ts';
import { isDefaultRules, OPENINGS, RULES } from '../../rules/ruleset.ts';
import type { Format } from './store.ts';

export const side = v.picklist(['x', 'o']);
const id = v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/));
export const amount = v.pipe(v.number(), v.finite(), v.minValue(0));

const storedGame = v.object({
  size: v.pipe(v.number(), v.integer(), v.minValue(MIN_SIZE), v.maxValue(MAX_SIZE)),
  moves: v.string(),
  // A free-style game with a free opening leaves these three out.
  rule: v.optional(v.picklist(RULES), 'freestyle'),
  opening: v.optional(v.picklist(OPENINGS), 'free'),
  choices: v.optional(v.array(v.picklist(CHOICES)), []),
  clock: v.nullable(
    v.object({
      control: v.object({ initialMs: amount, incrementMs: amount }),
      spent: v.array(amount),
      elapsed: amount,
      since: v.nullable(amount),
    }),
  ),
  drawOffer: v.nullable(side),
  outcome: v.nullable(
    v.union([
      v.object({ winner: side, reason: v.picklist(['five', 'resigned', 'time']) }),
      v.object({ winner: v.null(), reason: v.picklist(['full', 'agreed']) }),
    ]),
  ),
});

/** Replays the moves, so that only a game that the rules allow comes out of storage. */
function decodeGame(stored: v.InferOutput<typeof storedGame>): Game {
  const parsed = parsePos(stored.moves, stored.size);
  if (!parsed.ok) throw new TypeError(describePosError(parsed));
  const played = playOut(parsed.moves, stored.size, stored.rule);
  if (!played.ok) throw new TypeError(played.refusal);
  const { outcome, clock } = stored;
  const onBoard = outcome?.reason === 'five' || outcome?.reason === 'full' ? outcome : null;
  if (onBoard?.winner !== played.game.outcome?.winner) throw new TypeError('the moves do not give the outcome');
  const game = { ...stored, moves: parsed.moves };
  if (!areChoicesLegal(game)) throw new TypeError('the choices do not fit the moves');
  if (clock && clock.spent.length !== stepCount(game)) throw new TypeError('the clock does not fit the moves');
  return game;
}

function encodeGame({ rule, opening, choices, ...game }: Game) {
  const rules = !isDefaultRules({ rule, opening }) && { rule, opening, choices };
  return { ...game, ...rules, moves: makePos(game.moves, game.size) };
}

const holdsGame = v.object({ game: storedGame });

/** A format that holds a game beside other fields. */
function withGame<Fields>(
  fields: v.GenericSchema<unknown, Fields>,
  version: number,
): Format<Fields & { readonly game: Game }> {
  return {
    version,
    encode: (value) => ({ ...value, game: encodeGame(value.game) }),
    decode: (data) => ({ ...v.parse(fields, data), game: decodeGame(v.parse(holdsGame, data).game) }),
  };
}

/** Version 1 of a format that is stored as it is used. */
export function plain<Value>(schema: v.GenericSchema<unknown, Value>): Format<Value> {
  return { version: 1, encode: (value) => value, decode: (data) => v.parse(schema, data) };
}

const settings = v.object({
  /** Null follows the browser. */
  language: v.nullable(v.picklist(LANGUAGES)),
  /** Null follows the language. */
  theme: v.nullable(v.picklist(['kaye', 'stones'])),
  scheme: v.picklist(['auto', 'light', 'dark']),
  sound: v.boolean(),
  coordinates: v.boolean(),
  tapTwice: v.boolean(),
  /** Move numbers on the marks. Version 2 added it. */
  numbers: v.optional(v.boolean()),
});
export type Settings = v.InferOutput<typeof settings>;
export const SETTINGS: Format<Settings> = { ...plain(settings), version: 2 };

export interface FriendGame {
  readonly id: string;
  readonly game: Game;
  /** The side that player 1 has now. */
  readonly firstPlayer: Side;
  /** The points of players 1 and 2 before this game. */
  readonly score: readonly [number, number];
}
const friendFields = { id, firstPlayer: side, score: v.strictTuple([amount, amount]) };
/** Version 2 added other rules. */
export const FRIEND_GAME: Format<FriendGame> = withGame<Omit<FriendGame, 'game'>>(v.object(friendFields), 2);

/** Holds all that is needed to replay the computer's moves. */
export interface ComputerGame {
  readonly id: string;
  readonly game: Game;
  /** The side that the player has now. */
  readonly side: Side;
  readonly level: Level;
  readonly seed: string;
  readonly build: string;
  /** A practice game earns no points. */
  readonly practice: boolean;
  /** For a game from the study board: the moves that it began with. */
  readonly studiedPlies?: number | undefined;
}
const computerFields = {
  id,
  side,
  level: v.picklist(LEVELS),
  seed: id,
  build: id,
  practice: v.boolean(),
  studiedPlies: v.optional(amount),
};
/** Version 2, of this and of a finished game, added levels, and version 3 other rules. */
export const COMPUTER_GAME: Format<ComputerGame> = withGame<Omit<ComputerGame, 'game'>>(v.object(computerFields), 3);

export type LocalGame =
  | (FriendGame & { readonly kind: 'friend' })
  | (ComputerGame & { readonly kind: 'computer'; readonly accountId?: string | undefined });
export type FinishedGame = LocalGame & { readonly endedAt: number };
const endedAt = v.pipe(amount, v.maxValue(8e15));
export const FINISHED_GAME: Format<FinishedGame> = withGame(
  v.union([
    v.object({ kind: v.literal('friend'), endedAt, ...friendFields }),
    v.object({ kind: v.literal('computer'), endedAt, accountId: v.optional(v.string()), ...computerFields }),
  ]),
  3,
);

/** What the page shows of the player while the server cannot be reached. */
const player = v.object({
  id: v.string(),
  name: v.string(),
  guest: v.boolean(),
  points: amount,
  best: v.nullable(v.object({ level: v.picklist(LEVELS), moves: amount })),
  recoveryCodeUnconfirmed: v.boolean(),
  /** Version 3 added it. */
  rating: v.optional(v.object({ value: v.number(), provisional: v.boolean() })),
});
export type Player = v.InferOutput<typeof player>;

const winStatus = v.object({
  /** Null until an account has it. Version 1 did not record the account. */
  accountId: v.nullable(v.string()),
  state: v.picklist(['waiting', 'counted', 'repeated', 'refused']),
});
export type WinStatus = v.InferOutput<typeof winStatus>;

/** `wins` is keyed by the game's seed. */
const online = v.object({ hasSession: v.boolean(), player: v.nullable(player), wins: v.record(id, winStatus) });
const online1 = v.object({ hasSession: v.boolean(), sentSeeds: v.array(id) });
export const ONLINE: Format<v.InferOutput<typeof online>> = {
  version: 3,
  encode: (value) => value,
  decode(data, version) {
    if (version > 1) return v.parse(online, data);
    const { hasSession, sentSeeds } = v.parse(online1, data);
    const wins = sentSeeds.map((seed) => [seed, { accountId: null, state: 'counted' }]);
    return { hasSession, player: null, wins: Object.fromEntries(wins) };
  },
};
