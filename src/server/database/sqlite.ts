import { mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Kysely, SqliteDialect, type SqliteStatement, sql } from 'kysely';
import Libsql from 'libsql';
import { Bus } from '../cluster/bus.ts';
import { groupCommits } from './group-commit.ts';
import { readVersion } from './migrations.ts';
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

/** libsql aborts the whole process when a boolean is bound. Every parameter passes through here. */
function bindable(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  return Array.isArray(value) ? JSON.stringify(value) : (value ?? null);
}

export interface Sqlite {
  readonly db: Database;
  /** The connection under `db`, for what is too frequent to build a query for. */
  prepare(text: string): SqliteStatement;
  isInTransaction(): boolean;
}

function statementsOf(file: Libsql.Database): Sqlite['prepare'] {
  const statements = new Map<string, SqliteStatement>();
  const compile = (text: string): SqliteStatement => {
    const statement = file.prepare(text);
    // On a full disk SQLite rolls back by itself, and a second rollback would hide the cause behind its own error.
    const isNeedless = () => text === 'rollback' && !file.inTransaction;
    return {
      reader: /^\s*(select|with|pragma)\b|\breturning\b/i.test(text),
      all: (parameters) => statement.all(parameters.map(bindable)),
      run: (parameters) =>
        isNeedless() ? { changes: 0, lastInsertRowid: 0 } : statement.run(parameters.map(bindable)),
      iterate: (parameters) => statement.iterate(parameters.map(bindable)),
    };
  };
  return (text) => {
    let statement = statements.get(text);
    if (!statement) {
      statement = compile(text);
      statements.set(text, statement);
    }
    return statement;
  };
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

export function sqliteStore(sqlite: Sqlite): Store {
  const { db } = sqlite;
  return {
    db,
    urgent: db,
    isShared: false,
    bus: new Bus(),
    now: () => Date.now(),
    syncClock: async () => {},
    ...groupCommits(sqlite),
    close: () => db.destroy(),
  };
}
