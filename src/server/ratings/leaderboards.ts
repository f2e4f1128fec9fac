import { type Expression, type SqlBool, sql } from 'kysely';
import type { BoardName, Leaderboard } from '../../protocol/players.ts';
import { bestOf } from '../accounts/players.ts';
import type { Database, Player } from '../database/tables.ts';
import { ESTABLISHED_DEVIATION, IDLE_PERIOD_MS, SCALE } from './glicko.ts';

const PLACES = 50;
const ACTIVE_MS = 30 * 86_400_000;

interface Board {
  /** Who is on it. */
  qualifies(now: number): Expression<SqlBool>;
  /** Higher is better. Equal players share a place. */
  readonly merit: Expression<number>;
  readonly order: Expression<unknown>;
}

const hasPoints = () => sql<SqlBool>`points > 0`;

const BOARDS: Record<BoardName, Board> = {
  rating: {
    // The deviation as `ratingAt` has it. Both databases divide whole numbers without remainder.
    qualifies: (now) => sql<SqlBool>`rated_at > ${now - ACTIVE_MS} and deviation * deviation +
      ((cast(${now} as bigint) - rated_at) / ${sql.lit(IDLE_PERIOD_MS)}) * volatility * volatility * ${sql.lit(SCALE ** 2)}
      <= ${sql.lit(ESTABLISHED_DEVIATION ** 2)}`,
    merit: sql`rating`,
    order: sql`rating desc`,
  },
  best: { qualifies: hasPoints, merit: sql`best_points * 1000 - best_moves`, order: sql`best_points desc, best_moves` },
  points: { qualifies: hasPoints, merit: sql`points`, order: sql`points desc` },
};

const entryOf = (player: Player, place: number) => ({
  place,
  name: player.name,
  rating: Math.round(player.rating),
  points: player.points,
  best: bestOf(player),
});

export async function readLeaderboard(
  db: Database,
  name: BoardName,
  viewerId: string,
  now: number,
): Promise<Leaderboard> {
  const { qualifies, merit, order } = BOARDS[name];
  const listed = db.selectFrom('players').where(qualifies(now));
  const rows = listed.selectAll().select(sql<number>`${merit}`.as('merit'));
  const top = await rows.orderBy(order).orderBy('created_at').limit(PLACES).execute();
  const own = await rows.where('id', '=', viewerId).executeTakeFirst();
  const ahead =
    own && (await listed.select(sql<number>`count(*)`.as('count')).where(merit, '>', own.merit).executeTakeFirst());
  return {
    top: top.map((player) => entryOf(player, top.findIndex((other) => other.merit === player.merit) + 1)),
    own: own && ahead ? entryOf(own, ahead.count + 1) : null,
  };
}
