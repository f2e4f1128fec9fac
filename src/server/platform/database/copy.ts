// Copies a whole site from one database to another, of either kind, and proves the copy by reading it back.

import { createHash } from 'node:crypto';
import { type Kysely, sql } from 'kysely';
import { type Database, isPostgres, type Tables } from './tables.ts';

type Row = Record<string, unknown>;
type Copied = Exclude<keyof Tables, 'facts'>;

/** Every table, with its primary key. A table comes after those that it refers to. */
const KEYS: Record<Copied, readonly string[]> = {
  players: ['id'],
  sessions: ['token_hash'],
  games: ['id'],
  endings: ['game_id'],
  unseen_games: ['player_id', 'game_id'],
  challenges: ['id'],
  blocks: ['player_id', 'blocked_id'],
  push_keys: ['id'],
  push_subscriptions: ['id'],
  notifications: ['subscription_id', 'subject_id'],
  wins: ['player_id', 'seed'],
  progress: ['player_id', 'key'],
  classes: ['id'],
  pupils: ['class_id', 'player_id'],
  tournaments: ['id'],
  entrants: ['tournament_id', 'number'],
  pairings: ['tournament_id', 'number'],
  merits: ['board', 'merit'],
  seeks: ['player_id'],
  online_bots: ['player_id'],
  allowances: ['key'],
  leases: ['id'],
  engine_builds: ['id'],
};
const TABLES = Object.keys(KEYS) as Copied[];

const PAGE = 500;

const untyped = (db: Database) => db as unknown as Kysely<Record<string, Row>>;

export async function* pagesOf(db: Database, table: Copied): AsyncGenerator<Row[]> {
  const key = sql.join(KEYS[table].map((column) => sql.ref(column)));
  const all = untyped(db).selectFrom(table).selectAll().orderBy(key).limit(PAGE);
  let rows = await all.execute();
  for (let last = rows.at(-1); last; last = rows.at(-1)) {
    yield rows;
    const after = sql.join(KEYS[table].map((column) => last[column]));
    rows = await all.where(sql<boolean>`(${key}) > (${after})`).execute();
  }
}

/** The same for the same rows in any order, since the two databases sort text differently. */
class Digest {
  count = 0;
  #sum = 0n;

  add(rows: readonly Row[]): void {
    for (const row of rows) {
      const text = JSON.stringify(row, Object.keys(row).sort());
      this.#sum += createHash('sha256').update(text).digest().readBigUInt64LE();
      this.count++;
    }
  }

  equals = (other: Digest): boolean => this.count === other.count && this.#sum === other.#sum;
}

export interface Copy {
  readonly players: number;
  readonly games: number;
}

async function copyTable(from: Database, to: Database, table: Copied): Promise<number> {
  const [read, written] = [new Digest(), new Digest()];
  await untyped(to).deleteFrom(table).execute();
  for await (const rows of pagesOf(from, table)) {
    await untyped(to).insertInto(table).values(rows).execute();
    read.add(rows);
  }
  for await (const rows of pagesOf(to, table)) written.add(rows);
  if (!read.equals(written)) throw new Error(`the copy of the table ${table} differs from the original`);
  return read.count;
}

/** Both must be at the same version. It reads one moment of `from`, and writes all or nothing. */
export async function copySite(from: Database, to: Database): Promise<Copy> {
  const reading = isPostgres(from) ? from.transaction().setIsolationLevel('repeatable read') : from.transaction();
  const copy = await reading.execute((source) =>
    to.transaction().execute(async (target) => {
      if (await target.selectFrom('players').select('id').limit(1).executeTakeFirst())
        throw new Error('the destination already has players, and was left as it is; choose an empty one');
      const counts = new Map<Copied, number>();
      for (const table of TABLES) counts.set(table, await copyTable(source, target, table));
      return { players: counts.get('players') ?? 0, games: counts.get('games') ?? 0 };
    }),
  );
  // Without statistics, PostgreSQL plans its first queries for empty tables.
  if (isPostgres(to)) await sql`analyze ${sql.join(TABLES.map((table) => sql.table(table)))}`.execute(to);
  return copy;
}
