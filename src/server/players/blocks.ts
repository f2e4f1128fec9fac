// A block keeps two players from any new game with each other, whichever of them made it.

import { isAnyOf, prepared } from '../platform/database/prepared.ts';
import type { Database, Tables } from '../platform/database/tables.ts';
import { Refused } from '../platform/reporting/refused.ts';

const selectMadeBy = prepared((db, { ids }: { ids: readonly string[] }) =>
  db
    .selectFrom('blocks')
    .selectAll()
    .where(isAnyOf(db, 'player_id', ids)),
);

export async function blocksAmong(db: Database, ids: readonly string[]): Promise<Tables['blocks'][]> {
  const among = new Set(ids);
  return (await selectMadeBy(db, { ids })).rows.filter(({ blocked_id }) => among.has(blocked_id));
}

export async function assertNotBlocked(db: Database, playerIds: readonly [string, string]): Promise<void> {
  if ((await blocksAmong(db, playerIds)).length > 0) throw new Refused('blocked');
}

export const blockedBy = (db: Database, playerId: string) =>
  db.selectFrom('blocks').select('blocked_id').where('player_id', '=', playerId);

/** The ids of those whom the player has blocked, and of those who have blocked the player. */
export const keptApartFrom = (db: Database, playerId: string) =>
  blockedBy(db, playerId).unionAll(
    db.selectFrom('blocks').select('player_id as blocked_id').where('blocked_id', '=', playerId),
  );

/** For a guest who signs in. A block between the two goes. */
export async function moveBlocks(trx: Database, fromId: string, toId: string): Promise<void> {
  const own = (id: string) => (id === fromId ? toId : id);
  const moved = (await deleteBlocks(trx, fromId))
    .map(({ player_id, blocked_id }) => ({ player_id: own(player_id), blocked_id: own(blocked_id) }))
    .filter(({ player_id, blocked_id }) => player_id !== blocked_id);
  if (moved.length === 0) return;
  await trx
    .insertInto('blocks')
    .values(moved)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export const deleteBlocks = (trx: Database, playerId: string): Promise<Tables['blocks'][]> =>
  trx
    .deleteFrom('blocks')
    .where((block) => block.or([block('player_id', '=', playerId), block('blocked_id', '=', playerId)]))
    .returningAll()
    .execute();
