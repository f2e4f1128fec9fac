import { mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Kysely, SqliteDialect, type SqliteStatement, sql } from 'kysely';
import Libsql from 'libsql';
import { Bus } from './bus.ts';
import { groupCommits } from './group-commit.ts';
import { readVersion } from './migrations.ts';
import { readClock, SiteClock } from './site-clock.ts';
import { statementsOf } from './sqlite-statements.ts';
import type { Store } from './store.ts';
import type { Database, Tables } from './tables.ts';

export const sqliteFile = (folder: string): string => join(resolve(folder), 'senk.db');

/**
 * The write-ahead log is folded into the file at this many pages of 4 KB, and moves wait meanwhile. Live games keep
 * writing the same pages, so folding seldom costs little more each time.
 */
const LOG_PAGES = 32_000;

export const setFolding = (db: Database, isOn: boolean): Promise<unknown> =>
  sql`pragma wal_autocheckpoint = ${sql.lit(isOn ? LOG_PAGES : 0)}`.execute(db);

export interface Sqlite {
  readonly db: Database;
  /** The connection under `db`, for what is too frequent to build a query for. */
  prepare(text: string): SqliteStatement;
  isInTransaction(): boolean;
}

export async function openSqlite(path: string): Promise<Sqlite> {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const file = new Libsql(path, { timeout: 0 });
    const prepare = statementsOf(file);
    const close = () => {
      try {
        // Leaves one whole file behind, and lets go of it, which `close` does only once its statements are collected.
        file.exec('pragma journal_mode = delete; pragma locking_mode = normal; select count(*) from sqlite_master');
      } finally {
        file.close();
      }
    };
    const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: { prepare, close } }) });

    // One connection owns the file: this SQLite predates a fix for concurrent connections in WAL mode.
    file.exec('pragma locking_mode = exclusive');
    await readVersion(db);
    // On macOS a plain fsync leaves a commit in the drive's cache. Other systems ignore this.
    file.exec('pragma fullfsync = on');
    file.exec(`pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on;
      pragma cache_size = -32000; pragma temp_store = memory; pragma journal_size_limit = ${5000 * LOG_PAGES}; begin exclusive; commit`);
    await setFolding(db, true);
    return { db, prepare, isInTransaction: () => file.inTransaction };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' || code === 'ENOTDIR') throw new Error(`${dirname(path)} is not a folder`);
    const cause = /locked/.test(message)
      ? 'another process holds it; stop that one, or choose another folder with --data'
      : message;
    throw new Error(`cannot use ${path}: ${cause}`);
  }
}

export async function sqliteStore(sqlite: Sqlite): Promise<Store> {
  const { db } = sqlite;
  const clock = new SiteClock(() => readClock(db, sql`${Date.now()}`));
  await clock.sync();
  return {
    db,
    urgent: db,
    isShared: false,
    bus: new Bus(),
    now: clock.now,
    date: clock.date,
    syncClock: clock.sync,
    ...groupCommits(sqlite),
    close: () => db.destroy(),
  };
}
