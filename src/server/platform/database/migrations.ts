// Numbered migrations, all in one transaction. A released one is never edited: add the next. In a rolling upgrade the
// release before is still serving, so a migration must leave in place what that one uses.

import { sql } from 'kysely';
import { updateSkeletons } from './name-skeletons.ts';
import { type Database, isPostgres } from './tables.ts';

/** A statement that means the same to SQLite and PostgreSQL, or a function for what SQL cannot compute. */
type Step = string | ((trx: Database) => Promise<void>);

/** Patterns, and not a parser, read the state, so that a damaged game cannot fail the migration. */
async function fillColumnsOfGamesInPlay(trx: Database): Promise<void> {
  const games = await trx.selectFrom('games').select(['id', 'state']).where('ended_at', 'is', null).execute();
  for (const { id, state } of games) {
    const [, moves] = /"moves":"(\w*)"/.exec(state) ?? [];
    const [, meetBy] = /"meetBy":(\d{1,15})\b/.exec(state) ?? [];
    const plies = moves?.replace(/\d/g, '').length ?? null;
    // Queries take null for a game that is under way. Writing thousands of those would hold up a site that is serving.
    if (plies && !meetBy) continue;
    await trx
      .updateTable('games')
      .set({ plies, meet_by: meetBy ? Number(meetBy) : null })
      .where('id', '=', id)
      .execute();
  }
}

/** The first list makes version 1. */
const MIGRATIONS: readonly (readonly Step[])[] = [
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
  [
    "delete from facts where name = 'alive_at'",
    `create table leases (
      id text primary key, process text not null, capacity integer not null, taken_at bigint not null,
      alive_at bigint not null, ended_at bigint, down_since bigint)`,
    `create table seeks (
      player_id text primary key references players, ticket text not null, lease text not null, pool text not null,
      rated integer not null, opponent text, since bigint not null)`,
    'create table allowances (key text primary key, full_at bigint not null)',
    'create index allowances_by_time on allowances (full_at)',
    'alter table wins add column lease text',

    'alter table games add column revision integer not null default 0',
    'create index games_live on games (created_at, ended_at) where ended_at is null',
    ...['x', 'o'].flatMap((side) => [
      `create index games_live_by_${side} on games (${side}_id, ended_at) where ended_at is null`,
      `create index games_rated_by_${side} on games (${side}_id, ended_at) where rated = 1 and result != 'aborted'`,
    ]),

    ...['games', 'x_won', 'x_drawn', 'x_lost', 'o_won', 'o_drawn', 'o_lost'].map(
      (count) => `alter table players add column ${count} integer not null default 0`,
    ),
    `update players set
      games = (select count(*) from games where (x_id = players.id or o_id = players.id) and result is not null),
      x_won = (select count(*) from games where x_id = players.id and result = 'x'),
      x_drawn = (select count(*) from games where x_id = players.id and result = 'draw'),
      x_lost = (select count(*) from games where x_id = players.id and result = 'o'),
      o_won = (select count(*) from games where o_id = players.id and result = 'o'),
      o_drawn = (select count(*) from games where o_id = players.id and result = 'draw'),
      o_lost = (select count(*) from games where o_id = players.id and result = 'x')`,
    'alter table players add column banned_at bigint',

    ...['rating', 'best', 'points'].flatMap((board) => [
      `drop index players_by_${board}`,
      `alter table players add column ${board}_merit integer`,
      `create index players_by_${board} on players (${board}_merit desc, created_at) where ${board}_merit is not null`,
    ]),
    'create table merits (board text not null, merit integer not null, players integer not null, primary key (board, merit))',
    'alter table players add column relist_at bigint',
    'create index players_to_relist on players (relist_at) where relist_at is not null',
    'update players set relist_at = 0 where points > 0 or rated_at is not null',

    "create index guests_without_games on players (created_at) where name_key is null and games = 0 and name != ''",
    'create index sessions_by_expiry on sessions (expires_at)',
    'create index challenges_open on challenges (sender_id, created_at) where game_id is null',
    'create index challenges_by_age on challenges (created_at)',
  ],
  [
    'alter table players add column recovery_confirmed integer not null default 0',

    'alter table players add column name_skeleton text',
    'create index players_by_skeleton on players (name_skeleton) where name_skeleton is not null',
    'create index players_with_stale_skeleton on players (id) where (name_key is null) != (name_skeleton is null)',
    async (trx) => {
      while ((await updateSkeletons(trx, 1000)) > 0);
    },

    "alter table players add column opponents text not null default ''",
    `update players set opponents = (
      select coalesce(string_agg(opponent, ' '), '') from (
        select o_id as opponent from games where x_id = players.id and rated = 1 and result != 'aborted'
        union select x_id from games where o_id = players.id and rated = 1 and result != 'aborted'
        limit 5) as met)
      where rated_at is not null`,
    "update players set rating_merit = null where rating_merit is not null and opponents not like '% % % % %'",
    "delete from merits where board = 'rating'",
    `insert into merits (board, merit, players)
      select 'rating', rating_merit, count(*) from players where rating_merit is not null group by rating_merit`,

    'alter table wins add column game_key text',
    'create index wins_by_game on wins (player_id, game_key)',

    ...['players', 'games', 'wins'].map((table) => `alter table ${table} add column created_on bigint`),
    'alter table leases add column skew bigint not null default 0',
  ],
  [
    ...['plies integer', 'meet_by bigint', 'lease text'].map((column) => `alter table games add column ${column}`),
    fillColumnsOfGamesInPlay,
    'create table endings (game_id text primary key, ended_at bigint not null, winner text, reason text not null)',
  ],
  [
    `create table progress (
      player_id text not null references players (id), key text not null, version integer not null, data text not null,
      sequence bigint not null, primary key (player_id, key))`,
    'create index progress_in_sequence on progress (player_id, sequence)',

    'alter table players add column provisional_merit integer',
    'create index players_by_provisional on players (provisional_merit desc, created_at) where provisional_merit is not null',
    'update players set relist_at = 0 where rated_at is not null and rating_merit is null',
  ],
  [
    ...['days integer', 'remind_at bigint', 'challenge_id text'].map(
      (column) => `alter table games add column ${column}`,
    ),
    'drop index games_live',
    'create index games_live on games (created_at, ended_at, days) where ended_at is null and days is null',
    'create index games_to_remind on games (remind_at) where remind_at is not null',
    `create table unseen_games (
      player_id text not null references players (id), game_id text not null, created_at bigint not null,
      primary key (player_id, game_id))`,
    'create index unseen_games_by_age on unseen_games (created_at)',
    'alter table leases add column downtime bigint',

    ...[
      'slow_rating double precision not null default 1500',
      'slow_deviation double precision not null default 350',
      'slow_volatility double precision not null default 0.06',
      'slow_rated_at bigint',
      'slow_side_balance integer not null default 0',
    ].map((column) => `alter table players add column ${column}`),
    // Until it is written, SQLite 3.45's integrity check takes a default with a fraction for a null.
    'update players set slow_volatility = 0.06',

    ...['days integer', 'expires_at bigint', 'recipient_id text references players (id)', 'language text'].map(
      (column) => `alter table challenges add column ${column}`,
    ),
    ...['reusable', 'listed', 'declined'].map(
      (flag) => `alter table challenges add column ${flag} integer not null default 0`,
    ),
    'drop index challenges_by_age',
    'create index challenges_by_age on challenges (created_at) where expires_at is null',
    'create index challenges_by_expiry on challenges (expires_at) where expires_at is not null',
    'create index challenges_by_recipient on challenges (recipient_id) where recipient_id is not null',
    'create index challenges_listed on challenges (created_at) where listed = 1 and game_id is null',

    `create table blocks (
      player_id text not null references players (id), blocked_id text not null references players (id),
      primary key (player_id, blocked_id))`,
    'create index blocks_by_blocked on blocks (blocked_id)',

    'create table push_keys (id integer primary key, public_key text not null, private_key text not null)',
    `create table push_subscriptions (
      id text primary key, player_id text not null references players (id), token_hash text not null,
      endpoint text not null, p256dh text not null, auth text not null, language text not null, kinds text not null,
      host text not null, created_at bigint not null)`,
    'create index push_subscriptions_by_player on push_subscriptions (player_id)',
    `create table notifications (
      subscription_id text not null, subject_id text not null, kind text not null, ticket text not null,
      attempts integer not null, due_at bigint not null, primary key (subscription_id, subject_id))`,
    'create index notifications_by_time on notifications (due_at)',
  ],
  [
    ...['games', 'challenges', 'seeks'].flatMap((table) => [
      `alter table ${table} add column rule text not null default 'freestyle'`,
      `alter table ${table} add column opening text not null default 'free'`,
    ]),
    ...[
      'rating double precision not null default 1500',
      'deviation double precision not null default 350',
      'volatility double precision not null default 0.06',
      'rated_at bigint',
      "opponents text not null default ''",
      'side_balance integer not null default 0',
    ].map((column) => `alter table players add column swap2_${column}`),
    'update players set swap2_volatility = 0.06',
    ...['swap2', 'swap2_provisional'].flatMap((board) => [
      `alter table players add column ${board}_merit integer`,
      `create index players_by_${board} on players (${board}_merit desc, created_at) where ${board}_merit is not null`,
    ]),
  ],
  [
    'alter table players add column confined_to text',
    'alter table players add column unlocks integer not null default 0',
    'alter table games add column is_private integer not null default 0',
    `create table classes (
      id text primary key, code text not null unique, teacher_id text not null references players (id),
      name text not null, is_open integer not null, homework text, homework_at bigint, created_at bigint not null)`,
    'create index classes_by_teacher on classes (teacher_id)',
    `create table pupils (
      class_id text not null references classes (id), player_id text not null references players (id),
      real_name text not null, is_made integer not null, primary key (class_id, player_id))`,
    'create index pupils_by_player on pupils (player_id)',

    `create table tournaments (
      id text primary key, code text not null unique, organiser_id text not null references players (id), class_id text,
      name text not null, format text not null, rated integer not null, rule text not null, opening text not null,
      initial_ms integer, increment_ms integer, rounds integer, duration_ms integer, break_ms integer,
      games_per_round integer not null, listed integer not null, state text not null, round integer not null,
      is_held integer not null, started_at bigint, downtime bigint, round_ended_at bigint, ended_early text,
      revision integer not null, changed_at bigint not null, wake_at bigint, created_at bigint not null)`,
    'create index tournaments_by_organiser on tournaments (organiser_id, created_at)',
    'create index tournaments_by_class on tournaments (class_id) where class_id is not null',
    'create index tournaments_by_wake on tournaments (wake_at) where wake_at is not null',
    "create index tournaments_unfinished on tournaments (changed_at) where state != 'finished'",
    `create table entrants (
      tournament_id text not null references tournaments (id), number integer not null,
      player_id text not null references players (id), status text not null, rating integer not null, seat integer,
      revision integer not null, primary key (tournament_id, number), unique (player_id, tournament_id))`,
    `create table pairings (
      tournament_id text not null references tournaments (id), number integer not null, round integer not null,
      is_return integer not null, x integer not null, o integer, game_id text unique, result text,
      is_forfeit integer not null, is_corrected integer not null, revision integer not null,
      primary key (tournament_id, number))`,
    ...['entrants', 'pairings'].map(
      (table) => `create index ${table}_by_revision on ${table} (tournament_id, revision)`,
    ),
  ],
  [
    'alter table players add column is_bot integer not null default 0',
    'alter table players add column bots_merit integer',
    'create index players_by_bots on players (bots_merit desc, created_at) where bots_merit is not null',
    'alter table sessions add column token_id text',
    'alter table sessions add column created_on bigint',
    'alter table tournaments add column admits_bots integer not null default 0',
    `create table online_bots (
      player_id text primary key references players (id), ticket text not null, initial_ms integer, increment_ms integer,
      rule text not null, opening text not null, is_busy integer not null, renewed_at bigint not null)`,
    `update games set is_private = 1 where id in (
      select game_id from pairings join tournaments on tournaments.id = tournament_id where class_id is not null)`,
  ],
];

export const SCHEMA_VERSION = MIGRATIONS.length;

/** Any number will do, as long as every Senk uses the same. */
const MIGRATION_LOCK = 0x53454e4b;

/** Only reads. Throws if the data comes from a newer Senk. */
export async function readVersion(db: Database): Promise<number> {
  const tables = await db.introspection.getTables();
  if (!tables.some(({ name }) => name === 'facts')) return 0;
  const { value } = await db
    .selectFrom('facts')
    .select('value')
    .where('name', '=', 'schema_version')
    .executeTakeFirstOrThrow(() => new Error('it is damaged: its version is missing'));
  if (value > SCHEMA_VERSION) {
    throw new Error(
      `the data has version ${value}, from a newer Senk; this one reads up to ${SCHEMA_VERSION}, and has left it untouched`,
    );
  }
  return value;
}

export async function migrate(db: Database, target = SCHEMA_VERSION): Promise<void> {
  await db.transaction().execute(async (trx) => {
    // Of processes that start together, the first migrates, and the others then find nothing to do.
    if (isPostgres(db)) await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(trx);
    const version = await readVersion(trx);
    if (version >= target) return;
    for (const step of MIGRATIONS.slice(version, target).flat())
      await (typeof step === 'string' ? sql.raw(step).execute(trx) : step(trx));
    await trx.updateTable('facts').set({ value: target }).where('name', '=', 'schema_version').execute();
  });
}
