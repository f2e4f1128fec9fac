// A site with a past: accounts of every standing, and finished games, written straight into the database.

import { sql } from 'kysely';
import { hashToken } from '../../src/server/platform/database/ids.ts';
import { openDatabase, type Storage } from '../../src/server/platform/database/open.ts';
import { type Database, isPostgres } from '../../src/server/platform/database/tables.ts';
import { lockPlayers } from '../../src/server/players/players.ts';
import { savePlayers } from '../../src/server/ratings/scores.ts';
import { showProgress } from '../../tools/progress.ts';
import { finishedState, PLIES } from '../../tools/site/finished-games.ts';

const DAY_MS = 86_400_000;
const AT_ONCE = 50_000;
/** The first account has one game in this many, so its history grows with the site's. */
const BUSIEST_SHARE = 50;

/** The numbers from `from` up to `to`, as `n`. */
const numbers = (from: number, to: number) =>
  sql`with recursive numbers (n) as (select cast(${sql.lit(from)} as bigint) union all select n + 1 from numbers where n + 1 < ${sql.lit(to)})`;

/** A number below `bound` that looks unrelated to `n`. */
const scattered = (salt: number, bound: number) => sql.raw(`((n * ${salt}) % 1000003 % ${bound})`);

async function addAccounts(db: Database, count: number, now: number): Promise<void> {
  // Ratings are bell-shaped. A quarter are provisional, and a quarter have not played for a month.
  await sql`${numbers(0, count)}
    insert into players (id, name, name_key, name_skeleton, opponents, created_at, rating, deviation, rated_at, points, best_points, best_moves)
    select 'p' || n, 'p' || n, 'p' || n, 'p' || n, 'a b c d e', n,
      750 + ${scattered(7919, 500)} + ${scattered(104_729, 499)} + ${scattered(1_299_709, 503)},
      case when n % 4 = 3 then 200 else 60 end,
      ${sql.lit(now)} - (n % 40) * cast(${sql.lit(DAY_MS)} as bigint),
      10 + 10 * (${scattered(15_485_863, 1000)} * ${scattered(32_452_843, 997)} / 1000),
      case n % 3 when 0 then 10 when 1 then 30 else 100 end, 9 + ${scattered(49_979_687, 40)}
    from numbers`.execute(db);
}

async function addGames(db: Database, count: number, accounts: number): Promise<void> {
  const state = finishedState();
  const others = accounts - 1;
  for (let from = 0; from < count; from += AT_ONCE) {
    showProgress(`storing ${count} games`, from / count);
    await sql`${numbers(from, Math.min(count, from + AT_ONCE))}
      insert into games (id, x_id, o_id, rated, paired, version, state, created_at, ended_at, result)
      select 'g' || n,
        'p' || case when n % ${sql.lit(2 * BUSIEST_SHARE)} = 0 then 0 else 1 + n % ${sql.lit(others)} end,
        'p' || case when n % ${sql.lit(2 * BUSIEST_SHARE)} = 1 then 0 else 1 + (n + 1 + n / ${sql.lit(others)}) % ${sql.lit(others)} end,
        1, 1, ${sql.lit(PLIES)}, ${sql.lit(state)}, n * 1000, n * 1000 + 90000, 'x'
      from numbers`.execute(db);
  }
}

/** Accounts are named `p0`, `p1` and so on. */
export async function seedHistory(
  storage: Storage,
  games: number,
  accounts: number,
  viewer: { id: string; token: string },
) {
  const db = await openDatabase(storage);
  const now = Date.now();
  if (!isPostgres(db)) await sql`pragma cache_size = -1000000`.execute(db);
  await addAccounts(db, accounts, now);
  await addGames(db, games, accounts);
  await sql`update players set x_won = (select count(*) from games where x_id = players.id),
    o_lost = (select count(*) from games where o_id = players.id)`.execute(db);
  await sql`update players set games = x_won + o_lost`.execute(db);
  for (let from = 0; from < accounts; from += 5000) {
    showProgress(`listing ${accounts} accounts`, from / accounts);
    const ids = Array.from({ length: Math.min(5000, accounts - from) }, (_, index) => `p${from + index}`);
    await db.transaction().execute(async (trx) => savePlayers(trx, await lockPlayers(trx, ids), now));
  }
  const session = { token_hash: hashToken(viewer.token), player_id: viewer.id, expires_at: now + DAY_MS };
  await db.insertInto('sessions').values(session).execute();
  // As autovacuum would have, on a site that grew by itself.
  if (isPostgres(db)) await sql`vacuum analyze`.execute(db);
  await db.destroy();
}
