// What an operator does to an account.

import * as z from 'zod';
import { changePlayer, endSessions, withdrawFromPairing } from '../accounts/lifecycle.ts';
import type { Store } from '../platform/database/store.ts';
import type { Player } from '../platform/database/tables.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { assertNameIsFree, parseName } from '../players/names.ts';
import { findAccount } from '../players/players.ts';

export const accountCommand = z.discriminatedUnion('type', [
  z.object({ type: z.literal('rename'), name: z.string(), to: z.string() }),
  z.object({ type: z.enum(['ban', 'unban']), name: z.string() }),
  /** The command makes the code and sends its hash, so the code reaches neither the server nor its log. */
  z.object({ type: z.literal('reset-password'), name: z.string(), recoveryHash: z.string() }),
]);
export type AccountCommand = z.infer<typeof accountCommand>;

async function rename(store: Store, { id, name }: Player, to: string): Promise<string> {
  const next = parseName(to);
  await changePlayer(store, id, next, (trx) => assertNameIsFree(trx, next, id));
  return `${name} is now ${next.name}.`;
}

/** Their sockets close with their sessions, so the leaving rule ends any game that they are in. */
async function ban(store: Store, { id, name, banned_at }: Player): Promise<string> {
  await changePlayer(store, id, { banned_at: banned_at ?? store.now() }, (trx) => withdrawFromPairing(trx, id));
  await endSessions(store, id);
  return banned_at === null ? `${name} is banned.` : `${name} was already banned.`;
}

async function unban(store: Store, { id, name, banned_at }: Player): Promise<string> {
  if (banned_at === null) return `${name} was not banned.`;
  await changePlayer(store, id, { banned_at: null });
  return `${name} may sign in again.`;
}

/** The password stands until the code is used, so a request by someone who is not the owner locks nobody out. */
async function resetPassword(store: Store, { id, name, banned_at }: Player, recoveryHash: string): Promise<string> {
  if (banned_at !== null) throw new Refused('banned', `${name} is banned, and could not use a code; unban them first`);
  await changePlayer(store, id, { recovery_hash: recoveryHash, recovery_confirmed: 0 });
  return `${name} has a new recovery code, with which to set a new password.`;
}

/** Returns one sentence on what was done. */
export async function runAccountCommand(store: Store, command: AccountCommand): Promise<string> {
  const player = await findAccount(store.db, command.name);
  if (!player) throw new Refused('not-found', `no account is named ${JSON.stringify(command.name)}`);
  if (command.type === 'rename') return rename(store, player, command.to);
  if (command.type === 'reset-password') return resetPassword(store, player, command.recoveryHash);
  return command.type === 'ban' ? ban(store, player) : unban(store, player);
}
