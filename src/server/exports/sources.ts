// The games of an export, a batch at a time. Each batch is read by queries of its own, so nothing is held between two.

import type { DateFilter } from '../../protocol/exports.ts';
import type { Side } from '../../rules/board.ts';
import { withSummaries } from '../games/summaries.ts';
import { isAnyOf, prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import { type Database, dateOf } from '../platform/database/tables.ts';
import type { StoredTournament } from '../tournaments/cache.ts';
import type { FinishedGame } from './formats.ts';

/** Both take about a millisecond, for which a live game's move may have to wait. */
const LISTED_AT_ONCE = 200;
const READ_AT_ONCE = 10;

export type Batches = AsyncGenerator<readonly FinishedGame[]>;

const isWithin = (date: number, { since = -Infinity, until = Infinity }: DateFilter) => date >= since && date < until;

const selectGames = prepared((db, { ids }: { ids: readonly string[] }) =>
  db
    .selectFrom('games')
    .selectAll()
    .where(isAnyOf(db, 'id', ids)),
);

/** In the order of `ids`. Damaged games are left out. */
async function readGames(store: Store, ids: readonly string[]): Promise<FinishedGame[]> {
  if (ids.length === 0) return [];
  const { rows } = await selectGames(store.db, { ids });
  return withSummaries(
    store,
    rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)),
  );
}

/** A player's games as one side, newest first, along that side's index. */
async function* gamesAs(db: Database, playerId: string, side: Side) {
  const newest = db
    .selectFrom('games')
    .select(['id', 'created_at', 'created_on', 'result', 'is_private'])
    .where(`${side}_id`, '=', playerId)
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .limit(LISTED_AT_ONCE);
  let rows = await newest.execute();
  for (let last = rows.at(-1); last; last = rows.at(-1)) {
    yield* rows;
    const { id, created_at } = last;
    rows = await newest
      .where('created_at', '<=', created_at)
      .where((game) => game.or([game('created_at', '<', created_at), game('id', '<', id)]))
      .execute();
  }
}

/**
 * Newest first, without those that were aborted or are a class's. They are filtered here and not by the query, which
 * could then read a whole history in one go. So a batch may be empty.
 */
export async function* gamesOfPlayer(store: Store, playerId: string, filter: DateFilter): Batches {
  const sides = { x: gamesAs(store.db, playerId, 'x'), o: gamesAs(store.db, playerId, 'o') };
  const heads = { x: (await sides.x.next()).value, o: (await sides.o.next()).value };
  while (heads.x || heads.o) {
    const ids: string[] = [];
    for (let listed = 0; listed < LISTED_AT_ONCE && ids.length < READ_AT_ONCE; listed++) {
      const side = !heads.o || (heads.x && heads.x.created_at >= heads.o.created_at) ? 'x' : 'o';
      const row = heads[side];
      if (!row) break;
      if (row.result && row.result !== 'aborted' && !row.is_private && isWithin(dateOf(row), filter)) ids.push(row.id);
      heads[side] = (await sides[side].next()).value;
    }
    yield await readGames(store, ids);
  }
}

/** In the order of pairing: each finished game that has moves, with the result that it had on the board. */
export async function* gamesOfTournament(
  store: Store,
  { row, pairings }: StoredTournament,
  filter: DateFilter,
): Batches {
  for (let from = 0; from < pairings.length; from += READ_AT_ONCE) {
    const some = pairings.slice(from, from + READ_AT_ONCE);
    const rounds = new Map(some.flatMap(({ game_id, round }) => (game_id ? [[game_id, round] as const] : [])));
    yield (await readGames(store, [...rounds.keys()]))
      .filter(({ summary }) => summary.result && summary.plies > 0 && isWithin(summary.startedAt, filter))
      .map((game) => ({ ...game, event: { name: row.name, round: rounds.get(game.summary.id) ?? 0 } }));
  }
}
