// All that differs between the two databases.

import type { Bus } from '../cluster/bus.ts';
import type { Database, GameRow } from './tables.ts';

export type GameChange = Pick<GameRow, 'id' | 'version' | 'revision' | 'state' | 'deadline'>;

export interface Store {
  readonly db: Database;
  /** For leases and moves: connections that a crowd of requests cannot hold up. */
  readonly urgent: Database;
  /** Whether other processes may be changing the data. */
  readonly isShared: boolean;
  readonly bus: Bus;
  /** The database's clock, in milliseconds since 1970. Every deadline is by this one. */
  now(): number;
  /** Sets `now` right again. */
  syncClock(): Promise<void>;
  /** In one commit, stores each change whose game is at the revision before it, and says which those were. */
  rewriteGames(changes: readonly GameChange[]): Promise<boolean[]>;
  close(): Promise<void>;
}
