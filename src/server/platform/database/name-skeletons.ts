import { sql } from 'kysely';
import { skeletonOf } from '../../../online/look-alikes.ts';
import type { Database } from './tables.ts';

/** Brings up to date the skeletons of up to `limit` accounts that an older release made or deleted. Returns how many. */
export async function updateSkeletons(db: Database, limit: number): Promise<number> {
  // Spelled out and not bound, so that the partial index applies.
  const isStale = sql<boolean>`(name_key is null) != (name_skeleton is null)`;
  const stale = await db.selectFrom('players').select(['id', 'name', 'name_key']).where(isStale).limit(limit).execute();
  let count = 0;
  for (const { id, name, name_key } of stale) {
    const { numUpdatedRows } = await db
      .updateTable('players')
      .set({ name_skeleton: name_key === null ? null : skeletonOf(name) })
      .where('id', '=', id)
      .where('name', '=', name)
      .executeTakeFirst();
    count += Number(numUpdatedRows);
  }
  return count;
}
