import * as z from 'zod';
import { askedRules, daysPerMove, hasRatedRules, person, RATED_RULES, ruleset, side, timeControl } from './game.ts';
import { LANGUAGES } from './languages.ts';

export const playerId = z.string().regex(/^\w{1,64}$/, 'expected an id');

export const newChallenge = z
  .object({
    rated: z.boolean(),
    clock: timeControl.nullable(),
    ...askedRules.shape,
    side: side
      .nullish()
      .describe(
        "The sender's side; under Swap2, `x` asks to open. Nobody chooses in a rated game, where this is ignored.",
      ),
    daysPerMove: daysPerMove.nullish().describe('Makes it a slow game, whose `clock` is null'),
    to: z.string().nullish().describe('The name of the only account that may accept it'),
    toId: playerId.nullish().describe('As `to`, by the id of an account or a guest'),
    reusable: z.boolean().optional().describe('Each player who accepts it gets a slow game of their own'),
    listed: z.boolean().optional().describe('The lobby shows it, as an open slow game'),
    language: z.enum(LANGUAGES).optional().describe("Of the link's preview. By default, from Accept-Language."),
  })
  .refine(hasRatedRules, RATED_RULES)
  .refine(({ clock, daysPerMove: days }) => !(clock && days), 'a slow game has `clock: null`')
  .refine(
    ({ daysPerMove: days, reusable, listed }) => days || !(reusable || listed),
    '`reusable` and `listed` need `daysPerMove`',
  )
  .refine(
    ({ to, toId, reusable, listed }) => [typeof to === 'string', toId, reusable, listed].filter(Boolean).length <= 1,
    'give at most one of `to`, `toId`, `reusable` and `listed`',
  );
export type NewChallenge = z.infer<typeof newChallenge>;

export const challenge = z.object({
  id: z.string(),
  sender: person,
  rated: z.boolean(),
  clock: timeControl.nullable(),
  ...ruleset.shape,
  side: side.nullable(),
  gameId: z
    .string()
    .nullable()
    .describe('For a reusable challenge: the game in play that the player who asks has from it'),
  daysPerMove: daysPerMove.optional(),
  recipient: person.optional(),
  reusable: z.literal(true).optional(),
  listed: z.literal(true).optional(),
  declined: z.literal(true).optional(),
});
export type Challenge = z.infer<typeof challenge>;

export const challengeList = z.object({ challenges: z.array(challenge) });
export type ChallengeList = z.infer<typeof challengeList>;
