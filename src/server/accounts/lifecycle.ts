// Changes to an account that reach into its sessions, sockets and games.

import { opponent, SIDES } from '../../rules/board.ts';
import type { Services } from '../app/services.ts';
import { countsFor } from '../games/settlement.ts';
import { snapshotOf } from '../games/snapshot.ts';
import { loadGames, outdateGames } from '../games/store.ts';
import type { Store } from '../platform/database/store.ts';
import { type Database, dateOf, isPostgres, type Player } from '../platform/database/tables.ts';
import { describePlayer, gamesInPlay, gamesOf, lockPlayers } from '../players/players.ts';
import type { Session } from '../players/sessions.ts';
import { savePlayers } from '../ratings/listing.ts';

const EXPORTED_AT_ONCE = 50;

export async function endSession({ db, bus }: Store, { playerId, tokenHash }: Session): Promise<void> {
  await db.deleteFrom('sessions').where('token_hash', '=', tokenHash).execute();
  bus.tellAll({ type: 'sessions', playerId });
}

/** Ends every session of a player, but for the one to `spare`. */
export async function endSessions({ db, bus }: Store, playerId: string, spare = ''): Promise<void> {
  await db.deleteFrom('sessions').where('player_id', '=', playerId).where('token_hash', '!=', spare).execute();
  bus.tellAll({ type: 'sessions', playerId });
}

/** Changes a player's row, and with it their games in play and the leaderboards. `more` runs in the same transaction. */
export async function changePlayer(
  store: Store,
  playerId: string,
  change: Partial<Player>,
  more?: (trx: Database) => Promise<unknown>,
): Promise<void> {
  await store.transact(async (trx) => {
    const players = await lockPlayers(trx, [playerId]);
    players.set({ ...players.get(playerId), ...change });
    await more?.(trx);
    await outdateGames(trx, playerId);
    await savePlayers(trx, players, store.now());
  });
  store.bus.tellAll({ type: 'player', playerId });
}

export async function withdrawOffers(trx: Database, playerId: string): Promise<void> {
  await trx.deleteFrom('challenges').where('sender_id', '=', playerId).execute();
  await trx.deleteFrom('seeks').where('player_id', '=', playerId).execute();
}

/** Gives a guest's games and challenges to an account. Games between the two stay the guest's: nobody plays themselves. */
export async function adoptGuest(store: Store, guestId: string, accountId: string): Promise<void> {
  await store.transact(async (trx) => {
    const players = await lockPlayers(trx, [guestId, accountId]);
    const [guest, account] = [{ ...players.get(guestId) }, { ...players.get(accountId) }];
    // In one order, since the opponent may be signing in too.
    if (isPostgres(trx)) await gamesOf(trx, guestId).select('id').orderBy('id').forNoKeyUpdate().execute();
    await outdateGames(trx, guestId);
    for (const side of SIDES) {
      const moved = await trx
        .updateTable('games')
        .set(`${side}_id`, accountId)
        .where(`${side}_id`, '=', guestId)
        .where(`${opponent(side)}_id`, '!=', accountId)
        .returning('result')
        .execute();
      for (const { result } of moved) {
        for (const count of result ? countsFor(side, result) : []) {
          guest[count]--;
          account[count]++;
        }
      }
    }
    await trx.updateTable('challenges').set({ sender_id: accountId }).where('sender_id', '=', guestId).execute();
    await trx.deleteFrom('seeks').where('player_id', 'in', [guestId, accountId]).execute();
    players.set(guest, account);
    await savePlayers(trx, players, store.now());
  });
  store.bus.tellAll({ type: 'player', playerId: guestId });
}

/** The row stays, with nothing personal in it, since opponents keep their games and a counted seed stays counted. */
export async function deleteAccount({ store, rooms }: Services, playerId: string): Promise<void> {
  await endSessions(store, playerId);
  for (const id of await gamesInPlay(store.db, playerId)) await rooms.resignFor(id, playerId);
  const blank = { name: '', name_key: null, name_skeleton: null, password_hash: null, recovery_hash: null };
  const unranked = { rated_at: null, opponents: '', points: 0, best_points: 0, best_moves: 0 };
  await changePlayer(store, playerId, { ...blank, ...unranked }, async (trx) => {
    await withdrawOffers(trx, playerId);
    await trx.deleteFrom('wins').where('player_id', '=', playerId).where('status', '!=', 'accepted').execute();
    await trx.updateTable('wins').set({ moves: '', game_key: null }).where('player_id', '=', playerId).execute();
  });
}

export async function exportAccount({ db, store, settings }: Services, player: Player) {
  const games = [];
  const rows = await gamesOf(db, player.id).select(['id', 'created_at', 'created_on']).execute();
  while (rows.length > 0) {
    const some = rows.splice(0, EXPORTED_AT_ONCE);
    const records = await loadGames(
      db,
      some.map(({ id }) => id),
      store.now(),
    );
    for (const [index, row] of some.entries()) {
      const record = records[index];
      if (record) games.push({ ...snapshotOf(record, store.now(), settings.timeouts), startedAt: dateOf(row) });
    }
    // SQLite answers without yielding, and a long history must not hold up live games.
    await new Promise(setImmediate);
  }
  const wins = await db
    .selectFrom('wins')
    .select(['level', 'side', 'moves', 'build', 'status'])
    .select(({ fn }) => fn.coalesce('created_on', 'created_at').as('sentAt'))
    .where('player_id', '=', player.id)
    .execute();
  return { version: 1, player: { ...(await describePlayer(store, player)), joinedAt: dateOf(player) }, games, wins };
}
