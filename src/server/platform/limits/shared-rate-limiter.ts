// Rate limits that hold across processes and restarts. A bucket is stored as the time at which it will be full again.

import { sql } from 'kysely';
import { hashToken } from '../../accounts/secrets.ts';
import type { Store } from '../database/store.ts';
import { LIMITS, type Rate } from './limits.ts';

type Limits = typeof LIMITS;
type RateName = { [Name in keyof Limits]: Limits[Name] extends Rate ? Name : never }[keyof Limits];

export class SharedAllowance {
  readonly #store: Store;
  readonly #name: RateName;
  readonly #tokenMs: number;

  constructor(store: Store, name: RateName) {
    this.#store = store;
    this.#name = name;
    this.#tokenMs = Math.round(60_000 / LIMITS[name].perMinute);
  }

  /** Hashed, since a key may be an address, or a password typed in place of a name. */
  #keyOf = (key: string): string => hashToken(`${this.#name} ${key}`);

  async take(key: string): Promise<boolean> {
    const now = this.#store.now();
    const emptyAt = now + (LIMITS[this.#name].burst - 1) * this.#tokenMs;
    // No bucket can be so far from full. Such a time is damaged, or from before the date was set back.
    const isImpossible = sql<boolean>`allowances.full_at > ${emptyAt + this.#tokenMs + 60_000}`;
    const taken = await this.#store.db
      .insertInto('allowances')
      .values({ key: this.#keyOf(key), full_at: now + this.#tokenMs })
      .onConflict((conflict) =>
        conflict
          .column('key')
          .doUpdateSet({
            full_at: sql`case when allowances.full_at < ${now} or ${isImpossible} then ${now} else allowances.full_at end + ${this.#tokenMs}`,
          })
          .where(sql<boolean>`(allowances.full_at <= ${emptyAt} or ${isImpossible})`),
      )
      .executeTakeFirst();
    return taken.numInsertedOrUpdatedRows === 1n;
  }

  async refill(key: string): Promise<void> {
    await this.#store.db.deleteFrom('allowances').where('key', '=', this.#keyOf(key)).execute();
  }

  async giveBack(key: string): Promise<void> {
    await this.#store.db
      .updateTable('allowances')
      .set((row) => ({ full_at: row('full_at', '-', this.#tokenMs) }))
      .where('key', '=', this.#keyOf(key))
      .execute();
  }
}
