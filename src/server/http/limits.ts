// Every limit on clients. Those per address leave room for a class of 40 behind one router.

export interface Rate {
  readonly burst: number;
  readonly perMinute: number;
}

export const LIMITS = {
  bodyBytes: 4096,
  messageBytes: 1024,
  /** Past this a message is not read at all, and the socket is closed. */
  frameBytes: 65_536,
  /** A client that has this much unread is dropped. */
  unreadBytes: 262_144,
  requestsPerAddress: { burst: 2000, perMinute: 3000 },
  sessionsPerAddress: { burst: 300, perMinute: 60 },
  attemptsPerNameAndAddress: { burst: 10, perMinute: 1 },
  attemptsPerName: { burst: 50, perMinute: 5 },
  /** Moves that are played do not count. */
  messagesPerSocket: { burst: 40, perMinute: 600 },
  phrasesPerPlayer: { burst: 3, perMinute: 6 },
  winsPerAccount: { burst: 60, perMinute: 2 },
  socketsPerAddress: 400,
  socketsPerPlayer: 20,
  /** New games stop when players hold this share of the sockets. The rest is for those who reconnect. */
  playersShare: 0.97,
  openChallenges: 10,
  queuedWins: 2000,
} as const;

/** A token bucket for each key. */
export class Allowance {
  readonly #rate: Rate;
  readonly #buckets = new Map<string, { tokens: number; at: number }>();
  #pruneAt = 1024;

  constructor(rate: Rate) {
    this.#rate = rate;
  }

  #tokens(key: string, now: number): number {
    const bucket = this.#buckets.get(key);
    const { burst, perMinute } = this.#rate;
    return bucket ? Math.min(burst, bucket.tokens + (Math.max(0, now - bucket.at) * perMinute) / 60_000) : burst;
  }

  take(key = '', now = Date.now()): boolean {
    const tokens = this.#tokens(key, now);
    if (tokens < 1) return false;
    this.#buckets.set(key, { tokens: tokens - 1, at: now });
    if (this.#buckets.size >= this.#pruneAt) {
      for (const old of this.#buckets.keys())
        if (this.#tokens(old, now) === this.#rate.burst) this.#buckets.delete(old);
      this.#pruneAt = Math.max(1024, 2 * this.#buckets.size);
    }
    return true;
  }

  giveBack(key = ''): void {
    const bucket = this.#buckets.get(key);
    if (bucket) bucket.tokens++;
  }
}
