// Clears away what has been abandoned, and takes off the leaderboards those whom time has taken off.
// Any process may do any of it at any moment, a little at a time.

import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { CHALLENGE_LIFE_MS } from '../pairing/challenge-rows.ts';
import { updateSkeletons } from '../platform/database/name-skeletons.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database } from '../platform/database/tables.ts';
import { activeLeases } from '../platform/leases/leases.ts';
import { log, logFault } from '../platform/reporting/log.ts';
import { lockPlayers } from '../players/players.ts';
import { savePlayers } from '../ratings/scores.ts';
import { endAbandoned } from '../tournaments/organiser.ts';

export const CLEAN_UP_MS = 60_000;
const AT_ONCE = 100;
const PAUSE_MS = 20;
const GUEST_LIFE_MS = 30 * 86_400_000;
const UNSEEN_LIFE_MS = 90 * 86_400_000;
/** Longer than any game waits for its players. */
const LEASE_RETENTION_MS = 15 * 60_000;

/** Does some of the work, and says how much. */
type Task = (store: Store, now: number) => Promise<number>;

const removeOld =
  (table: string, key: string, time: string, keptMs: number, condition = 'true'): Task =>
  async ({ db }, now) => {
    const [from, id] = [sql.table(table), sql.ref(key)];
    const old = sql`select ${id} from ${from} where ${sql.ref(time)} < ${now - keptMs} and ${sql.raw(condition)} limit ${AT_ONCE}`;
    return Number((await sql`delete from ${from} where ${id} in (${old})`.execute(db)).numAffectedRows);
  };

/** A guest who has a game stays, since the opponent keeps that game. */
const removeGuests: Task = async ({ db, transact }, now) => {
  const unused = (from: Database) =>
    from
      .selectFrom('players')
      .select('id')
      .where(
        sql<boolean>`name_key is null and games = 0 and name != '' and created_at < ${now - GUEST_LIFE_MS}
          and not exists (select 1 from games where x_id = players.id)
          and not exists (select 1 from games where o_id = players.id)
          and not exists (select 1 from challenges where sender_id = players.id)
          and not exists (select 1 from challenges where recipient_id = players.id)
          and not exists (select 1 from entrants where player_id = players.id)
          and not exists (select 1 from seeks where player_id = players.id)`,
      );
  const found = (await unused(db).limit(AT_ONCE).execute()).map(({ id }) => id);
  if (found.length === 0) return 0;
  return transact(async (trx) => {
    await lockPlayers(trx, found);
    const still = unused(trx).where('id', 'in', found);
    for (const table of ['sessions', 'push_subscriptions', 'blocks', 'unseen_games'] as const)
      await trx.deleteFrom(table).where('player_id', 'in', still).execute();
    await trx.deleteFrom('blocks').where('blocked_id', 'in', still).execute();
    return Number((await trx.deleteFrom('players').where('id', 'in', still).executeTakeFirst()).numDeletedRows);
  });
};

const removeSessions: Task = ({ transact, db }, now) => {
  const expired = (from: Database) =>
    from.selectFrom('sessions').select('token_hash').where('expires_at', '<', now).limit(AT_ONCE);
  const remove = async (trx: Database) => {
    const ended = await trx.deleteFrom('sessions').where('token_hash', 'in', expired(trx)).returningAll().execute();
    for (const { player_id, token_hash } of ended)
      await trx
        .deleteFrom('push_subscriptions')
        .where('player_id', '=', player_id)
        .where('token_hash', '=', token_hash)
        .execute();
    return ended.length;
  };
  return expired(db)
    .executeTakeFirst()
    .then((found) => (found ? transact(remove) : 0));
};

const removeSeeks: Task = async ({ db }) => {
  const orphans = db.deleteFrom('seeks').where('lease', 'not in', activeLeases(db));
  return Number((await orphans.executeTakeFirst()).numDeletedRows);
};

const updateScores: Task = async ({ db, transact }, now) => {
  const due = await db.selectFrom('players').select('id').where('relist_at', '<=', now).limit(AT_ONCE).execute();
  const ids = due.map(({ id }) => id);
  if (ids.length > 0) await transact(async (trx) => savePlayers(trx, await lockPlayers(trx, ids), now));
  return ids.length;
};

const TASKS: Record<string, Task> = {
  relisted: updateScores,
  skeletons: ({ db }) => updateSkeletons(db, AT_ONCE),
  sessions: removeSessions,
  challenges: removeOld('challenges', 'id', 'created_at', CHALLENGE_LIFE_MS.live, 'expires_at is null'),
  slowChallenges: removeOld('challenges', 'id', 'expires_at', 0),
  unseenGames: removeOld('unseen_games', 'game_id', 'created_at', UNSEEN_LIFE_MS),
  seeks: removeSeeks,
  tournaments: (store) => endAbandoned(store, AT_ONCE),
  guests: removeGuests,
  allowances: removeOld('allowances', 'key', 'full_at', 0),
  leases: removeOld('leases', 'id', 'ended_at', LEASE_RETENTION_MS),
};

export class Janitor {
  readonly #store: Store;
  #isStopped = false;

  constructor(store: Store) {
    this.#store = store;
  }

  async cleanUp(): Promise<void> {
    const counts: Record<string, number> = {};
    for (const [name, task] of Object.entries(TASKS)) {
      while (!this.#isStopped) {
        const count = await task(this.#store, this.#store.now()).catch((error) => {
          // One that fails must not keep the others undone.
          logFault(error);
          return 0;
        });
        if (count > 0) counts[name] = (counts[name] ?? 0) + count;
        if (count < AT_ONCE) break;
        await sleep(PAUSE_MS);
      }
    }
    if (Object.keys(counts).length > 0) log.debug(counts, 'tidied');
  }

  stop(): void {
    this.#isStopped = true;
  }
}
