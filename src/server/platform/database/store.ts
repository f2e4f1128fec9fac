// All that differs between the two databases.

import type { Bus } from './bus.ts';
import type { Database, GameRow } from './tables.ts';

export interface GameChange extends Pick<GameRow, 'id' | 'version' | 'revision' | 'state' | 'deadline'> {
  readonly keepsDeadline: boolean;
}

export interface Store {
  readonly db: Database;
  /** For leases, moves and players who reconnect: connections that a crowd of requests cannot hold up. */
  readonly urgent: Database;
  /** Whether other processes may be changing the data. */
  readonly isShared: boolean;
  readonly bus: Bus;
  /** The site's time, in milliseconds. Every deadline is by this one. See `site-clock.ts`. */
  now(): number;
  /** The system's date, in milliseconds since 1970. It may jump, so it is only ever shown. */
  date(): number;
  /** Sets both right again, and gives the skew between them. */
  syncClock(): Promise<number>;
  /** Stores the change if the game is at the revision before it, and says whether it was. It may share its commit. */
  rewriteGame(change: GameChange): Promise<boolean>;
  /**
   * All or nothing. `work` must wait for nothing but its own queries on `trx`, since others may be waiting for it.
   * Endings and rematches have a lane of their own, where no crowd of requests holds them up.
   */
  transact<Result>(work: (trx: Database) => Promise<Result>, lane?: 'rulings'): Promise<Result>;
  close(): Promise<void>;
}
