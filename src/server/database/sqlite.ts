import { mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Kysely, SqliteDialect, type SqliteStatement } from 'kysely';
import Libsql from 'libsql';
import { Bus } from '../cluster/bus.ts';
import { readVersion } from './migrations.ts';
import type { GameChange, Store } from './store.ts';
import type { Database, Tables } from './tables.ts';

export const sqliteFile = (folder: string): string => join(resolve(folder), 'senk.db');

/** The write-ahead log is folded into the file when it has grown to this many pages. */
export const CHECKPOINT_PAGES = 1000;

/** libsql aborts the whole process when a boolean is bound. Every parameter passes through here. */
const bindable = (parameters: readonly unknown[]) =>
  parameters.map((value) => (typeof value === 'boolean' ? Number(value) : (value ?? null)));

interface Sqlite {
  readonly db: Database;
  /** The connection under `db`, for what is too frequent to build a query for. */
  prepare(text: string): SqliteStatement;
}

function statementsOf(file: Libsql.Database): Sqlite['prepare'] {
  const statements = new Map<string, SqliteStatement>();
  const compile = (text: string): SqliteStatement => {
    const statement = file.prepare(text);
    // On a full disk SQLite rolls back by itself, and a second rollback would hide the cause behind its own error.
    const isNeedless = () => text === 'rollback' && !file.inTransaction;
    return {
      reader: /^\s*(select|with|pragma)\b|\breturning\b/i.test(text),
      all: (parameters) => statement.all(bindable(parameters)),
      run: (parameters) => (isNeedless() ? { changes: 0, lastInsertRowid: 0 } : statement.run(bindable(parameters))),
      iterate: (parameters) => statement.iterate(bindable(parameters)),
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
      pragma wal_autocheckpoint = ${CHECKPOINT_PAGES}; pragma cache_size = -32000; pragma journal_size_limit = 16000000; begin exclusive; commit`);
    return { db, prepare };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' || code === 'ENOTDIR') throw new Error(`${dirname(path)} is not a folder`);
    const cause = /locked/.test(message)
      ? 'another process holds it; stop that one, or choose another folder with --data'
      : message;
    throw new Error(`cannot use ${path}: ${cause}`);
  }
}

const REWRITE_GAME =
  'update games set version = ?, revision = ?, state = ?, deadline = ? where id = ? and revision = ?';

export function sqliteStore({ db, prepare }: Sqlite): Store {
  const rewrite = ({ id, version, revision, state, deadline }: GameChange) =>
    prepare(REWRITE_GAME).run([version, revision, state, deadline, id, revision - 1]).changes === 1;
  return {
    db,
    urgent: db,
    isShared: false,
    bus: new Bus(),
    now: () => Date.now(),
    syncClock: async () => {},
    rewriteGames: (changes) => db.transaction().execute(async () => changes.map(rewrite)),
    close: () => db.destroy(),
  };
}
