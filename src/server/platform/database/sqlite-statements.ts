// Prepared statements on libsql, which aborts the whole process when a boolean is bound, and when it reads text that
// is not UTF-8, as one flipped bit can make it. Every parameter and every row passes through here.

import type { SqliteStatement } from 'kysely';
import type Libsql from 'libsql';

function bindable(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  return Array.isArray(value) ? JSON.stringify(value) : (value ?? null);
}

/** The same query, giving each text as its bytes. */
function withTextAsBytes(text: string, columns: readonly { name: string }[]): string {
  const list = columns
    .map(({ name }) => `"${name.replaceAll('"', '""')}"`)
    .map((name) => `iif(typeof(${name}) = 'text', cast(${name} as blob), ${name}) as ${name}`)
    .join();
  if (/^\s*(select|with)\b/i.test(text)) return `select ${list} from (${text})`;
  return text.replace(/\breturning (\*|"\w+"(, "\w+")*)$/i, () => `returning ${list}`);
}

/** Damaged bytes become U+FFFD. No column of ours holds a blob. */
function decodeText(row: unknown): unknown {
  const cells = row as Record<string, unknown>;
  for (const name in cells) {
    const value = cells[name];
    if (value instanceof ArrayBuffer) cells[name] = Buffer.from(value).toString();
  }
  return cells;
}

function compile(file: Libsql.Database, text: string): SqliteStatement {
  const plain = file.prepare(text);
  const columns = plain.columns();
  const statement = columns.length > 0 ? file.prepare(withTextAsBytes(text, columns)) : plain;
  // On a full disk SQLite rolls back by itself, and a second rollback would hide the cause behind its own error.
  const isNeedless = () => text === 'rollback' && !file.inTransaction;
  return {
    reader: /^\s*(select|with|pragma)\b|\breturning\b/i.test(text),
    all: (parameters) => statement.all(parameters.map(bindable)).map(decodeText),
    run: (parameters) => (isNeedless() ? { changes: 0, lastInsertRowid: 0 } : statement.run(parameters.map(bindable))),
    *iterate(parameters) {
      for (const row of statement.iterate(parameters.map(bindable))) yield decodeText(row);
    },
  };
}

export function statementsOf(file: Libsql.Database): (text: string) => SqliteStatement {
  const statements = new Map<string, SqliteStatement>();
  return (text) => {
    let statement = statements.get(text);
    if (!statement) {
      // A statement keeps the columns that it was compiled with.
      if (/^\s*alter\b/i.test(text)) statements.clear();
      statement = compile(file, text);
      statements.set(text, statement);
    }
    return statement;
  };
}
