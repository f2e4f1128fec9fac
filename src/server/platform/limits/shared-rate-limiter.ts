// Rate limits that hold across processes and restarts: the buckets of `rate-limiter.ts`, kept in the database.

import { hashToken } from '../database/ids.ts';
import type { Store } from '../database/store.ts';
import { LIMITS, type Rate } from './limits.ts';
import { takeToken, tokenMs } from './rate-limiter.ts';

type Limits = typeof LIMITS;
type RateName = { [Name in keyof Limits]: Limits[Name] extends Rate ? Name : never }[keyof Limits];

/** Allows for processes whose clocks differ. */
const SLACK_MS = 60_000;

export class SharedRateLimiter {
  readonly #store: Store;
  readonly #name: RateName;

  constructor(store: Store, name: RateName) {
    this.#store = store;
    this.#name = name;
  }

  /** Hashed, since a key may be an address, or a password typed in place of a name. */
  #storedKey = (key: string): string => hashToken(`${this.#name} ${key}`);

  take(key: string): Promise<boolean> {
    const rate = LIMITS[this.#name];
    const storedKey = this.#storedKey(key);
    return this.#store.transact(async (trx) => {
      const now = this.#store.now();
      // One statement makes or locks the row and reads it, so that nothing can delete it in between.
      const { full_at: stored } = await trx
        .insertInto('allowances')
        .values({ key: storedKey, full_at: now })
        .onConflict((conflict) =>
          conflict.column('key').doUpdateSet((row) => ({ full_at: row.ref('allowances.full_at') })),
        )
        .returning('full_at')
        .executeTakeFirstOrThrow();
      // No bucket can be further than this from full. Such a time is damaged, or from before the date was set back.
      const isPossible = stored <= now + rate.burst * tokenMs(rate) + SLACK_MS;
      const fullAt = takeToken(isPossible ? stored : now, rate, this.#store.now());
      if (fullAt === undefined) return false;
      await trx.updateTable('allowances').set({ full_at: fullAt }).where('key', '=', storedKey).execute();
      return true;
    });
  }

  async reset(key: string): Promise<void> {
    await this.#store.db.deleteFrom('allowances').where('key', '=', this.#storedKey(key)).execute();
  }

  async refund(key: string): Promise<void> {
    await this.#store.db
      .updateTable('allowances')
      .set((row) => ({ full_at: row('full_at', '-', tokenMs(LIMITS[this.#name])) }))
      .where('key', '=', this.#storedKey(key))
      .execute();
  }
}
