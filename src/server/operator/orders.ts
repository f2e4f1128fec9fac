// What an operator does to an account.

import * as z from 'zod';
import { changePlayer, endSessions, withdrawOffers } from '../accounts/lifecycle.ts';
import { parseName } from '../accounts/names.ts';
import { findAccount } from '../accounts/players.ts';
import type { Store } from '../database/store.ts';
import type { Player } from '../database/tables.ts';
import { Refused } from '../http/refused.ts';

export const order = z.discriminatedUnion('type', [
  z.object({ type: z.literal('rename'), name: z.string(), to: z.string() }),
  z.object({ type: z.enum(['ban', 'unban']), name: z.string() }),
]);
export type Order = z.infer<typeof order>;

async function rename(store: Store, { id, name }: Player, to: string): Promise<string> {
  const next = parseName(to);
  await changePlayer(store, id, next).catch(async (error) => {
    const holder = await findAccount(store.db, to);
    throw holder && holder.id !== id
      ? new Refused('name-taken', `the name ${JSON.stringify(holder.name)} is taken`)
      : error;
  });
  return `${name} is now ${next.name}.`;
}

/** Their sockets close with their sessions, so the leaving rule ends any game that they are in. */
async function ban(store: Store, { id, name, banned_at }: Player): Promise<string> {
  await changePlayer(store, id, { banned_at: banned_at ?? store.now() }, (trx) => withdrawOffers(trx, id));
  await endSessions(store, id);
  return banned_at === null ? `${name} is banned.` : `${name} was already banned.`;
}

async function unban(store: Store, { id, name, banned_at }: Player): Promise<string> {
  if (banned_at === null) return `${name} was not banned.`;
  await changePlayer(store, id, { banned_at: null });
  return `${name} may sign in again.`;
}

/** Gives one sentence on what was done. */
export async function carryOut(store: Store, given: Order): Promise<string> {
  const player = await findAccount(store.db, given.name);
  if (!player) throw new Refused('not-found', `no account is named ${JSON.stringify(given.name)}`);
  if (given.type === 'rename') return rename(store, player, given.to);
  return given.type === 'ban' ? ban(store, player) : unban(store, player);
}
