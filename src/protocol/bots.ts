// Bots on the wire: the socket that keeps one online, the lobby's list, and the tokens of programs.

import * as z from 'zod';
import type { Challenge } from './challenges.ts';
import { askedRules, person, ruleset, timeControl } from './game.ts';

/** The casual live game that the lobby offers against a bot. */
const botOffer = z.object({
  clock: timeControl.nullable(),
  ...ruleset.shape,
  busy: z.boolean().describe('It takes no more games just now'),
});
export type BotOffer = z.infer<typeof botOffer>;

export const botMessage = z.object({
  type: z.literal('offer'),
  clock: timeControl.nullable(),
  ...askedRules.shape,
  busy: z.boolean().optional(),
});
export type BotMessage = z.infer<typeof botMessage>;

export type BotEvent =
  /** The challenges that wait for its answer, and the ids of its live games. */
  | { type: 'bot'; challenges: Challenge[]; playing: string[] }
  /** Another connection of this bot has made an offer. */
  | { type: 'replaced' };

export const onlineBot = botOffer.extend({ player: person });
export const botList = z.object({ bots: z.array(onlineBot) });
export type BotList = z.infer<typeof botList>;

const tokenId = z.string().describe('The token begins with `senk_` and this');
export const newToken = z.object({ id: tokenId, token: z.string().describe('Shown this once') });
export type NewToken = z.infer<typeof newToken>;

export const tokenList = z.object({ tokens: z.array(z.object({ id: tokenId, createdAt: z.int() })) });
export type TokenList = z.infer<typeof tokenList>;
