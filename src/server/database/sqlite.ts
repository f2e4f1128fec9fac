import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Kysely, SqliteDialect, type SqliteStatement } from 'kysely';
import Libsql from 'libsql';
import { readVersion } from './migrations.ts';
import type { Database, Tables } from './tables.ts';

export const sqliteFile = (folder: string): string => join(resolve(folder), 'senk.db');

/** libsql aborts the whole process when a boolean is bound. Every parameter passes through here. */
const bindable = (parameters: readonly unknown[]) =>
  parameters.map((value) => (typeof value === 'boolean' ? Number(value) : (value ?? null)));

export async function openSqlite(folder: string): Promise<Database> {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const file = new Libsql(sqliteFile(folder), { timeout: 0 });
    const statements = new Map<string, SqliteStatement>();
    const prepare = (text: string): SqliteStatement => {
      const statement = file.prepare(text);
      return {
        reader: /^\s*(select|with)\b|\breturning\b/i.test(text),
        all: (parameters) => statement.all(bindable(parameters)),
        run: (parameters) => statement.run(bindable(parameters)),
        iterate: (parameters) => statement.iterate(bindable(parameters)),
      };
    };
    const database = {
      prepare(text: string) {
        const statement = statements.get(text) ?? prepare(text);
        statements.set(text, statement);
        return statement;
      },
      close() {
        // Leaves one whole file behind, which can be copied as a backup.
        file.exec('pragma wal_checkpoint(truncate)');
        file.close();
      },
    };
    const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });

    // One connection owns the file: this SQLite predates a fix for concurrent connections in WAL mode.
    file.exec('pragma locking_mode = exclusive');
    await readVersion(db);
    file.exec(
      'pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on; begin exclusive; commit',
    );
    return db;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' || code === 'ENOTDIR') throw new Error(`${resolve(folder)} is not a folder`);
    const cause = /locked/.test(message)
      ? 'another process holds it; stop that one, or choose another folder with --data'
      : message;
    throw new Error(`cannot use ${sqliteFile(folder)}: ${cause}`);
  }
}
