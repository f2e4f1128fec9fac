// Tournaments in the database. Every write to one, or to its entrants and pairings, begins with `lockTournament`.

import type { Database, Tables } from '../platform/database/tables.ts';
import { Refused } from '../platform/reporting/refused.ts';

export type TournamentRow = Tables['tournaments'];
export type EntrantRow = Tables['entrants'];
export type PairingRow = Tables['pairings'];

export const noSuchTournament = (): Refused => new Refused('not-found', 'There is no such tournament.');

/**
 * Holds the row until the transaction ends, raises its revision, and wakes the runner. A transaction that locks players
 * too takes them first, and takes several tournaments in the order of their ids. Without `now`, it stays as old as it was.
 */
export const lockTournament = (trx: Database, id: string, now?: number): Promise<TournamentRow> =>
  trx
    .updateTable('tournaments')
    .set((row) => ({ revision: row('revision', '+', 1), wake_at: 0, ...(now !== undefined && { changed_at: now }) }))
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow(noSuchTournament);

export const updateTournament = (trx: Database, { id }: TournamentRow, change: Partial<TournamentRow>) =>
  trx.updateTable('tournaments').set(change).where('id', '=', id).execute();

export const entrantsOf = (db: Database, id: string) => db.selectFrom('entrants').where('tournament_id', '=', id);
export const pairingsOf = (db: Database, id: string) => db.selectFrom('pairings').where('tournament_id', '=', id);

/** `locked` is what `lockTournament` returned, here and below. */
export const updateEntrants = (trx: Database, locked: TournamentRow, change: Partial<EntrantRow>) =>
  trx
    .updateTable('entrants')
    .set({ ...change, revision: locked.revision })
    .where('tournament_id', '=', locked.id);

export const updatePairing = (trx: Database, locked: TournamentRow, number: number, change: Partial<PairingRow>) =>
  trx
    .updateTable('pairings')
    .set({ ...change, revision: locked.revision })
    .where('tournament_id', '=', locked.id)
    .where('number', '=', number);

export const isPairingOver = ({ state, ended_early }: TournamentRow): boolean =>
  state === 'finished' || ended_early !== null;
