// A token bucket, kept as one number: the time at which it will be full again. This form is known as GCRA.

import type { Rate } from './limits.ts';

/** How long one token takes to come back. */
export const tokenMs = ({ perMinute }: Rate): number => Math.round(60_000 / perMinute);

/** The bucket after one token is taken from it, or undefined if it is empty. */
export function takeToken(fullAt: number, rate: Rate, now: number): number | undefined {
  const next = Math.max(fullAt, now) + tokenMs(rate);
  return next - now <= rate.burst * tokenMs(rate) ? next : undefined;
}

const MIN_KEYS_TO_PRUNE = 1024;

/** A bucket for each key, in this process alone. `SharedRateLimiter` keeps buckets for the whole site. */
export class RateLimiter {
  readonly #rate: Rate;
  readonly #now: () => number;
  readonly #fullAt = new Map<string, number>();
  #pruneAt = MIN_KEYS_TO_PRUNE;

  constructor(rate: Rate, now: () => number) {
    this.#rate = rate;
    this.#now = now;
  }

  take(key = ''): boolean {
    const now = Math.floor(this.#now());
    if (this.#fullAt.size >= this.#pruneAt) {
      for (const [old, fullAt] of this.#fullAt) if (fullAt <= now) this.#fullAt.delete(old);
      this.#pruneAt = Math.max(MIN_KEYS_TO_PRUNE, 2 * this.#fullAt.size);
    }
    const fullAt = takeToken(this.#fullAt.get(key) ?? now, this.#rate, now);
    if (fullAt !== undefined) this.#fullAt.set(key, fullAt);
    return fullAt !== undefined;
  }
}
