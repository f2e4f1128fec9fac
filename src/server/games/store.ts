// Games in the database. A change is one write, conditional on the revision that it was made from.

import { sql } from 'kysely';
import type { Person, Rematch } from '../../protocol/game.ts';
import type { Side } from '../../rules/board.ts';
import type { TimeControl } from '../../rules/clock.ts';
import { type BySide, deadlinesOf, type OnlineGame, type Patience } from '../../rules/fair-play.ts';
import { newOnlineGame } from '../../rules/online.ts';
import { loadPeople } from '../accounts/players.ts';
import { randomText } from '../database/ids.ts';
import { isAmong, prepared } from '../database/prepared.ts';
import type { GameChange } from '../database/store.ts';
import type { Database, GameRow } from '../database/tables.ts';
import { logFault } from '../log.ts';
import { decodeState, encodeState } from './texts.ts';

/** For each side, the leases of the processes that its player is connected to. */
export type Seats = BySide<readonly string[]>;

/** The `state` column. The schema's version covers its form. */
export interface GameState {
  readonly online: OnlineGame;
  readonly seats: Seats;
  /** Set when a rated game ends. Rounded, as players see them. */
  readonly ratings?: BySide<{ readonly before: number; readonly after: number }> | undefined;
  readonly rematch?: Rematch | undefined;
}

export interface GameRecord extends GameState {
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

export const deadlineOf = (online: OnlineGame, patience: Patience): number | null =>
  deadlinesOf(online, patience)[0]?.at ?? null;

const selectGames = prepared((db, { ids }: { ids: readonly string[] }) =>
  db
    .selectFrom('games')
    .select(['id', 'version', 'revision', 'deadline', 'state', 'rated', 'paired', 'x_id', 'o_id'])
    .where(isAmong(db, 'id', ids)),
);

/** In the order of `ids`. A game that cannot be read is logged and left out, so that it takes no other with it. */
export async function loadGames(db: Database, ids: readonly string[]): Promise<(GameRecord | undefined)[]> {
  const { rows } = await selectGames(db, { ids });
  const personWith = await loadPeople(db, rows);
  const records = new Map<string, GameRecord>();
  for (const row of rows) {
    const { id, version, revision, deadline } = row;
    try {
      const { online, seats, ratings, rematch } = decodeState(row.state);
      const [rated, paired] = [row.rated === 1, row.paired === 1];
      const players = { x: personWith(row.x_id), o: personWith(row.o_id) };
      const playersText = JSON.stringify(players);
      records.set(id, {
        id,
        version,
        revision,
        deadline,
        rated,
        paired,
        players,
        playersText,
        online,
        seats,
        ratings,
        rematch,
      });
    } catch (cause) {
      logFault(new Error(`the stored game ${id} cannot be read`, { cause }));
    }
  }
  return ids.map((id) => records.get(id));
}

export interface Terms {
  readonly ids: BySide<string>;
  readonly rated: boolean;
  readonly control: TimeControl | null;
  readonly origin: 'pairing' | 'challenge' | 'rematch';
}

const deleteSeeks = prepared((db, { x, o }: BySide<string>) => db.deleteFrom('seeks').where('player_id', 'in', [x, o]));

type NewGame = Omit<GameRow, 'version' | 'revision' | 'ended_at' | 'result'>;

const insertGame = prepared((db, { id, x_id, o_id, rated, paired, state, deadline, created_at }: NewGame) =>
  db.insertInto('games').values({ id, x_id, o_id, rated, paired, state, deadline, created_at, version: 0 }),
);

/** Also ends the players' seeks. Call it with both locked, and tell the bus that the game has `started`. */
export async function createGame(
  trx: Database,
  { ids, rated, control, origin }: Terms,
  now: number,
  patience: Patience,
  id = randomText(),
): Promise<string> {
  const online = newOnlineGame(control, now, origin === 'challenge');
  await deleteSeeks(trx, ids);
  await insertGame(trx, {
    id,
    x_id: ids.x,
    o_id: ids.o,
    rated: Number(rated),
    paired: Number(origin === 'pairing'),
    state: encodeState({ online, seats: { x: [], o: [] } }),
    deadline: deadlineOf(online, patience),
    created_at: now,
  });
  return id;
}

export function changeOf(record: GameRecord, before?: GameRecord): GameChange {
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
export async function updateGame(trx: Database, record: GameRecord, ending?: Ending): Promise<boolean> {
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
