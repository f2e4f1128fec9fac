// Pages of games, newest first. A page begins after a game, so that games which start or end meanwhile shift nothing.

import type { GamePage } from '../../protocol/players.ts';
import { SIDES } from '../../rules/board.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database } from '../platform/database/tables.ts';
import { summariesOf } from './summaries.ts';

const PAGE = 20;

const allGames = (db: Database) => db.selectFrom('games').selectAll();

/** Merges `sources`, each of which is read along its own index, so that a long list costs no more than a short one. */
async function pageOf(
  store: Store,
  sources: ReturnType<typeof allGames>[],
  before: string | undefined,
): Promise<GamePage> {
  const last = before
    ? await store.db.selectFrom('games').select(['id', 'created_at']).where('id', '=', before).executeTakeFirst()
    : { id: '', created_at: Number.MAX_SAFE_INTEGER };
  if (!last) return { games: [], next: null };
  const rows = [];
  for (const source of sources) {
    const earlier = source
      .where('created_at', '<=', last.created_at)
      .where((game) => game.or([game('created_at', '<', last.created_at), game('id', '<', last.id)]));
    rows.push(
      ...(await earlier
        .orderBy('created_at', 'desc')
        .orderBy('id', 'desc')
        .limit(PAGE + 1)
        .execute()),
    );
  }
  // One source keeps the database's order, which the next page relies on.
  if (sources.length > 1) rows.sort((a, b) => b.created_at - a.created_at || (a.id < b.id ? 1 : -1));
  return {
    games: await summariesOf(store, rows.slice(0, PAGE)),
    next: (rows.length > PAGE && rows[PAGE - 1]?.id) || null,
  };
}

/** Those in which a move has been played. */
export function liveGames(store: Store, before: string | undefined): Promise<GamePage> {
  const live = allGames(store.db)
    .where('ended_at', 'is', null)
    .where('days', 'is', null)
    .where('is_private', '=', 0)
    .where((game) => game.or([game('plies', '>', 0), game('plies', 'is', null)]));
  return pageOf(store, [live], before);
}

export function finishedGames(
  store: Store,
  playerId: string,
  before: string | undefined,
  withPrivate = true,
): Promise<GamePage> {
  const sides = SIDES.map((side) =>
    allGames(store.db)
      .where(`${side}_id`, '=', playerId)
      .where('result', '!=', 'aborted')
      .where('is_private', '<=', Number(withPrivate)),
  );
  return pageOf(store, sides, before);
}
