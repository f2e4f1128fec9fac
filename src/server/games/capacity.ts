// Whether the site has room for another game. Those in play come first.

import { sql } from 'kysely';
import type { Store } from '../platform/database/store.ts';
import type { Sockets } from '../platform/http/sockets.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { Refused } from '../platform/reporting/refused.ts';

export const COUNT_MS = 1000;
/** A game whose players have not met after this long takes no place, or one client could fill the site with them. */
const UNCLAIMED_MS = 30_000;
/** A process whose moves wait this long, so many times in a row, has more work than it can do. */
const STRAIN = { lateMs: 250, times: 4 };

export class Capacity {
  /** On the whole site. */
  liveGames = 0;
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #sockets: Sockets;
  /** Games that are being made, and have yet to be counted. */
  #promised = 0;
  #lateTimes = 0;

  constructor(store: Store, leases: Leases, sockets: Sockets) {
    this.#store = store;
    this.#leases = leases;
    this.#sockets = sockets;
    store.bus.on('started', () => this.liveGames++);
  }

  get mostGames(): number {
    let most = 0;
    for (const { ended_at, capacity } of this.#leases.roster.leases.values()) if (ended_at === null) most += capacity;
    return most;
  }

  get isFull(): boolean {
    return (
      this.liveGames + this.#promised >= this.mostGames || this.#lateTimes >= STRAIN.times || this.#sockets.isCrowded
    );
  }

  needRoom(): void {
    if (this.isFull) throw new Refused('server-full');
  }

  /** Keeps a place for the game that `start` makes. */
  async admit<Result>(start: () => Promise<Result>): Promise<Result> {
    this.needRoom();
    this.#promised++;
    try {
      return await start();
    } finally {
      this.#promised--;
    }
  }

  async count(): Promise<void> {
    const before = this.liveGames;
    const live = this.#store.db
      .selectFrom('games')
      .select(sql<number>`count(*)`.as('count'))
      .where('ended_at', 'is', null);
    let { count } = await live.executeTakeFirstOrThrow();
    // This reads the rows, and not just an index, so it waits until it matters.
    if (count >= this.mostGames) {
      const since = this.#store.now() - UNCLAIMED_MS;
      const claimed = live.where((game) =>
        game.or([game('created_at', '>', since), game('state', 'like', '%"meetBy":null%')]),
      );
      ({ count } = await claimed.executeTakeFirstOrThrow());
    }
    this.liveGames += count - before;
  }

  /** A move waits for its turn, which a late timer shows, and then for its commit. With no moves, nobody is harmed. */
  async feelStrain(slowestCommitMs: number | undefined): Promise<void> {
    const from = performance.now();
    await new Promise((resolve) => setTimeout(resolve, 1));
    const isLate = slowestCommitMs !== undefined && performance.now() - from + slowestCommitMs > STRAIN.lateMs;
    this.#lateTimes = isLate ? this.#lateTimes + 1 : 0;
  }
}
