// A backup of either database is one SQLite file, so any backup can be restored into either.

import { chmodSync, existsSync, mkdtempSync, renameSync, rmSync, statSync } from 'node:fs';
import { copyFile, open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { sql } from 'kysely';
import { type Copy, copySite } from '../database/copy.ts';
import { migrate, readVersion } from '../database/migrations.ts';
import { findSite, openDatabase, type Storage } from '../database/open.ts';
import { openSqlite, sqliteFile } from '../database/sqlite.ts';
import { type Database, isPostgres } from '../database/tables.ts';
import { reachServer } from './channel.ts';

async function using<Result>(db: Database, work: (db: Database) => Promise<Result>): Promise<Result> {
  try {
    return await work(db);
  } finally {
    await db.destroy();
  }
}

/** The file lies in a private folder, which goes whatever happens. */
async function withScratchFile<Result>(near: string, work: (file: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(near, '.senk-'));
  try {
    return await work(join(folder, 'senk.db'));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function needWhole(db: Database): Promise<Copy> {
  const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(db);
  if (rows[0]?.quick_check !== 'ok') throw new Error('it is damaged');
  if ((await readVersion(db)) === 0) throw new Error('it holds no Senk site');
  const counts = sql<Copy>`select (select count(*) from players) as players, (select count(*) from games) as games`;
  return (await counts.execute(db)).rows[0] as Copy;
}

/** Makes the copy at `file`, and gives it opened. */
async function snapshot(storage: Storage, file: string): Promise<Database> {
  const server = 'folder' in storage && (await reachServer(storage.folder));
  if (server) {
    // The copying is done here, so that the server's games never wait for it.
    try {
      await server.ask({ type: 'hold' });
      await copyFile(sqliteFile(storage.folder), file);
      // Only the same server, holding still throughout, can answer on this connection.
      await server.ask({ type: 'hold' });
    } finally {
      server.close();
    }
    return (await openSqlite(file)).db;
  }
  return using(await findSite(storage), async (site) => {
    if (!isPostgres(site)) {
      await sql`vacuum into ${file}`.execute(site);
      return (await openSqlite(file)).db;
    }
    const { db } = await openSqlite(file);
    await migrate(db);
    await copySite(site, db);
    return db;
  });
}

export async function backUp(storage: Storage, path: string): Promise<Copy> {
  const folder = dirname(resolve(path));
  if (existsSync(path)) throw new Error(`${path} exists already; choose another name`);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`there is no folder ${folder}`);
  return withScratchFile(folder, async (file) => {
    const copy = await using(await snapshot(storage, file), needWhole);
    chmodSync(file, 0o600);
    const written = await open(file, 'r+');
    await written.sync().finally(() => written.close());
    renameSync(file, path);
    return copy;
  });
}

/** Migrates `source`, which must be a copy that nothing else needs. */
async function fill(storage: Storage, source: Database): Promise<Copy> {
  await migrate(source);
  return using(await openDatabase(storage), (target) => copySite(source, target));
}

export function restore(path: string, storage: Storage): Promise<Copy> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error(`there is no file ${path}`);
  if (existsSync(`${path}-wal`))
    throw new Error(`${path} lacks the latest moves, which are in ${path}-wal; make a whole copy with senk backup`);
  return withScratchFile(tmpdir(), async (file) => {
    await copyFile(path, file);
    chmodSync(file, 0o600);
    const openWhole = async () => {
      const { db } = await openSqlite(file);
      await needWhole(db);
      return db;
    };
    const source = await openWhole().catch(({ message }: Error) => {
      throw new Error(`cannot restore ${path}: ${message.replace(`cannot use ${file}: `, '')}`);
    });
    return using(source, () => fill(storage, source));
  });
}

/** The SQLite file is left as it is. */
export async function move(folder: string, url: string): Promise<Copy> {
  const server = await reachServer(folder);
  server?.close();
  if (server)
    throw new Error('a server is running on that folder, and its next moves would be left behind; stop it first');
  return withScratchFile(tmpdir(), async (file) =>
    using(await snapshot({ folder }, file), (source) => fill({ url }, source)),
  );
}
