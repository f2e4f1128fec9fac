// Ticks the games that no message brings up: those past a deadline, hit by an outage, or changed unannounced.
// Every process sweeps every game. Optimistic locking lets only one of them have an effect.

import { RETURN_MS } from '../../online/fair-play.ts';
import { isAnyOf, prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import type { Leases } from '../platform/leases/leases.ts';
import type { Rooms } from './rooms.ts';

export const SWEEP_MS = 100;
export const CATCH_UP_MS = 1000;
/** After an outage every game needs a write, and moves must get through meanwhile. */
const MAX_IN_FLIGHT = 400;
/** An ending costs several times as much as another write. */
const MAX_DUE = 50;

const selectDue = prepared((db, { now }: { now: number }) =>
  db.selectFrom('games').select('id').where('deadline', '<=', now).orderBy('deadline').limit(MAX_DUE),
);

export class Sweeper {
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #rooms: Rooms;
  readonly #inFlight = new Set<string>();
  /** The games of leases that ended before this have been ticked. */
  #orphansSeenUntil = 0;

  constructor(store: Store, leases: Leases, rooms: Rooms) {
    this.#store = store;
    this.#leases = leases;
    this.#rooms = rooms;
  }

  async sweep(): Promise<void> {
    if (!this.#leases.own) return;
    const due = (await selectDue(this.#store.priorityDb, { now: this.#store.now() })).rows;
    for (const { id } of due) this.#startTick(id);
    for (const id of this.#rooms.needingTick) {
      if (this.#inFlight.size >= MAX_IN_FLIGHT) break;
      this.#startTick(id);
    }
  }

  /** For a shared database: finds the changes whose messages on the bus were lost. */
  async catchUp(): Promise<void> {
    const ids = this.#rooms.ids();
    if (ids.length === 0) return;
    const stored = await this.#store.db
      .selectFrom('games')
      .select(['id', 'revision'])
      .where(isAnyOf(this.#store.db, 'id', ids))
      .execute();
    for (const { id, revision } of stored) this.#rooms.onRevision(id, revision);
  }

  /**
   * A game is compensated for an outage at its next tick. This finds those that nobody came back to. One of a game's
   * leases is enough to find it by: while any other lasts, that one's process holds the game and ticks it.
   */
  async findOrphans(): Promise<void> {
    const until = this.#store.now() - RETURN_MS;
    const ended = [...this.#leases.view.leases.values()]
      .filter(({ ended_at }) => ended_at !== null && ended_at > this.#orphansSeenUntil && ended_at <= until)
      .map(({ id }) => id);
    if (ended.length > 0) {
      const orphans = await this.#store.db
        .selectFrom('games')
        .select('id')
        .where('ended_at', 'is', null)
        .where('days', 'is', null)
        // A process of an older release leaves the column null. With nobody connected it is empty.
        .where((game) => game.or([game('lease', 'in', ended), game('lease', 'is', null)]))
        .execute();
      for (const { id } of orphans) this.#rooms.needingTick.add(id);
    }
    this.#orphansSeenUntil = until;
  }

  /** It does not wait, since one game may be waiting for a dead process's lease to expire. */
  #startTick(id: string): void {
    if (this.#inFlight.size >= MAX_IN_FLIGHT || this.#inFlight.has(id)) return;
    this.#inFlight.add(id);
    this.#rooms.needingTick.delete(id);
    void this.#rooms.tick(id).then(() => this.#inFlight.delete(id));
  }
}
