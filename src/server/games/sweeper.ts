// Looks after the games that no message brings up: those past a deadline, hit by an outage, or changed unannounced.
// Every process sweeps every game. The conditional write lets only one of them have an effect.

import { RETURN_MS } from '../../online/fair-play.ts';
import { isAmong, prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import type { Leases } from '../platform/leases/leases.ts';
import type { Rooms } from './rooms.ts';

export const SWEEP_MS = 100;
export const CATCH_UP_MS = 1000;
/** After an outage every game needs a write, and moves must get through meanwhile. */
const MOST_AT_ONCE = 400;
/** An ending costs several times as much as another write. */
const MOST_DUE = 50;

const selectDue = prepared((db, { now }: { now: number }) =>
  db.selectFrom('games').select('id').where('deadline', '<=', now).orderBy('deadline').limit(MOST_DUE),
);

export class Sweeper {
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #rooms: Rooms;
  readonly #underWay = new Set<string>();
  /** The games of leases that ended before this have been looked at. */
  #orphansSeenUntil = 0;

  constructor(store: Store, leases: Leases, rooms: Rooms) {
    this.#store = store;
    this.#leases = leases;
    this.#rooms = rooms;
  }

  async sweep(): Promise<void> {
    if (!this.#leases.own) return;
    const due = (await selectDue(this.#store.urgent, { now: this.#store.now() })).rows;
    for (const { id } of due) this.#start(id);
    for (const id of this.#rooms.unsure) {
      if (this.#underWay.size >= MOST_AT_ONCE) break;
      this.#start(id);
    }
  }

  /** For a shared database: finds the changes whose notices were lost. */
  async catchUp(): Promise<void> {
    const ids = this.#rooms.ids();
    if (ids.length === 0) return;
    const stored = await this.#store.db
      .selectFrom('games')
      .select(['id', 'revision'])
      .where(isAmong(this.#store.db, 'id', ids))
      .execute();
    for (const { id, revision } of stored) this.#rooms.hearOf(id, revision);
  }

  /** A game is forgiven an outage when it is next looked at. One that nobody came back to is looked at here. */
  async findOrphans(): Promise<void> {
    const until = this.#store.now() - RETURN_MS;
    for (const { id, ended_at } of this.#leases.roster.leases.values()) {
      if (ended_at === null || ended_at <= this.#orphansSeenUntil || ended_at > until) continue;
      const orphans = await this.#store.db
        .selectFrom('games')
        .select('id')
        .where('ended_at', 'is', null)
        .where('state', 'like', `%"${id}"%`)
        .execute();
      for (const game of orphans) this.#rooms.unsure.add(game.id);
    }
    this.#orphansSeenUntil = until;
  }

  /** It does not wait, since one game may be waiting for news of a dead process. */
  #start(id: string): void {
    if (this.#underWay.size >= MOST_AT_ONCE || this.#underWay.has(id)) return;
    this.#underWay.add(id);
    this.#rooms.unsure.delete(id);
    void this.#rooms.tick(id).then(() => this.#underWay.delete(id));
  }
}
