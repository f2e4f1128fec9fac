// An account's progress in solo play. The server merges and keeps it, and neither reads nor checks what it means.

import { sql } from 'kysely';
import { type Entries, isNewer, newerThan, PROGRESS_LIMITS } from '../../online/progress.ts';
import { type ProgressPage, type ProgressUpload, progressEntry } from '../../protocol/progress.ts';
import { isUndamaged } from '../platform/database/damage.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, Tables } from '../platform/database/tables.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { isGuest, lockPlayers } from '../players/players.ts';

const rowsOf = (db: Database, playerId: string) => db.selectFrom('progress').where('player_id', '=', playerId);

const entriesOf = (rows: readonly Tables['progress'][]): Entries =>
  Object.fromEntries(
    rows.filter(isUndamaged(progressEntry, 'progress entry')).map(({ key, version, data }) => [key, { version, data }]),
  );

export const readProgress = async (db: Database, playerId: string): Promise<Entries> =>
  entriesOf(await rowsOf(db, playerId).selectAll().execute());

/** Stores the entries that are newer than the account's. Each gets a sequence number, above all of the account's others. */
async function storeNewer(trx: Database, { playerId, entries }: ProgressUpload, now: number): Promise<void> {
  // The lock keeps the numbers in the order of their commits, and the account from being deleted meanwhile.
  if (isGuest((await lockPlayers(trx, [playerId])).get(playerId))) throw new Refused('signed-out');
  const known = entriesOf(await rowsOf(trx, playerId).selectAll().where('key', 'in', Object.keys(entries)).execute());
  const newer = Object.entries(newerThan(known, entries));
  if (newer.length === 0) return;
  const { count, last } = await rowsOf(trx, playerId)
    .select([sql<number>`count(*)`.as('count'), sql<number>`coalesce(max(sequence), 0)`.as('last')])
    .executeTakeFirstOrThrow();
  if (count + newer.filter(([key]) => !known[key]).length > PROGRESS_LIMITS.entries)
    throw new Refused('too-large', `An account keeps at most ${PROGRESS_LIMITS.entries} entries of progress.`);
  // Starting from the time, they stay above the cursors that devices hold even after an older backup is restored.
  const first = Math.max(last + 1, now);
  await trx
    .insertInto('progress')
    .values(newer.map(([key, entry], index) => ({ player_id: playerId, key, ...entry, sequence: first + index })))
    .onConflict((conflict) =>
      conflict.columns(['player_id', 'key']).doUpdateSet((row) => ({
        version: row.ref('excluded.version'),
        data: row.ref('excluded.data'),
        sequence: row.ref('excluded.sequence'),
      })),
    )
    .execute();
}

/** Merges what a device sends, and returns what it lacks. Sending the same again changes nothing. */
export async function exchangeProgress(store: Store, upload: ProgressUpload): Promise<ProgressPage> {
  if (Object.keys(upload.entries).length > 0) await store.transact((trx) => storeNewer(trx, upload, store.now()));
  const rows = await rowsOf(store.db, upload.playerId)
    .selectAll()
    .where('sequence', '>', upload.cursor)
    .orderBy('sequence')
    .limit(PROGRESS_LIMITS.page)
    .execute();
  return {
    entries: entriesOf(rows.filter((row) => isNewer(row, upload.entries[row.key]))),
    cursor: rows.at(-1)?.sequence ?? upload.cursor,
    hasMore: rows.length === PROGRESS_LIMITS.page,
  };
}
