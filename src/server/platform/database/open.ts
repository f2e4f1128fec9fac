import { existsSync } from 'node:fs';
import { SYSTEM_TIME } from '../jobs/time.ts';
import { migrate, readVersion, SCHEMA_VERSION } from './migrations.ts';
import { describeUrl, openPostgres, postgresStore } from './postgres.ts';
import { openSqlite, sqliteFile, sqliteStore } from './sqlite.ts';
import type { Store } from './store.ts';
import type { Database } from './tables.ts';

export type Storage = { readonly folder: string } | { readonly url: string };

export const describeStorage = (storage: Storage): string =>
  'url' in storage ? describeUrl(storage.url) : sqliteFile(storage.folder);

/** For work that may take long. Makes or migrates the tables. */
export async function openDatabase(storage: Storage, version = SCHEMA_VERSION): Promise<Database> {
  const db = 'url' in storage ? await openPostgres(storage.url) : (await openSqlite(sqliteFile(storage.folder))).db;
  await migrate(db, version);
  return db;
}

/** For serving. Makes or migrates the tables. */
export async function openStore(storage: Storage, time = SYSTEM_TIME): Promise<Store> {
  if ('url' in storage) {
    await (await openDatabase(storage)).destroy();
    return postgresStore(storage.url, time);
  }
  const sqlite = await openSqlite(sqliteFile(storage.folder));
  await migrate(sqlite.db);
  return sqliteStore(sqlite, time);
}

/** The SQLite file of a site that is there already. */
export function findFile(folder: string): string {
  const file = sqliteFile(folder);
  if (!existsSync(file)) throw new Error(`there is no site at ${file}; name yours with --data or --database-url`);
  return file;
}

/** For an operator's command, which must neither make a site nor migrate one under running servers. */
export async function findSite(storage: { readonly url: string }): Promise<Database> {
  const db = await openPostgres(storage.url);
  const version = await readVersion(db);
  if (version === SCHEMA_VERSION) return db;
  await db.destroy();
  const place = describeUrl(storage.url);
  throw new Error(
    version === 0 ? `there is no site in ${place}` : `${place} is from an older Senk; use that one's command`,
  );
}

/** As `openStore`, for a site that is there already. */
export async function findStore(storage: Storage): Promise<Store> {
  if ('folder' in storage) {
    findFile(storage.folder);
    return openStore(storage);
  }
  await (await findSite(storage)).destroy();
  return postgresStore(storage.url, SYSTEM_TIME);
}
