// Changes to an account that reach into its sessions, sockets and games.

import type { Player } from '../database/tables.ts';
import { snapshotOf } from '../games/snapshot.ts';
import { loadGame } from '../games/store.ts';
import type { Services } from '../services.ts';
import { describePlayer, gamesInPlay, gamesOf } from './players.ts';
import type { Session } from './sessions.ts';

export async function endSession({ db, sockets }: Services, session: Session): Promise<void> {
  await db.deleteFrom('sessions').where('token_hash', '=', session.tokenHash).execute();
  sockets.closeFor(session.playerId, ({ tokenHash }) => tokenHash === session.tokenHash);
}

/** Ends every session of a player, but for the one to `spare`. */
export async function endSessions({ db, sockets }: Services, playerId: string, spare = ''): Promise<void> {
  await db.deleteFrom('sessions').where('player_id', '=', playerId).where('token_hash', '!=', spare).execute();
  sockets.closeFor(playerId, ({ tokenHash }) => tokenHash !== spare);
}

/** Gives a guest's games and challenges to an account. Games between the two stay the guest's: nobody plays themselves. */
export async function adoptGuest({ db, rooms }: Services, guestId: string, accountId: string): Promise<void> {
  await db.transaction().execute(async (trx) => {
    await trx
      .updateTable('games')
      .set({ x_id: accountId })
      .where('x_id', '=', guestId)
      .where('o_id', '!=', accountId)
      .execute();
    await trx
      .updateTable('games')
      .set({ o_id: accountId })
      .where('o_id', '=', guestId)
      .where('x_id', '!=', accountId)
      .execute();
    await trx.updateTable('challenges').set({ sender_id: accountId }).where('sender_id', '=', guestId).execute();
  });
  rooms.forgetPlayer(guestId);
}

/** The row stays, with nothing personal in it, since opponents keep their games and a counted seed stays counted. */
export async function deleteAccount(services: Services, playerId: string): Promise<void> {
  const { db, rooms } = services;
  await endSessions(services, playerId);
  for (const id of await gamesInPlay(db, playerId)) await rooms.resignFor(id, playerId);
  await db.transaction().execute(async (trx) => {
    const blank = { name: '', name_key: null, password_hash: null, recovery_hash: null, rated_at: null };
    await trx
      .updateTable('players')
      .set({ ...blank, points: 0, best_points: 0, best_moves: 0 })
      .where('id', '=', playerId)
      .execute();
    await trx.deleteFrom('challenges').where('sender_id', '=', playerId).execute();
    await trx.deleteFrom('wins').where('player_id', '=', playerId).where('status', '!=', 'accepted').execute();
    await trx.updateTable('wins').set({ moves: '' }).where('player_id', '=', playerId).execute();
  });
  rooms.forgetPlayer(playerId);
}

export async function exportAccount({ db, settings }: Services, player: Player) {
  const games = [];
  for (const { id, created_at } of await gamesOf(db, player.id).select(['id', 'created_at']).execute()) {
    const record = await loadGame(db, id);
    if (record) games.push({ ...snapshotOf(record, Date.now(), settings.patience), startedAt: created_at });
    // SQLite answers without yielding, and a long history must not hold up live games.
    if (games.length % 20 === 0) await new Promise(setImmediate);
  }
  const wins = await db
    .selectFrom('wins')
    .select(['level', 'side', 'moves', 'build', 'status', 'created_at as sentAt'])
    .where('player_id', '=', player.id)
    .execute();
  return { version: 1, player: { ...(await describePlayer(db, player)), joinedAt: player.created_at }, games, wins };
}
