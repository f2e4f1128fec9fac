// Changes to an account that reach into its sessions, sockets and games.

import { opponent, SIDES } from '../../rules/board.ts';
import { forgetClasses } from '../classes/classes.ts';
import { gamesInPlay, gamesOf } from '../games/by-player.ts';
import type { Rooms } from '../games/rooms.ts';
import { countsFor } from '../games/settlement.ts';
import { invalidateGames } from '../games/store.ts';
import type { Store } from '../platform/database/store.ts';
import { type Database, isPostgres, type Player } from '../platform/database/tables.ts';
import type { Session } from '../platform/http/client.ts';
import { deleteBlocks, moveBlocks } from '../players/blocks.ts';
import { lockPlayers } from '../players/players.ts';
import { savePlayers } from '../ratings/scores.ts';
import { leaveAll, moveEntries } from '../tournaments/entrants.ts';
import { endOrganised } from '../tournaments/organiser.ts';

async function forgetEndedSubscriptions(db: Database, playerId: string): Promise<void> {
  const sessions = db.selectFrom('sessions').select('token_hash').where('player_id', '=', playerId);
  await db
    .deleteFrom('push_subscriptions')
    .where('player_id', '=', playerId)
    .where('token_hash', 'not in', sessions)
    .execute();
}

export async function endSession({ db, bus }: Store, { playerId, tokenHash }: Session): Promise<void> {
  await db.deleteFrom('sessions').where('token_hash', '=', tokenHash).execute();
  await forgetEndedSubscriptions(db, playerId);
  bus.publish({ type: 'sessions', playerId });
}

/** Ends every session and token of a player, but for the one to `spare`. */
export async function endSessions({ db, bus }: Store, playerId: string, spare = ''): Promise<void> {
  await db.deleteFrom('sessions').where('player_id', '=', playerId).where('token_hash', '!=', spare).execute();
  await forgetEndedSubscriptions(db, playerId);
  bus.publish({ type: 'sessions', playerId });
}

/** Changes a player's row, and with it their games in play and the leaderboards. `more` runs in the same transaction. */
export async function changePlayer(
  store: Store,
  playerId: string,
  change: Partial<Player> | ((locked: Player) => Partial<Player>),
  more?: (trx: Database) => Promise<unknown>,
): Promise<void> {
  await store.transact(async (trx) => {
    const players = await lockPlayers(trx, [playerId]);
    const player = players.get(playerId);
    players.set({ ...player, ...(typeof change === 'function' ? change(player) : change) });
    await more?.(trx);
    await invalidateGames(trx, playerId);
    await savePlayers(trx, players, store.now());
  });
  store.bus.publish({ type: 'player', playerId });
}

export async function withdrawFromPairing(trx: Database, playerId: string): Promise<void> {
  for (const column of ['sender_id', 'recipient_id'] as const)
    await trx.deleteFrom('challenges').where(column, '=', playerId).execute();
  await trx.deleteFrom('seeks').where('player_id', '=', playerId).execute();
  await leaveAll(trx, playerId);
}

async function moveChallengesAndNews(trx: Database, guestId: string, accountId: string): Promise<void> {
  const both = [guestId, accountId];
  await trx.deleteFrom('challenges').where('sender_id', 'in', both).where('recipient_id', 'in', both).execute();
  for (const column of ['sender_id', 'recipient_id'] as const)
    await trx.updateTable('challenges').set(column, accountId).where(column, '=', guestId).execute();
  const known = trx.selectFrom('unseen_games').select('game_id').where('player_id', '=', accountId);
  await trx
    .updateTable('unseen_games')
    .set({ player_id: accountId })
    .where('player_id', '=', guestId)
    .where('game_id', 'not in', known)
    .execute();
}

/** Gives a guest's games, blocks, challenges and places in tournaments to an account. Games between the two stay the guest's: nobody plays themselves. */
export async function adoptGuest(store: Store, guestId: string, accountId: string): Promise<void> {
  await store.transact(async (trx) => {
    const players = await lockPlayers(trx, [guestId, accountId]);
    const [guest, account] = [{ ...players.get(guestId) }, { ...players.get(accountId) }];
    // In one order, since the opponent may be signing in too.
    if (isPostgres(trx)) await gamesOf(trx, guestId).select('id').orderBy('id').forNoKeyUpdate().execute();
    await invalidateGames(trx, guestId);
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
    await moveChallengesAndNews(trx, guestId, accountId);
    await moveBlocks(trx, guestId, accountId);
    await moveEntries(trx, guestId, account);
    await trx.deleteFrom('seeks').where('player_id', 'in', [guestId, accountId]).execute();
    players.set(guest, account);
    await savePlayers(trx, players, store.now());
  });
  store.bus.publish({ type: 'player', playerId: guestId });
}

/** The row stays, with nothing personal in it, since opponents keep their games and a counted seed stays counted. */
export async function deleteAccount(store: Store, rooms: Rooms, playerId: string): Promise<void> {
  await endSessions(store, playerId);
  // Or someone could start a slow game from the player's link while the others are being resigned.
  await store.transact((trx) => withdrawFromPairing(trx, playerId));
  for (const pace of ['live', 'slow'] as const)
    for (const id of await gamesInPlay(store.db, playerId, pace)) await rooms.resignFor(id, playerId);
  const blank = { name: '', name_key: null, name_skeleton: null, password_hash: null, recovery_hash: null };
  const unrated = { rated_at: null, slow_rated_at: null, swap2_rated_at: null, opponents: '', swap2_opponents: '' };
  const unranked = { points: 0, best_points: 0, best_moves: 0 };
  await changePlayer(store, playerId, { ...blank, ...unrated, ...unranked }, async (trx) => {
    await withdrawFromPairing(trx, playerId);
    await deleteBlocks(trx, playerId);
    await endOrganised(trx, playerId);
    await forgetClasses(trx, playerId);
    const subscriptions = trx.selectFrom('push_subscriptions').select('id').where('player_id', '=', playerId);
    await trx.deleteFrom('notifications').where('subscription_id', 'in', subscriptions).execute();
    for (const table of ['progress', 'unseen_games', 'push_subscriptions', 'online_bots', 'sessions'] as const)
      await trx.deleteFrom(table).where('player_id', '=', playerId).execute();
    await trx.deleteFrom('wins').where('player_id', '=', playerId).where('status', '!=', 'accepted').execute();
    await trx.updateTable('wins').set({ moves: '', game_key: null }).where('player_id', '=', playerId).execute();
  });
}
