// Knows when the server was last down: killed, asleep, stalled, or without its database.

import type { World } from '../../rules/online.ts';
import type { Database } from '../database/tables.ts';

/** A longer gap between two good sweeps is an outage. */
const OUTAGE_MS = 2000;
/** The most of a clock that a crash can give back. */
const STORE_EVERY_MS = 500;

export class Uptime {
  readonly #db: Database;
  #aliveAt: number;
  #storedAt = 0;
  #forgivenUntil = 0;
  #outage: NonNullable<World['outage']>;

  private constructor(db: Database, aliveAt: number) {
    this.#db = db;
    this.#aliveAt = aliveAt;
    // However short the stop was, it cut every connection.
    this.#outage = { from: aliveAt, to: Date.now() };
  }

  static async load(db: Database): Promise<Uptime> {
    const { value } = await db
      .selectFrom('facts')
      .select('value')
      .where('name', '=', 'alive_at')
      .executeTakeFirstOrThrow();
    return new Uptime(db, value);
  }

  /** The latest outage, which lasts until `now` if the server has only just come back. */
  outage(now: number): NonNullable<World['outage']> {
    if (now - this.#aliveAt > OUTAGE_MS) this.#outage = { from: this.#soundUntil(), to: now };
    return this.#outage;
  }

  /** Whether every game has been forgiven the latest outage. Until then its start must not be lost sight of. */
  get isForgiven(): boolean {
    return this.#forgivenUntil >= this.#outage.to;
  }

  noteForgiven(until: number): void {
    this.#forgivenUntil = until;
  }

  /** With `mustWrite`, the server counts as alive only if it can write: a database that only reads takes no moves. */
  async noteAlive(mustWrite: boolean): Promise<void> {
    if (mustWrite && Date.now() - this.#storedAt >= STORE_EVERY_MS) {
      await this.#db.updateTable('facts').set({ value: this.#soundUntil() }).where('name', '=', 'alive_at').execute();
      this.#storedAt = Date.now();
    }
    const now = Date.now();
    this.outage(now);
    this.#aliveAt = now;
  }

  #soundUntil(): number {
    return this.isForgiven ? this.#aliveAt : this.#outage.from;
  }
}
