// Seeks in the database, where every process sees them. A player is locked whenever a seek or a game is made for them,
// so nobody both waits and plays.

import { POOLS } from '../../protocol/pools.ts';
import { rulesetOf } from '../../rules/ruleset.ts';
import { assertNotPlaying } from '../games/by-player.ts';
import type { GameStarter } from '../games/starter.ts';
import { isAnyOf, prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import type { Tables } from '../platform/database/tables.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { pairableFrom } from '../players/aborts.ts';
import { blocksAmong } from '../players/blocks.ts';
import { categoryOf, columnOf } from '../players/categories.ts';
import { assertIsPerson, isGuest, lockPlayers, PUBLIC_COLUMNS, type PublicPlayer } from '../players/players.ts';
import type { Seek } from './pairs.ts';

const PLAYER_COLUMNS = [...PUBLIC_COLUMNS, 'side_balance', 'slow_side_balance', 'swap2_side_balance'] as const;

export interface StoredSeek extends Seek {
  readonly row: PublicPlayer;
  readonly ticket: string;
  readonly lease: string;
}

const upsertSeek = prepared(
  (db, { player_id, ticket, lease, pool, rated, rule, opening, opponent, since }: Tables['seeks']) => {
    const row = { player_id, ticket, lease, pool, rated, rule, opening, opponent, since };
    return db
      .insertInto('seeks')
      .values(row)
      .onConflict((conflict) => conflict.column('player_id').doUpdateSet(row));
  },
);

/** Takes the place of the player's earlier seek. Returns the time from which it may be paired. */
export function postSeek(store: Store, seek: Omit<Tables['seeks'], 'since'>, askedAt: number): Promise<number> {
  return store.transact(async (trx) => {
    const player = (await lockPlayers(trx, [seek.player_id])).get(seek.player_id);
    assertIsPerson(player);
    if (seek.rated && isGuest(player)) throw new Refused('account-needed');
    await assertNotPlaying(trx, [player.id]);
    const since = pairableFrom(player, askedAt);
    await upsertSeek(trx, { since, ...seek });
    return since;
  });
}

export async function withdrawSeek({ db }: Store, playerId: string, ticket: string): Promise<void> {
  await db.deleteFrom('seeks').where('player_id', '=', playerId).where('ticket', '=', ticket).execute();
}

const selectSeeks = prepared((db) =>
  db
    .selectFrom('seeks')
    .innerJoin('players', 'players.id', 'seeks.player_id')
    .select(PLAYER_COLUMNS)
    .select(['ticket', 'lease', 'pool', 'rated', 'rule', 'opening', 'opponent', 'since', 'confined_to'])
    .orderBy('since'),
);

export async function readSeeks({ db }: Store): Promise<StoredSeek[]> {
  const { rows } = await selectSeeks(db, {});
  const blocks =
    rows.length > 1
      ? await blocksAmong(
          db,
          rows.map(({ id }) => id),
        )
      : [];
  return rows.map(({ ticket, lease, pool, rated, rule, opening, opponent, since, confined_to, ...player }) => ({
    row: player,
    confinedTo: confined_to,
    player: {
      id: player.id,
      rating: player[columnOf(categoryOf({ rule, opening }), 'rating')],
      side_balance: player[columnOf(categoryOf({ rule, opening }), 'side_balance')],
    },
    rule,
    opening,
    ticket,
    lease,
    pool,
    rated: rated === 1,
    opponent: opponent ?? undefined,
    blocked: blocks.filter(({ player_id }) => player_id === player.id).map(({ blocked_id }) => blocked_id),
    since,
  }));
}

const selectStanding = prepared((db, { playerIds, tickets }: Record<'playerIds' | 'tickets', readonly string[]>) =>
  db
    .selectFrom('seeks')
    .select('ticket')
    .where(isAnyOf(db, 'player_id', playerIds))
    .where(isAnyOf(db, 'ticket', tickets)),
);

/** Makes the game, unless either seek has gone meanwhile, as when another process has paired it. */
export function pairSeeks(starter: GameStarter, a: StoredSeek, b: StoredSeek): Promise<string | undefined> {
  const playerIds = [a.player.id, b.player.id] as const;
  const terms = {
    playerIds,
    sides: 'random',
    rated: a.rated,
    rules: rulesetOf(a),
    control: POOLS[a.pool],
    origin: 'pairing',
  } as const;
  // Starting any game deletes its players' seeks, so these two need only be checked.
  return starter.start(terms, async (trx) => {
    const { rows } = await selectStanding(trx, { playerIds, tickets: [a.ticket, b.ticket] });
    return rows.length === 2;
  });
}
