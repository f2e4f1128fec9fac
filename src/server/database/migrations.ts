// Numbered migrations, each in one transaction. A released one is never edited: add the next.

import { sql } from 'kysely';
import type { Database } from './tables.ts';

/** Statements that mean the same to SQLite and PostgreSQL. The first list makes version 1. */
const MIGRATIONS: readonly (readonly string[])[] = [
  [
    'create table facts (name text primary key, value bigint not null)',
    "insert into facts values ('schema_version', 0), ('alive_at', 0)",
    `create table players (
      id text primary key, name text not null, name_key text unique, password_hash text, recovery_hash text,
      created_at bigint not null, rating double precision not null default 1500,
      deviation double precision not null default 350, volatility double precision not null default 0.06,
      rated_at bigint, side_balance integer not null default 0, owes_o integer not null default 0,
      aborts integer not null default 0, aborted_at bigint not null default 0, points integer not null default 0,
      best_points integer not null default 0, best_moves integer not null default 0)`,
    'create index players_by_rating on players (rating desc) where rated_at is not null',
    'create index players_by_points on players (points desc) where points > 0',
    'create index players_by_best on players (best_points desc, best_moves) where points > 0',
    `create table sessions (
      token_hash text primary key, player_id text not null references players, expires_at bigint not null)`,
    'create index sessions_by_player on sessions (player_id)',
    `create table games (
      id text primary key, x_id text not null references players, o_id text not null references players,
      rated integer not null, paired integer not null, version integer not null, state text not null,
      deadline bigint, created_at bigint not null, ended_at bigint, result text)`,
    'create index games_by_deadline on games (deadline) where deadline is not null',
    'create index games_by_x on games (x_id, created_at)',
    'create index games_by_o on games (o_id, created_at)',
    `create table challenges (
      id text primary key, sender_id text not null references players, rated integer not null, initial_ms integer,
      increment_ms integer, side text, created_at bigint not null, game_id text)`,
    'create index challenges_by_sender on challenges (sender_id)',
    `create table wins (
      player_id text not null references players, seed text not null, build text not null, level text not null,
      side text not null, moves text not null, status text not null, counted_seed text unique,
      created_at bigint not null, primary key (player_id, seed))`,
    "create index wins_queued on wins (created_at) where status = 'queued'",
    'create table engine_builds (id text primary key, simd text not null, scalar text not null)',
  ],
];

/** Only reads. Throws if the data comes from a newer Senk. */
export async function readVersion(db: Database): Promise<number> {
  const tables = await db.introspection.getTables();
  if (!tables.some(({ name }) => name === 'facts')) return 0;
  const { value } = await db
    .selectFrom('facts')
    .select('value')
    .where('name', '=', 'schema_version')
    .executeTakeFirstOrThrow();
  if (value > MIGRATIONS.length) {
    throw new Error(
      `the data has version ${value}, from a newer Senk; this one reads up to ${MIGRATIONS.length}, and has left it untouched`,
    );
  }
  return value;
}

export async function migrate(db: Database): Promise<void> {
  for (let version = await readVersion(db); version < MIGRATIONS.length; version++) {
    await db.transaction().execute(async (trx) => {
      for (const statement of MIGRATIONS[version] ?? []) await sql.raw(statement).execute(trx);
      await trx
        .updateTable('facts')
        .set({ value: version + 1 })
        .where('name', '=', 'schema_version')
        .execute();
    });
  }
}
