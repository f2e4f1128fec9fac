// What can be known about a SQLite copy of a site from its contents alone.

import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import { decodeState } from '../games/state.ts';
import { pagesOf } from '../platform/database/copy.ts';
import { readVersion } from '../platform/database/migrations.ts';
import type { Database } from '../platform/database/tables.ts';

async function assertPasses(db: Database, check: 'quick_check' | 'integrity_check'): Promise<void> {
  const { rows } = await sql<Record<string, string>>`pragma ${sql.raw(check)}(1)`.execute(db);
  if (rows[0]?.[check] !== 'ok') throw new Error('it is damaged');
}

export async function assertIsSite(db: Database): Promise<void> {
  await assertPasses(db, 'quick_check');
  if ((await readVersion(db)) === 0) throw new Error('it holds no Senk site');
}

function isReadable(state: string): boolean {
  try {
    decodeState(state);
    return true;
  } catch {
    return false;
  }
}

/** For a migrated backup that has no checksum. A changed digit, or a changed letter of a name, still passes. */
export async function assertValidRows(db: Database): Promise<void> {
  await assertPasses(db, 'integrity_check');
  const [orphan] = (await sql<{ table: string }>`pragma foreign_key_check`.execute(db)).rows;
  if (orphan) throw new Error(`it is damaged: a row of ${orphan.table} belongs to no player`);
  for await (const games of pagesOf(db, 'games')) {
    const bad = games.find(({ state }) => !isReadable(String(state)));
    if (bad)
      throw new Error(
        `it is damaged: the game ${JSON.stringify(bad.id)} cannot be read; to keep the rest, copy the file to senk.db in an empty data folder, and serve that`,
      );
  }
  for (const { id, simd, scalar } of await db.selectFrom('engine_builds').selectAll().execute()) {
    // A build is named after its hash.
    if (!createHash('sha256').update(simd, 'base64').update(scalar, 'base64').digest('hex').startsWith(id))
      throw new Error(`it is damaged: the engine build ${JSON.stringify(id)} has changed`);
  }
}
