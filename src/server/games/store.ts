// Games in the database. They use optimistic locking: a write fails unless the row is at the revision before it.

import { sql } from 'kysely';
import { type BySide, deadlinesOf, type OnlineGame, type Timeouts } from '../../online/fair-play.ts';
import type { Person } from '../../protocol/game.ts';
import { logDamage } from '../platform/database/damage.ts';
import { isAnyOf, prepared } from '../platform/database/prepared.ts';
import type { GameChange } from '../platform/database/store.ts';
import { GAME_CHANGE_COLUMNS } from '../platform/database/store.ts';
import type { Database, GameRow } from '../platform/database/tables.ts';
import { categoryOf } from '../players/categories.ts';
import { loadPlayersOf, type PublicPlayer, personOf } from '../players/players.ts';
import { encodeState, type GameState, stateOf } from './state.ts';

export interface StoredGame {
  readonly id: string;
  readonly version: number;
  readonly revision: number;
  readonly deadline: number | null;
  readonly rated: boolean;
  readonly paired: boolean;
  readonly players: BySide<Person>;
  readonly state: GameState;
}

export const deadlineOf = (online: OnlineGame, timeouts: Timeouts): number | null =>
  deadlinesOf(online, timeouts)[0]?.at ?? null;

const selectGames = prepared((db, { ids }: { ids: readonly string[] }) =>
  db
    .selectFrom('games')
    .select([
      'id',
      'version',
      'revision',
      'deadline',
      'state',
      'rated',
      'paired',
      'days',
      'rule',
      'opening',
      'x_id',
      'o_id',
    ])
    .where(isAnyOf(db, 'id', ids)),
);

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0 && value < 2 ** 30;

/** In the order of `ids`, and undefined for a game that is missing or damaged. */
export async function loadGames(
  db: Database,
  ids: readonly string[],
  now: number,
): Promise<(StoredGame | undefined)[]> {
  const { rows } = await selectGames(db, { ids });
  const people = await loadPlayersOf(db, rows);
  const rowsById = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => {
    const row = rowsById.get(id);
    if (!row) return undefined;
    const { version, revision, deadline } = row;
    const [state, players] = [stateOf(row), playersOf(row, people, now)];
    // A damaged revision would fail every write.
    if (!state || !players || !isCount(version) || !isCount(revision)) return undefined;
    return { id, version, revision, deadline, rated: row.rated === 1, paired: row.paired === 1, players, state };
  });
}

/** Undefined for a game that names a player who does not exist. */
export function playersOf(
  row: Pick<GameRow, 'id' | 'x_id' | 'o_id' | 'days' | 'rule' | 'opening'>,
  people: ReadonlyMap<string, PublicPlayer>,
  now: number,
): BySide<Person> | undefined {
  const [x, o] = [people.get(row.x_id), people.get(row.o_id)];
  if (!x || !o) logDamage('game', row.id);
  return x && o && { x: personOf(x, now, categoryOf(row)), o: personOf(o, now, categoryOf(row)) };
}

/** The columns that store a game. What a query must find in the state is copied to a column of its own. */
export function changeOf(game: Pick<StoredGame, 'id' | 'version' | 'revision' | 'deadline' | 'state'>): GameChange {
  const { id, version, revision, deadline, state } = game;
  const { online, connections } = state;
  return {
    id,
    version,
    revision,
    deadline,
    state: encodeState(state),
    plies: online.game.moves.length,
    meet_by: online.meetBy,
    lease: connections.x[0] ?? connections.o[0] ?? '',
  };
}

const updateRow = prepared((db, change: GameChange) =>
  db
    .updateTable('games')
    .set(Object.fromEntries(Object.keys(GAME_CHANGE_COLUMNS).map((name) => [name, change[name as keyof GameChange]])))
    .where('id', '=', change.id)
    .where(sql<boolean>`revision + 1 = ${change.revision}`),
);

/** As `Store.saveGame`, within a transaction. */
export async function updateGame(trx: Database, game: StoredGame): Promise<boolean> {
  return (await updateRow(trx, changeOf(game))).numAffectedRows === 1n;
}

/** For a change to who a player is: every cached copy of their games in play becomes stale, and is read again. */
export async function invalidateGames(trx: Database, playerId: string): Promise<void> {
  for (const column of ['x_id', 'o_id'] as const) {
    await trx
      .updateTable('games')
      .set((game) => ({ version: game('version', '+', 1), revision: game('revision', '+', 1) }))
      .where(column, '=', playerId)
      .where('ended_at', 'is', null)
      .execute();
  }
}
