// Finding someone to challenge, and blocking someone.

import { sql } from 'kysely';
import { type Person, person } from '../../protocol/game.ts';
import type { RecentOpponent } from '../../protocol/players.ts';
import { opponent, SIDES } from '../../rules/board.ts';
import { isUndamaged } from '../platform/database/damage.ts';
import type { Store } from '../platform/database/store.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { blockedBy, keptApartFrom } from '../players/blocks.ts';
import { isName, keyOfName } from '../players/names.ts';
import { lockPlayers, PUBLIC_COLUMNS, personOf, reachablePlayers } from '../players/players.ts';

const MAX_SHOWN = 10;
/** Recent opponents are looked for among this many games as each side. */
const RECENT_GAMES = 100;

/** The accounts whose names begin with `typed`, but for confined pupils. */
export async function findPlayers({ db, now }: Store, typed: string): Promise<Person[]> {
  if (!isName(typed)) return [];
  const key = keyOfName(typed);
  const rows = await reachablePlayers(db)
    .where('confined_to', 'is', null)
    .where('name_key', '>=', key)
    .orderBy('name_key')
    .limit(MAX_SHOWN)
    .execute();
  return rows
    .filter(({ name_key }) => name_key?.startsWith(key))
    .map((player) => personOf(player, now()))
    .filter(isUndamaged(person, 'player'));
}

/** Those whom the player may challenge again or block, the latest first. A game need not have been finished. */
export async function recentOpponents({ db, now }: Store, playerId: string): Promise<RecentOpponent[]> {
  const gamesAs = SIDES.map((side) => ({
    side,
    other: `${opponent(side)}_id` as const,
    games: db.selectFrom('games').where(`${side}_id`, '=', playerId),
  }));
  const met = [];
  for (const { other, games } of gamesAs) {
    const latest = games.select([`${other} as id`, 'created_at']).orderBy('created_at', 'desc');
    met.push(...(await latest.limit(RECENT_GAMES).execute()));
  }
  if (met.length === 0) return [];
  const ids = [...new Set(met.sort((a, b) => b.created_at - a.created_at).map(({ id }) => id))];
  const players = await reachablePlayers(db)
    .where('id', 'in', ids)
    .where('id', 'not in', keptApartFrom(db, playerId))
    .execute();
  const opponents = players
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    .map((player) => personOf(player, now()))
    .filter(isUndamaged(person, 'player'))
    .slice(0, MAX_SHOWN)
    .map((player) => ({ player, score: { won: 0, drawn: 0, lost: 0 } }));
  if (opponents.length === 0) return [];
  for (const { side, other, games } of gamesAs) {
    const counts = await games
      .select([`${other} as id`, 'result', sql<number>`count(*)`.as('count')])
      .where(
        other,
        'in',
        opponents.map(({ player }) => player.id),
      )
      .where('result', '!=', 'aborted')
      .groupBy([other, 'result'])
      .execute();
    for (const { id, result, count } of counts) {
      const score = opponents.find(({ player }) => player.id === id)?.score;
      if (score) score[result === 'draw' ? 'drawn' : result === side ? 'won' : 'lost'] += count;
    }
  }
  return opponents;
}

export async function blockedPlayers({ db, now }: Store, playerId: string): Promise<Person[]> {
  const blocked = db.selectFrom('players').select(PUBLIC_COLUMNS).where('id', 'in', blockedBy(db, playerId));
  const rows = await blocked.orderBy('name').execute();
  return rows.map((player) => personOf(player, now())).filter(isUndamaged(person, 'player'));
}

/** Challenges between the two are withdrawn. A game that they are playing goes on. */
export async function block({ transact }: Store, playerId: string, blockedId: string): Promise<void> {
  const pair = [playerId, blockedId];
  await transact(async (trx) => {
    // A game starts under the same locks, so none starts after this.
    const locked = await lockPlayers(trx, pair);
    if (locked.changes().filter(({ before }) => before.name !== '').length < 2)
      throw new Refused('not-found', 'There is no such other player.');
    const others = await blockedBy(trx, playerId).where('blocked_id', '!=', blockedId).execute();
    if (others.length >= LIMITS.blocks) throw new Refused('too-many-blocks');
    await trx
      .insertInto('blocks')
      .values({ player_id: playerId, blocked_id: blockedId })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    await trx
      .deleteFrom('challenges')
      .where('sender_id', 'in', pair)
      .where('recipient_id', 'in', pair)
      .where('game_id', 'is', null)
      .execute();
  });
}

export async function unblock({ db }: Store, playerId: string, blockedId: string): Promise<void> {
  await db.deleteFrom('blocks').where('player_id', '=', playerId).where('blocked_id', '=', blockedId).execute();
}
