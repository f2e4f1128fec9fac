// Accounts, profiles, leaderboards and ranking points on the wire.

import * as z from 'zod';
import { daysPerMove, person, result, ruleset, side, timeControl } from './game.ts';

const rankedLevel = z.enum(['easy', 'normal', 'expert']);
const best = z.object({ level: rankedLevel, moves: z.int() });
const rating = z.object({ value: z.number(), deviation: z.number(), provisional: z.boolean() });

const named = z.object({ id: z.string(), name: z.string() });

export const me = z.object({
  id: z.string(),
  name: z.string(),
  guest: z.boolean(),
  bot: person.shape.bot,
  rating,
  slowRating: rating.optional().describe('Once the player has finished a rated slow game'),
  swap2Rating: rating.optional().describe('Once the player has finished a rated game under tournament rules'),
  points: z.int(),
  best: best.nullable(),
  playing: z.array(z.string()).describe('The ids of the live games that the player is in'),
  tournaments: z
    .array(named)
    .optional()
    .describe('Unfinished ones that the player is in, and that changed in the last day'),
  classes: z
    .array(named.extend({ isTeacher: z.boolean() }))
    .optional()
    .describe('Those that the player teaches or is a pupil of'),
  confined: z.literal(true).optional().describe('A teacher made this account, and it meets only its class'),
  recoveryCodeUnconfirmed: z
    .literal(true)
    .optional()
    .describe('The player has yet to say that they have kept their code'),
});
export type Me = z.infer<typeof me>;

export const recoveryCode = z.object({ recoveryCode: z.string().describe('Shown this once') });
export const withRecoveryCode = me.extend(recoveryCode.shape);

export const gameSummary = z.object({
  id: z.string(),
  rated: z.boolean(),
  ...ruleset.shape,
  control: timeControl.nullable(),
  daysPerMove: daysPerMove.optional(),
  players: z.object({ x: person, o: person }),
  plies: z.int(),
  result: result.nullable(),
  startedAt: z.int(),
});
export type GameSummary = z.infer<typeof gameSummary>;

export const pageQuery = z.object({
  before: z
    .string()
    .regex(/^\w{1,64}$/)
    .optional(),
});

export const gamePage = z.object({
  games: z.array(gameSummary),
  next: z.string().nullable().describe('Pass as `before` for the next page'),
});
export type GamePage = z.infer<typeof gamePage>;

const tally = z.object({ won: z.int(), drawn: z.int(), lost: z.int() });

export const profile = me
  .omit({ guest: true, recoveryCodeUnconfirmed: true, tournaments: true, classes: true, confined: true })
  .extend({
    joinedAt: z.int(),
    results: z.object({ x: tally, o: tally }),
    ratings: z.array(z.int()).describe('Before and after the last 100 rated games, oldest first'),
    ratingDates: z.array(z.int()).describe('For each of `ratings`, when its game began'),
    isBlocked: z.literal(true).optional().describe('The player who asks has blocked this one'),
  });
export type Profile = z.infer<typeof profile>;

export const recentOpponent = z.object({
  player: person,
  score: tally.describe('All the games between the two, as the player who asks fared'),
});
export type RecentOpponent = z.infer<typeof recentOpponent>;

export const boardName = z
  .enum(['rating', 'provisional', 'best', 'points', 'swap2', 'swap2_provisional', 'bots'])
  .describe(
    '`provisional` has the active players whom `rating` does not list yet. The two of `swap2` are the same for tournament rules. Bots are on `bots` alone.',
  );
export type BoardName = z.infer<typeof boardName>;

export const leaderboardEntry = z.object({
  place: z.int(),
  name: z.string(),
  bot: person.shape.bot,
  rating: z.int(),
  provisional: person.shape.provisional.describe('Only on `bots`, which lists both kinds of rating'),
  points: z.int(),
  best: best.nullable(),
});
export const leaderboard = z.object({ top: z.array(leaderboardEntry), own: leaderboardEntry.nullable() });
export type Leaderboard = z.infer<typeof leaderboard>;

export const hex64 = z.string().regex(/^[0-9a-f]{16}$/, 'expected 16 hex digits');

export const claim = z.object({
  build: hex64,
  level: rankedLevel,
  seed: hex64,
  side,
  moves: z.string().max(1000).describe('A pos string'),
});
export type Claim = z.infer<typeof claim>;

export const verdict = z.object({ status: z.enum(['queued', 'accepted', 'forged', 'copied', 'repeated']) });
export type Verdict = z.infer<typeof verdict>;
