// Tournaments on the wire. Times are by the site's clock.

import * as z from 'zod';
import { FORMATS, RESULTS } from '../online/tournament/pairings.ts';
import { playerId } from './challenges.ts';
import { askedRules, hasRatedRules, person, RATED_RULES, ruleset, timeControl } from './game.ts';

/** The name of a tournament or a class. */
export const title = z
  .string()
  .trim()
  .max(60)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'expected one line of text')
  .regex(/[\p{L}\p{N}]/u, 'expected a letter or a digit');

export const newTournament = z
  .object({
    name: title,
    format: z.enum(FORMATS),
    rated: z.boolean(),
    clock: timeControl.nullable(),
    ...askedRules.shape,
    rounds: z.int().min(1).max(30).nullish().describe('Of a Swiss. By default, to suit the field at the start.'),
    minutes: z.number().positive().max(720).nullish().describe('Of an arena. By default, 30.'),
    breakSeconds: z.number().min(0).max(86_400).nullish().describe('With this, the rounds follow by themselves'),
    gamesPerRound: z
      .union([z.literal(1), z.literal(2)])
      .optional()
      .describe('With 2, a pair plays from each side'),
    listed: z.boolean().optional().describe('Otherwise it is found only by its link or its code'),
    classId: playerId.nullish().describe("Only this class of the organiser's may see it and join it"),
    bots: z.boolean().optional().describe('Bots may enter too. It must be casual.'),
  })
  .refine(hasRatedRules, RATED_RULES)
  .refine(({ listed, classId }) => !(listed && classId), "a class's tournament cannot be listed")
  .refine(
    ({ bots, rated, classId }) => !(bots && (rated || classId)),
    'bots enter only a casual tournament, outside any class',
  );
export type NewTournament = z.infer<typeof newTournament>;

export const tournamentSummary = z.object({
  id: z.string(),
  joinCode: z.string().describe('The page `/join/CODE` leads to it'),
  name: z.string(),
  organiserId: z.string(),
  classId: z.string().nullable(),
  format: z.enum(FORMATS),
  rated: z.boolean(),
  clock: timeControl.nullable(),
  ...ruleset.shape,
  rounds: z.int().nullable().describe('Null in an arena, and where the field has yet to decide it'),
  minutes: z.number().nullable(),
  breakSeconds: z.number().nullable(),
  gamesPerRound: z.int(),
  listed: z.boolean(),
  bots: z.literal(true).optional().describe('Bots may enter'),
  state: z.enum(['open', 'playing', 'finished']),
  round: z.int().describe('0 before the start. An arena is one round.'),
  isHeld: z.boolean(),
  nextRoundAt: z.int().nullable(),
  endsAt: z.int().nullable().describe('When an arena makes its last pairings'),
  endedEarly: z
    .enum(['no-pairing', 'too-few-players', 'organiser', 'abandoned'])
    .nullable()
    .describe('Why no more rounds are paired. Games in play still count.'),
});
export type TournamentSummary = z.infer<typeof tournamentSummary>;

const entrantStatus = z.enum(['in', 'absent', 'left', 'removed']);
export type EntrantStatus = z.infer<typeof entrantStatus>;

const entrant = z.object({
  playerId: z.string(),
  name: z.string(),
  nickname: z.literal(true).optional(),
  bot: person.shape.bot,
});
export type EntrantName = z.infer<typeof entrant>;

const standing = entrant.extend({
  place: z.int(),
  score: z.number(),
  buchholz: z.number(),
  sonnebornBerger: z.number(),
  status: entrantStatus.describe(
    'Only those who are `in` are paired. Whoever forfeits is `absent` until they join again.',
  ),
});
export type StandingRow = z.infer<typeof standing>;

const pairing = z.object({
  number: z.int(),
  round: z.int(),
  x: z.string().describe('Under Swap2, whoever opens'),
  o: z.string().nullable(),
  gameId: z.string().nullable().describe('Null for a bye, and where a player was known to be away'),
  result: z.enum(RESULTS).nullable(),
  forfeit: z.literal(true).optional(),
  corrected: z.literal(true).optional(),
});
export type PairingRow = z.infer<typeof pairing>;

export const tournament = tournamentSummary.extend({
  standings: z.array(standing),
  removed: z.array(entrant),
  pairings: z.array(pairing),
});
export type Tournament = z.infer<typeof tournament>;

export const tournamentList = z.object({ tournaments: z.array(tournamentSummary) });
export type TournamentList = z.infer<typeof tournamentList>;

export const correction = z.object({ number: z.int().min(0), result: z.enum(RESULTS) });

export interface Board extends Pick<PairingRow, 'gameId' | 'result'> {
  readonly x: EntrantName;
  readonly o: EntrantName;
  /** A pos string, on the projector's socket only. There `x`, `o` and `result` follow the sides as Swap2 gave them. */
  readonly moves?: string;
}

/** What a tournament's socket tells. The first message has every part, and a later one those that have changed. */
export interface TournamentView {
  readonly summary: TournamentSummary;
  readonly counts: { readonly players: number; readonly present: number; readonly games: number };
  readonly top: readonly StandingRow[];
  readonly boards: readonly Board[];
  /** Null for one who has not entered. */
  readonly own: {
    readonly status: EntrantStatus;
    readonly standing: StandingRow | null;
    readonly gameId: string | null;
    readonly hasBye: boolean;
  } | null;
}

export type TournamentEvent = { readonly type: 'tournament'; readonly now: number } & Partial<TournamentView>;
