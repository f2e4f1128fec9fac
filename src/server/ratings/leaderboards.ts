import { sql } from 'kysely';
import { type BoardName, type Leaderboard, leaderboardEntry } from '../../protocol/players.ts';
import { isUndamaged } from '../platform/database/damage.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, Player } from '../platform/database/tables.ts';
import { bestOf, personOf } from '../players/players.ts';

const PLACES = 50;

const entryOf = (player: Player, board: BoardName, place: number, now: number) => ({
  place,
  ...(board === 'bots' && { bot: true as const, provisional: personOf(player, now).provisional }),
  name: player.name,
  rating: Math.round(board.startsWith('swap2') ? player.swap2_rating : player.rating),
  points: player.points,
  best: bestOf(player),
});

async function placeOf(db: Database, board: BoardName, score: number): Promise<number> {
  const { ahead } = await db
    .selectFrom('merits')
    .select(sql<number>`coalesce(sum(players), 0)`.as('ahead'))
    .where('board', '=', board)
    .where('merit', '>', score)
    .executeTakeFirstOrThrow();
  return ahead + 1;
}

export async function readLeaderboard(
  { db, now }: Store,
  board: BoardName,
  viewer: Player | undefined,
): Promise<Leaderboard> {
  const column = `${board}_merit` as const;
  const top = await db
    .selectFrom('players')
    .selectAll()
    .where(column, 'is not', null)
    .orderBy(column, 'desc')
    .orderBy('created_at')
    .limit(PLACES)
    .execute();
  const own = viewer?.[column] ?? null;
  const ownEntry = viewer && own !== null && entryOf(viewer, board, await placeOf(db, board, own), now());
  const fits = isUndamaged(leaderboardEntry, 'player');
  return {
    top: top
      .map((player) => entryOf(player, board, top.findIndex((other) => other[column] === player[column]) + 1, now()))
      .filter(fits),
    own: ownEntry && fits(ownEntry) ? ownEntry : null,
  };
}
