import * as z from 'zod';
import type { Ruleset } from '../rules/ruleset.ts';
import { askedRules, hasRatedRules, type Person, RATED_RULES } from './game.ts';
import { POOL_NAMES, type Pool } from './pools.ts';

export const lobbyMessage = z.discriminatedUnion('type', [
  /** Naming an `opponent` who waits in that pool accepts them whatever the gap in rating. */
  z
    .object({
      type: z.literal('seek'),
      pool: z.enum(POOL_NAMES),
      rated: z.boolean(),
      ...askedRules.shape,
      opponent: z.string().max(40).optional(),
      /** The seek then lasts only while each `probe` is answered with `here`. */
      probed: z.boolean().optional(),
    })
    .refine(hasRatedRules, RATED_RULES),
  z.object({ type: z.literal('cancel') }),
  z.object({ type: z.literal('here') }),
]);
export type LobbyMessage = z.infer<typeof lobbyMessage>;

/** The rules are left out where they are the default. */
export interface Waiting extends Partial<Ruleset> {
  readonly player: Person;
  readonly pool: Pool;
  readonly rated: boolean;
}

export type LobbyEvent =
  | { type: 'lobby'; waiting: Waiting[] }
  /** A game of this player's has been made, by pairing or from a challenge. */
  | { type: 'paired'; gameId: string }
  /** Another of this player's connections has taken over the seek. */
  | { type: 'replaced' }
  | { type: 'probe' }
  /** The seek is over, since a probe went unanswered. */
  | { type: 'lapsed' }
  /** The seek stands, and will be paired after a wait that aborted games have earned. */
  | { type: 'delayed'; ms: number };
