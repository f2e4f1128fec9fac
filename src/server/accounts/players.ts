// Players in the database, and how they are shown.

import type { Person } from '../../protocol/game.ts';
import type { Me } from '../../protocol/players.ts';
import { POINTS } from '../../rules/points.ts';
import type { Database, Player } from '../database/tables.ts';
import { isProvisional, ratingAt } from '../ratings/glicko.ts';
import { isName, keyOfName } from './names.ts';
import { isGuest } from './sessions.ts';

export const loadPlayer = (db: Database, id: string): Promise<Player> =>
  db.selectFrom('players').selectAll().where('id', '=', id).executeTakeFirstOrThrow();

/** Holds the row until the transaction ends, on both databases. Take several in the order of their ids. */
export const lockPlayer = (trx: Database, id: string): Promise<Player> =>
  trx
    .updateTable('players')
    .set((row) => ({ aborts: row.ref('aborts') }))
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();

export async function findAccount(db: Database, name: string): Promise<Player | undefined> {
  return isName(name)
    ? db.selectFrom('players').selectAll().where('name_key', '=', keyOfName(name)).executeTakeFirst()
    : undefined;
}

export function personOf(player: Player): Person {
  const { id, name } = player;
  if (isGuest(player)) return { id, name };
  const rating = ratingAt(player, Date.now());
  return { id, name, rating: Math.round(rating.rating), ...(isProvisional(rating) && { provisional: true }) };
}

export function bestOf({ best_points, best_moves }: Player): Me['best'] {
  const level = (['easy', 'normal', 'expert'] as const).find((known) => POINTS[known] === best_points);
  return level ? { level, moves: best_moves } : null;
}

export const gamesOf = (db: Database, playerId: string) =>
  db.selectFrom('games').where((game) => game.or([game('x_id', '=', playerId), game('o_id', '=', playerId)]));

export async function gamesInPlay(db: Database, playerId: string): Promise<string[]> {
  const games = await gamesOf(db, playerId)
    .select('id')
    .where('ended_at', 'is', null)
    .orderBy('created_at', 'desc')
    .execute();
  return games.map(({ id }) => id);
}

export async function describePlayer(db: Database, player: Player): Promise<Me> {
  const rating = ratingAt(player, Date.now());
  return {
    id: player.id,
    name: player.name,
    guest: isGuest(player),
    rating: { value: rating.rating, deviation: rating.deviation, provisional: isProvisional(rating) },
    points: player.points,
    best: bestOf(player),
    playing: await gamesInPlay(db, player.id),
  };
}
