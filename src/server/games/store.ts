// Games in the database. A change is one write, conditional on the revision that it was made from.

import { sql } from 'kysely';
import { type BySide, deadlinesOf, type OnlineGame, type Timeouts } from '../../online/fair-play.ts';
import { newOnlineGame } from '../../online/step.ts';
import type { Person } from '../../protocol/game.ts';
import type { Side } from '../../rules/board.ts';
import type { TimeControl } from '../../rules/clock.ts';
import { logDamage } from '../platform/database/damage.ts';
import { randomText } from '../platform/database/ids.ts';
import { isAmong, prepared } from '../platform/database/prepared.ts';
import type { GameChange, Store } from '../platform/database/store.ts';
import type { Database, GameRow } from '../platform/database/tables.ts';
import { loadPeople } from '../players/players.ts';
import { encodeState, type GameState, stateOf } from './state.ts';

export interface StoredGame extends GameState {
  readonly id: string;
  readonly version: number;
  readonly revision: number;
  readonly deadline: number | null;
  readonly rated: boolean;
  readonly paired: boolean;
  readonly players: BySide<Person>;
  /** The same in JSON, made once for all of its snapshots. */
  readonly playersText: string;
}

export interface Ending {
  readonly ended_at: number;
  readonly result: Side | 'draw' | 'aborted';
}

export const deadlineOf = (online: OnlineGame, timeouts: Timeouts): number | null =>
  deadlinesOf(online, timeouts)[0]?.at ?? null;

const selectGames = prepared((db, { ids }: { ids: readonly string[] }) =>
  db
    .selectFrom('games')
    .select(['id', 'version', 'revision', 'deadline', 'state', 'rated', 'paired', 'x_id', 'o_id'])
    .where(isAmong(db, 'id', ids)),
);

/**
 * In the order of `ids`, and undefined for a game that is missing or damaged. Where a game is just one move on from its
 * `earlier` copy, the players are not read again.
 */
export async function loadGames(
  db: Database,
  ids: readonly string[],
  now: number,
  earlier: readonly (StoredGame | undefined)[] = [],
): Promise<(StoredGame | undefined)[]> {
  const rows = new Map((await selectGames(db, { ids })).rows.map((row) => [row.id, row]));
  const found = ids.map((id, index) => {
    const [row, old] = [rows.get(id), earlier[index]];
    const state = row && stateOf(row);
    // A revision that cannot be counted on would fail every write.
    if (!state || !isCount(row.version) || !isCount(row.revision)) return undefined;
    const isOneMoveOn =
      old?.revision === row.revision - 1 && old.online.game.moves.length < state.online.game.moves.length;
    return { row, state, same: isOneMoveOn && !state.online.game.outcome ? old : undefined };
  });
  const people = await loadPeople(
    db,
    found.flatMap((game) => (game && !game.same ? game.row : [])),
    now,
  );
  return found.map((game) => {
    if (!game) return undefined;
    const { id, version, revision, deadline } = game.row;
    const { online, seats, ratings, rematch } = game.state;
    const [rated, paired] = [game.row.rated === 1, game.row.paired === 1];
    const players = game.same?.players ?? playersOf(game.row, people);
    if (!players) return undefined;
    const playersText = game.same?.playersText ?? JSON.stringify(players);
    return { id, version, revision, deadline, rated, paired, players, playersText, online, seats, ratings, rematch };
  });
}

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0 && value < 2 ** 30;

/** Undefined for a game that names a player who does not exist. */
export function playersOf(row: Pick<GameRow, 'id' | 'x_id' | 'o_id'>, people: ReadonlyMap<string, Person>) {
  const [x, o] = [people.get(row.x_id), people.get(row.o_id)];
  if (!x || !o) logDamage('game', row.id);
  return x && o && { x, o };
}

export interface Terms {
  readonly ids: BySide<string>;
  readonly rated: boolean;
  readonly control: TimeControl | null;
  readonly origin: 'pairing' | 'challenge' | 'rematch';
}

const deleteSeeks = prepared((db, { x, o }: BySide<string>) => db.deleteFrom('seeks').where('player_id', 'in', [x, o]));

type NewGame = Omit<GameRow, 'version' | 'revision' | 'ended_at' | 'result'>;

const insertGame = prepared((db, { id, x_id, o_id, rated, paired, state, deadline, created_at, created_on }: NewGame) =>
  db.insertInto('games').values({ id, x_id, o_id, rated, paired, state, deadline, created_at, created_on, version: 0 }),
);

/** Also ends the players' seeks. Call it with both locked, and tell the bus that the game has `started`. */
export async function createGame(
  trx: Database,
  { ids, rated, control, origin }: Terms,
  clock: Pick<Store, 'now' | 'date'>,
  timeouts: Timeouts,
  id = randomText(),
): Promise<string> {
  const now = clock.now();
  const online = newOnlineGame(control, now, origin === 'challenge');
  await deleteSeeks(trx, ids);
  await insertGame(trx, {
    id,
    x_id: ids.x,
    o_id: ids.o,
    rated: Number(rated),
    paired: Number(origin === 'pairing'),
    state: encodeState({ online, seats: { x: [], o: [] } }),
    deadline: deadlineOf(online, timeouts),
    created_at: now,
    created_on: clock.date(),
  });
  return id;
}

export function changeOf(record: StoredGame, before?: StoredGame): GameChange {
  const { id, version, revision, deadline } = record;
  return { id, version, revision, deadline, keepsDeadline: before?.deadline === deadline, state: encodeState(record) };
}

type Update = GameChange & { readonly before: number } & { [Column in keyof Ending]: Ending[Column] | null };

const updateRow = prepared((db, { id, version, revision, state, deadline, before, ended_at, result }: Update) =>
  db
    .updateTable('games')
    .set({ version, revision, state, deadline })
    .set({ ended_at: sql`coalesce(ended_at, ${ended_at})`, result: sql`coalesce(result, ${result})` })
    .where('id', '=', id)
    .where('revision', '=', before),
);

/** Stores `record` if the stored game is the revision before it, and says whether it was. */
export async function updateGame(trx: Database, record: StoredGame, ending?: Ending): Promise<boolean> {
  const update = { ended_at: null, result: null, before: record.revision - 1, ...changeOf(record), ...ending };
  return (await updateRow(trx, update)).numAffectedRows === 1n;
}

/** For a change to who a player is: every copy of their games in play becomes out of date, and is read again. */
export async function outdateGames(trx: Database, playerId: string): Promise<void> {
  for (const column of ['x_id', 'o_id'] as const) {
    await trx
      .updateTable('games')
      .set((game) => ({ version: game('version', '+', 1), revision: game('revision', '+', 1) }))
      .where(column, '=', playerId)
      .where('ended_at', 'is', null)
      .execute();
  }
}
