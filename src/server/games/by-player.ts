// Finding a player's games.

import { prepared } from '../platform/database/prepared.ts';
import type { Database } from '../platform/database/tables.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { type Pace, paceOf } from '../players/players.ts';

export const gamesOf = (db: Database, playerId: string) =>
  db.selectFrom('games').where((game) => game.or([game('x_id', '=', playerId), game('o_id', '=', playerId)]));

/** A side at a time, since each has its own index. */
const selectInPlay = prepared((db, { playerId }: { playerId: string }) => {
  const as = (column: 'x_id' | 'o_id') =>
    db
      .selectFrom('games')
      .select(['id', 'created_at', 'days'])
      .where(column, '=', playerId)
      .where('ended_at', 'is', null);
  return as('x_id').unionAll(as('o_id'));
});

/** Newest first. */
export async function gamesInPlay(db: Database, playerId: string, pace: Pace = 'live'): Promise<string[]> {
  const { rows } = await selectInPlay(db, { playerId });
  return rows
    .filter((row) => paceOf(row) === pace)
    .sort((a, b) => b.created_at - a.created_at)
    .map(({ id }) => id);
}

export async function assertNotPlaying(trx: Database, playerIds: readonly string[]): Promise<void> {
  for (const id of playerIds) if ((await gamesInPlay(trx, id)).length > 0) throw new Refused('already-playing');
}
