// Games in the database. A change is one write, conditional on the version that it was made from.

import { makePos, parsePos } from '../../notation/pos.ts';
import type { Person, Rematch } from '../../protocol/game.ts';
import type { TimeControl } from '../../rules/clock.ts';
import { type BySide, deadlinesOf, type OnlineGame, type Patience } from '../../rules/fair-play.ts';
import { newOnlineGame } from '../../rules/online.ts';
import { loadPlayer, personOf } from '../accounts/players.ts';
import { randomText } from '../database/ids.ts';
import type { Database } from '../database/tables.ts';

/** The `state` column. The schema's version covers its form. */
export interface GameState {
  readonly online: OnlineGame;
  /** Set when a rated game ends. Rounded, as players see them. */
  readonly ratings?: BySide<{ readonly before: number; readonly after: number }> | undefined;
  readonly rematch?: Rematch | undefined;
}

export interface GameRecord extends GameState {
  readonly id: string;
  readonly version: number;
  readonly rated: boolean;
  readonly paired: boolean;
  readonly players: BySide<Person>;
}

function encodeState({ online, ratings, rematch }: GameState): string {
  const { game } = online;
  return JSON.stringify({
    online: { ...online, game: { ...game, moves: makePos(game.moves, game.size) } },
    ratings,
    rematch,
  });
}

export function decodeState(text: string): GameState {
  const state = JSON.parse(text);
  const parsed = parsePos(state.online.game.moves, state.online.game.size);
  if (!parsed.ok) throw new Error('a stored game has moves that cannot be read');
  state.online.game.moves = parsed.moves;
  return state;
}

const deadlineOf = (online: OnlineGame, patience: Patience) => deadlinesOf(online, patience)[0]?.at ?? null;

export async function loadGame(db: Database, id: string): Promise<GameRecord | undefined> {
  const row = await db.selectFrom('games').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row) return undefined;
  const players = { x: personOf(await loadPlayer(db, row.x_id)), o: personOf(await loadPlayer(db, row.o_id)) };
  return {
    ...decodeState(row.state),
    id,
    version: row.version,
    rated: row.rated === 1,
    paired: row.paired === 1,
    players,
  };
}

export interface Terms {
  readonly ids: BySide<string>;
  readonly rated: boolean;
  readonly control: TimeControl | null;
  readonly origin: 'pairing' | 'challenge' | 'rematch';
}

export async function createGame(
  db: Database,
  { ids, rated, control, origin }: Terms,
  patience: Patience,
): Promise<string> {
  const id = randomText();
  const now = Date.now();
  const online = newOnlineGame(control, now, origin === 'challenge');
  await db
    .insertInto('games')
    .values({
      id,
      x_id: ids.x,
      o_id: ids.o,
      rated: Number(rated),
      paired: Number(origin === 'pairing'),
      version: 0,
      state: encodeState({ online }),
      deadline: deadlineOf(online, patience),
      created_at: now,
    })
    .execute();
  return id;
}

/** Stores `record` if the stored game is the version before it, and says whether it was. */
export async function updateGame(db: Database, record: GameRecord, patience: Patience): Promise<boolean> {
  const { online } = record;
  const { outcome } = online.game;
  const ending = outcome && {
    ended_at: online.at,
    result: outcome.winner ?? (outcome.reason === 'aborted' ? 'aborted' : 'draw'),
  };
  const { numUpdatedRows } = await db
    .updateTable('games')
    .set({ version: record.version, state: encodeState(record), deadline: deadlineOf(online, patience), ...ending })
    .where('id', '=', record.id)
    .where('version', '=', record.version - 1)
    .executeTakeFirst();
  return numUpdatedRows === 1n;
}
