import { mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Kysely, SqliteDialect, sql } from 'kysely';
import Libsql from 'libsql';
import type { MachineTime } from '../jobs/time.ts';
import { Bus } from './bus.ts';
import { groupCommits, type Sqlite } from './group-commit.ts';
import { readVersion } from './migrations.ts';
import { readClock, SiteClock } from './site-clock.ts';
import { statementsOf } from './sqlite-statements.ts';
import type { Store } from './store.ts';
import type { Database, Tables } from './tables.ts';

export const sqliteFile = (folder: string): string => join(resolve(folder), 'senk.db');

/**
 * A WAL checkpoint runs at this many pages of 4 KB, and moves wait meanwhile. Live games keep writing the same pages,
 * so a rare checkpoint takes little longer than a frequent one.
 */
const CHECKPOINT_PAGES = 32_000;

export const setAutoCheckpoint = (db: Database, isOn: boolean): Promise<unknown> =>
  sql`pragma wal_autocheckpoint = ${sql.lit(isOn ? CHECKPOINT_PAGES : 0)}`.execute(db);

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
    // Or pupils' real names could be read from the file after their class was deleted.
    file.exec('pragma secure_delete = on');
    file.exec(`pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on;
      pragma cache_size = -32000; pragma temp_store = memory; pragma journal_size_limit = ${5000 * CHECKPOINT_PAGES}; begin exclusive; commit`);
    await setAutoCheckpoint(db, true);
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

export async function sqliteStore(sqlite: Sqlite, machineTime: MachineTime): Promise<Store> {
  const { db } = sqlite;
  const clock = new SiteClock(() => readClock(db, sql`${machineTime.wall()}`), machineTime.monotonic);
  await clock.sync();
  return {
    db,
    priorityDb: db,
    isShared: false,
    bus: new Bus(),
    machineTime,
    now: clock.now,
    date: clock.date,
    syncClock: clock.sync,
    ...groupCommits(sqlite, machineTime),
    close: () => db.destroy(),
  };
}
