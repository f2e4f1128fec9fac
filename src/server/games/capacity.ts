// Whether the site has room for another live game. Those in play come first.

import { sql } from 'kysely';
import type { Store } from '../platform/database/store.ts';
import type { Sockets } from '../platform/http/sockets.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { Refused } from '../platform/reporting/refused.ts';

export const COUNT_MS = 1000;
/** A game whose players have not met after this long is not counted, or one client could fill the site with them. */
const UNMET_MS = 30_000;
/** A process whose moves wait this long, in so many samples in a row, has more work than it can do. */
const OVERLOAD = { latencyMs: 250, samples: 4 };

export class Capacity {
  /** On the whole site. */
  liveGames = 0;
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #sockets: Pick<Sockets, 'isCrowded'>;
  /** Games that are being made, and have yet to be counted. */
  #reserved = 0;
  #slowSamples = 0;

  constructor(store: Store, leases: Leases, sockets: Pick<Sockets, 'isCrowded'>) {
    this.#store = store;
    this.#leases = leases;
    this.#sockets = sockets;
    store.bus.on('started', () => this.liveGames++);
  }

  get maxGames(): number {
    let max = 0;
    for (const { ended_at, capacity } of this.#leases.view.leases.values()) if (ended_at === null) max += capacity;
    return max;
  }

  get isFull(): boolean {
    const isOverloaded = this.#slowSamples >= OVERLOAD.samples;
    return this.liveGames + this.#reserved >= this.maxGames || isOverloaded || this.#sockets.isCrowded;
  }

  assertNotFull(): void {
    if (this.isFull) throw new Refused('server-full');
  }

  /** Keeps a place for the game that `create` makes. */
  async reserve<Result>(create: () => Promise<Result>): Promise<Result> {
    this.assertNotFull();
    this.#reserved++;
    try {
      return await create();
    } finally {
      this.#reserved--;
    }
  }

  async count(): Promise<void> {
    const before = this.liveGames;
    const live = this.#store.db
      .selectFrom('games')
      .select(sql<number>`count(*)`.as('count'))
      .where('ended_at', 'is', null)
      .where('days', 'is', null);
    let { count } = await live.executeTakeFirstOrThrow();
    // This reads the rows, and not just an index, so it waits until it matters.
    if (count >= this.maxGames) {
      const since = this.#store.now() - UNMET_MS;
      const counted = live.where((game) => game.or([game('created_at', '>', since), game('meet_by', 'is', null)]));
      ({ count } = await counted.executeTakeFirstOrThrow());
    }
    this.liveGames += count - before;
  }

  /** A move waits for the event loop, which a late timer shows, and then for its commit. With no moves, nobody waits. */
  async sampleLatency(slowestCommitMs: number | undefined): Promise<void> {
    const { monotonic, sleep } = this.#store.machineTime;
    const from = monotonic();
    await sleep(1);
    const isSlow = slowestCommitMs !== undefined && monotonic() - from + slowestCommitMs > OVERLOAD.latencyMs;
    this.#slowSamples = isSlow ? this.#slowSamples + 1 : 0;
  }
}
