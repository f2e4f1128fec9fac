// A game on the wire, and the messages of its socket. The page imports only the types.

import * as z from 'zod';
import { CHOICES } from '../rules/opening.ts';
import { isDefaultRules, isTournamentRules, OPENINGS, RULES, rulesetOf } from '../rules/ruleset.ts';
import { PHRASES } from './phrases.ts';
import { REFUSALS, type RefusalCode } from './refusals.ts';

export const side = z.enum(['x', 'o']);
export const bySide = <Value extends z.ZodType>(value: Value) => z.object({ x: value, o: value });

export const timeControl = z.object({
  initialMs: z.int().min(1000).max(10_800_000),
  incrementMs: z.int().min(0).max(180_000),
});

export const daysPerMove = z.int().min(1).max(14);
export const choice = z.enum(CHOICES);

export const ruleset = z.object({
  rule: z.enum(RULES).describe('Under `exact`, six or more in a row does not win'),
  opening: z.enum(OPENINGS),
});
/** In a request, what is left out is free-style with a free opening. */
export const askedRules = ruleset.partial();

export const RATED_RULES =
  'a rated game is free-style with a free opening, or exactly five with Swap2; other mixtures are casual';
export const hasRatedRules = (terms: z.infer<typeof askedRules> & { rated: boolean }): boolean =>
  !terms.rated || isDefaultRules(rulesetOf(terms)) || isTournamentRules(rulesetOf(terms));

const phrase = z.enum(PHRASES);

/** A guest has no rating. A deleted account has an empty name. */
export const person = z.object({
  id: z.string(),
  name: z.string(),
  rating: z.int().optional(),
  provisional: z.literal(true).optional(),
  nickname: z.literal(true).optional().describe('A guest who has chosen this name, which is not theirs alone'),
  bot: z.literal(true).optional().describe("A program's account"),
});
export type Person = z.infer<typeof person>;

export const result = z.union([
  z.object({ winner: side, reason: z.enum(['five', 'resigned', 'time', 'left', 'idle']) }),
  z.object({ winner: z.null(), reason: z.enum(['full', 'agreed', 'aborted']) }),
]);

export const rematch = z.union([
  z.object({ state: z.enum(['offered', 'declined', 'left']), side }),
  z.object({ state: z.literal('started'), gameId: z.string() }),
]);
export type Rematch = z.infer<typeof rematch>;

export const said = z.array(z.object({ side, phrase, ply: z.int() }));
export type Said = z.infer<typeof said>;

export const snapshot = z.object({
  type: z.literal('game'),
  id: z.string(),
  version: z.int(),
  rated: z.boolean(),
  ...ruleset.shape,
  moves: z.array(z.string()),
  choices: z.array(choice).optional().describe('Only under Swap2: those that have been made'),
  players: bySide(person).describe('Under Swap2, `x` is the opener until sides are chosen'),
  toAct: z.string().nullable().describe('The id of the player who must move or choose. Null once the game is over.'),
  clock: bySide(z.int()).nullable().describe('Milliseconds left at sending'),
  drawOffer: side.nullable(),
  result: result.nullable(),
  control: timeControl.nullable(),
  countdowns: z
    .array(z.object({ kind: z.enum(['meeting', 'start', 'time', 'idle', 'away']), side: side.nullable(), ms: z.int() }))
    .describe('What will end the game if nobody acts, soonest first. A clock runs only while `time` is listed.'),
  offerFrom: bySide(z.int()).optional().describe('The ply from which a side may offer a draw again'),
  ratingChange: bySide(z.int()).optional(),
  rematch: rematch.optional(),
  daysPerMove: daysPerMove.optional().describe('Only a slow game has this'),
  tournamentId: z.string().optional(),
  said: said.optional().describe("In a slow game, each side's last phrase, and the ply at which it was said"),
});
export type Snapshot = z.infer<typeof snapshot>;

export const move = z.object({
  ply: z.int().min(0),
  point: z.string().regex(/^[a-z]\d{1,2}$/i, 'expected a point such as h8'),
});

export const playerMessage = z.discriminatedUnion('type', [
  move.extend({ type: z.literal('move') }),
  z.object({ type: z.literal('choose'), choice }),
  z.object({ type: z.literal('resign') }),
  z.object({ type: z.literal('draw'), action: z.enum(['offer', 'accept', 'decline']) }),
  z.object({ type: z.literal('rematch'), action: z.enum(['offer', 'decline']) }),
  z.object({ type: z.literal('say'), phrase }),
]);
export type PlayerMessage = z.infer<typeof playerMessage>;

export const refusal = z.object({ code: z.enum(Object.keys(REFUSALS) as RefusalCode[]), message: z.string() });

/** What any socket may send, besides its own messages. */
export type SocketEvent = { type: 'pong' } | ({ type: 'error' } & z.infer<typeof refusal>);

export type GameEvent = Snapshot | { type: 'said'; side: z.infer<typeof side>; phrase: (typeof PHRASES)[number] };
