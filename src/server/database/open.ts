import { migrate } from './migrations.ts';
import { describeUrl, openPostgres } from './postgres.ts';
import { openSqlite, sqliteFile } from './sqlite.ts';
import type { Database } from './tables.ts';

export type Storage = { readonly folder: string } | { readonly url: string };

export const describeStorage = (storage: Storage): string =>
  'url' in storage ? describeUrl(storage.url) : sqliteFile(storage.folder);

export async function openDatabase(storage: Storage): Promise<Database> {
  const db = await ('url' in storage ? openPostgres(storage.url) : openSqlite(storage.folder));
  await migrate(db);
  return db;
}
