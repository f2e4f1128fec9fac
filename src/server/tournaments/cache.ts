// This process's copies of the tournaments that are in use. A read fetches only the rows written since the last.

import { type Standing, standingsOf } from '../../online/tournament/standings.ts';
import { prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import { loadPublicPlayers, type PublicPlayer } from '../players/players.ts';
import {
  type EntrantRow,
  entrantsOf,
  noSuchTournament,
  type PairingRow,
  pairingsOf,
  type TournamentRow,
} from './rows.ts';

/** A copy is then read afresh, in case the news of a changed name was lost. */
const MAX_AGE_MS = 30_000;

/** Each entrant and pairing is at the index of its number. */
export interface StoredTournament {
  readonly row: TournamentRow;
  readonly entrants: readonly (EntrantRow & { readonly player: PublicPlayer | undefined })[];
  readonly pairings: readonly PairingRow[];
}

/** For what is worked out from a copy, and wanted again while it is current. */
export function memoised<Value>(compute: (stored: StoredTournament) => Value): (stored: StoredTournament) => Value {
  const known = new WeakMap<StoredTournament, Value>();
  return (stored) => {
    if (!known.has(stored)) known.set(stored, compute(stored));
    return known.get(stored) as Value;
  };
}

/** Those who were removed have no place, and nor have those who left before they were paired. */
export const standingsIn = memoised(({ entrants, pairings }): Standing[] => {
  const paired = new Set(pairings.flatMap(({ x, o }) => [x, o]));
  const placed = entrants.filter(
    ({ status, number }) => status !== 'removed' && (status !== 'left' || paired.has(number)),
  );
  return standingsOf(
    placed.sort((a, b) => b.rating - a.rating).map(({ number }) => number),
    pairings,
  );
});

const selectRow = prepared((db, { id }: { id: string }) =>
  db.selectFrom('tournaments').selectAll().where('id', '=', id),
);

function merged<Row extends { readonly number: number }>(known: readonly Row[] = [], changed: readonly Row[]): Row[] {
  const rows = [...known];
  for (const row of changed) rows[row.number] = row;
  return rows;
}

export class TournamentCache {
  readonly #store: Store;
  readonly #copies = new Map<string, { readonly stored: StoredTournament; readonly since: number }>();

  constructor(store: Store) {
    this.#store = store;
    store.bus.on('player', ({ playerId }) => {
      for (const [id, { stored }] of this.#copies)
        if (stored.entrants.some(({ player_id }) => player_id === playerId)) this.#copies.delete(id);
    });
  }

  /** The very same object while nothing has changed. */
  async load(id: string): Promise<StoredTournament> {
    const { db, now } = this.#store;
    for (const [key, { since }] of this.#copies) if (now() - since > MAX_AGE_MS) this.#copies.delete(key);
    const known = this.#copies.get(id);
    const [row] = (await selectRow(db, { id })).rows;
    if (!row) throw noSuchTournament();
    const revision = known?.stored.row.revision ?? -1;
    if (known && row.revision === revision) return known.stored;

    // In this order, whatever is written meanwhile, a pairing's entrants are read with it.
    const pairings = await pairingsOf(db, id).selectAll().where('revision', '>', revision).execute();
    const entrants = await entrantsOf(db, id).selectAll().where('revision', '>', revision).execute();
    const players = await loadPublicPlayers(
      db,
      entrants.map(({ player_id }) => player_id),
    );
    const stored = {
      row,
      pairings: merged(known?.stored.pairings, pairings),
      entrants: merged(
        known?.stored.entrants,
        entrants.map((entrant) => ({ ...entrant, player: players.get(entrant.player_id) })),
      ),
    };
    if (this.#copies.get(id) === known) this.#copies.set(id, { stored, since: known?.since ?? now() });
    return stored;
  }
}
