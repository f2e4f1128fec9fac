// Players in the database, and how they are shown.

import { isProvisional } from '../../online/glicko.ts';
import { pointsAt } from '../../online/points.ts';
import type { Person } from '../../protocol/game.ts';
import type { Me } from '../../protocol/players.ts';
import { isAnyOf, prepared } from '../platform/database/prepared.ts';
import { type Database, type GameRow, isPostgres, type Player } from '../platform/database/tables.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { type Category, RATING_COLUMNS, ratingOf } from './categories.ts';
import { GUEST_PREFIX, isName, keyOfName } from './names.ts';

export const isGuest = (player: Pick<Player, 'name_key'>): boolean => player.name_key === null;

/** Players whose rows a transaction holds, and its changes to them, which `savePlayers` stores. */
export class LockedPlayers {
  readonly #before: readonly Player[];
  readonly #after: Map<string, Player>;

  constructor(players: readonly Player[]) {
    this.#before = players;
    this.#after = new Map(players.map((player) => [player.id, player]));
  }

  get(id: string): Player {
    const player = this.#after.get(id);
    // Only a guest who was cleared away in this very moment.
    if (!player) throw new Refused('signed-out');
    return player;
  }

  set(...players: Player[]): void {
    for (const player of players) this.#after.set(player.id, player);
  }

  changes = () => this.#before.map((before) => ({ before, after: this.get(before.id) }));
}

const selectLocked = prepared((db, { ids }: { ids: readonly string[] }) => {
  const rows = db
    .selectFrom('players')
    .selectAll()
    .where(isAnyOf(db, 'id', ids));
  return isPostgres(db) ? rows.orderBy('id').forNoKeyUpdate() : rows;
});

/** Holds the rows until the transaction ends. In SQLite a transaction has the whole file to itself. */
export async function lockPlayers(trx: Database, ids: readonly string[]): Promise<LockedPlayers> {
  return new LockedPlayers((await selectLocked(trx, { ids })).rows);
}

export async function findAccount(db: Database, name: string): Promise<Player | undefined> {
  return isName(name)
    ? db.selectFrom('players').selectAll().where('name_key', '=', keyOfName(name)).executeTakeFirst()
    : undefined;
}

/** What `personOf` needs. */
export const PUBLIC_COLUMNS = ['id', 'name', 'name_key', 'is_bot', ...RATING_COLUMNS] as const;
export type PublicPlayer = Pick<Player, (typeof PUBLIC_COLUMNS)[number]>;

/** Those who are neither deleted nor banned. */
export const reachablePlayers = (db: Database) =>
  db.selectFrom('players').select(PUBLIC_COLUMNS).where('name', '!=', '').where('banned_at', 'is', null);

export const findReachable = (db: Database, id: string): Promise<PublicPlayer | undefined> =>
  reachablePlayers(db).where('id', '=', id).executeTakeFirst();

export type Pace = 'live' | 'slow';

export const paceOf = ({ days }: { readonly days: number | null }): Pace => (days === null ? 'live' : 'slow');

export function personOf(player: PublicPlayer, now: number, category: Category = 'live'): Person {
  const { id, name } = player;
  if (isGuest(player))
    return name === '' || name.startsWith(GUEST_PREFIX) ? { id, name } : { id, name, nickname: true };
  const rating = ratingOf(player, category, now);
  const provisional = isProvisional(rating) || undefined;
  return { id, name, rating: Math.round(rating.rating), provisional, bot: player.is_bot === 1 || undefined };
}

/** Bots are rated among themselves, so a game between a bot and a person is casual. */
export const mayBeRated = (a: Pick<Player, 'is_bot'>, b: Pick<Player, 'is_bot'>): boolean => a.is_bot === b.is_bot;

export function assertIsPerson({ is_bot }: Pick<Player, 'is_bot'>): void {
  if (is_bot) throw new Refused('people-only');
}

const selectPublic = prepared((db, { ids }: { ids: readonly string[] }) =>
  db
    .selectFrom('players')
    .select(PUBLIC_COLUMNS)
    .where(isAnyOf(db, 'id', ids)),
);

export async function loadPublicPlayers(db: Database, ids: readonly string[]): Promise<Map<string, PublicPlayer>> {
  const rows = ids.length > 0 ? (await selectPublic(db, { ids })).rows : [];
  return new Map(rows.map((player) => [player.id, player]));
}

export const loadPlayersOf = (db: Database, games: readonly Pick<GameRow, 'x_id' | 'o_id'>[]) =>
  loadPublicPlayers(
    db,
    games.flatMap(({ x_id, o_id }) => [x_id, o_id]),
  );

export function bestOf({ best_points, best_moves }: Player): Me['best'] {
  const level = (['easy', 'normal', 'expert'] as const).find((known) => pointsAt(known) === best_points);
  return level ? { level, moves: best_moves } : null;
}
