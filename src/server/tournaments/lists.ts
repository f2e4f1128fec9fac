// Finding tournaments.

import { DAY_MS } from '../../online/fair-play.ts';
import { prepared } from '../platform/database/prepared.ts';
import type { Database, Tables } from '../platform/database/tables.ts';
import { IS_UNFINISHED } from './organiser.ts';
import type { TournamentRow } from './rows.ts';

const MAX_SHOWN = 30;

const newest = (db: Database) =>
  db.selectFrom('tournaments').selectAll().orderBy('created_at', 'desc').limit(MAX_SHOWN);

const selectCurrent = prepared((db, { playerId, since }: { playerId: string; since: number }) =>
  db
    .selectFrom('entrants')
    .innerJoin('tournaments', 'tournaments.id', 'tournament_id')
    .select(['id', 'name'])
    .where('player_id', '=', playerId)
    .where('status', 'in', ['in', 'absent'])
    .where('state', '<>', 'finished')
    .where('changed_at', '>', since)
    .orderBy('changed_at', 'desc')
    .limit(3),
);

/** Those that the player's page should follow. */
export const currentTournaments = async (db: Database, playerId: string, now: number) =>
  (await selectCurrent(db, { playerId, since: now - DAY_MS })).rows;

export const listedTournaments = (db: Database): Promise<TournamentRow[]> =>
  newest(db).where(IS_UNFINISHED).where('listed', '=', 1).execute();

/** Only the teacher's. A pupil's own is found by its code, and puts no title on the classmates' pages. */
export const tournamentsOfClass = (db: Database, { id, teacher_id }: Tables['classes']): Promise<TournamentRow[]> =>
  newest(db).where('class_id', '=', id).where('organiser_id', '=', teacher_id).execute();

/** Those that the player has organised or entered. */
export function ownTournaments(db: Database, playerId: string): Promise<TournamentRow[]> {
  const entered = db.selectFrom('entrants').select('tournament_id as id').where('player_id', '=', playerId);
  const organised = db.selectFrom('tournaments').select('id').where('organiser_id', '=', playerId);
  return newest(db).where('id', 'in', entered.unionAll(organised)).execute();
}

/** For a player's download. */
export async function exportTournaments(db: Database, playerId: string) {
  const columns = ['id', 'name', 'format', 'state'] as const;
  const entries = db.selectFrom('entrants').innerJoin('tournaments', 'tournaments.id', 'tournament_id');
  return {
    organised: await db.selectFrom('tournaments').select(columns).where('organiser_id', '=', playerId).execute(),
    entered: await entries
      .select([...columns, 'status'])
      .where('player_id', '=', playerId)
      .execute(),
  };
}
