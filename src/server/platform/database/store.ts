// All that differs between the two databases.

import type { MachineTime } from '../jobs/time.ts';
import type { Bus } from './bus.ts';
import type { Database, GameRow } from './tables.ts';

/** The columns that every change to a game writes, with their types in PostgreSQL. */
export const GAME_CHANGE_COLUMNS = {
  version: 'integer',
  revision: 'integer',
  state: 'text',
  deadline: 'bigint',
  plies: 'integer',
  meet_by: 'bigint',
  lease: 'text',
} as const;

export type GameChange = Pick<GameRow, 'id' | keyof typeof GAME_CHANGE_COLUMNS>;

export interface Store {
  readonly db: Database;
  /** For leases, moves and players who reconnect. It has its own connections, which other requests cannot use up. */
  readonly priorityDb: Database;
  /** Whether other processes may be changing the data. */
  readonly isShared: boolean;
  readonly bus: Bus;
  readonly machineTime: MachineTime;
  /** The site's time, in milliseconds. Every deadline is by this one. See `site-clock.ts`. */
  now(): number;
  /** The system's date, in milliseconds since 1970. It may jump, so it is only ever shown. */
  date(): number;
  /** Sets both right again, and returns the skew between them. */
  syncClock(): Promise<number>;
  /** Stores the change if the game is at the revision before it, and says whether it was. It may share its commit. */
  saveGame(change: GameChange): Promise<boolean>;
  /**
   * All or nothing. `work` must wait for nothing but its own queries on `trx`, since others may be waiting for it.
   * Endings and rematches have `priority`: their own connections, which other requests cannot use up.
   */
  transact<Result>(work: (trx: Database) => Promise<Result>, options?: { priority: boolean }): Promise<Result>;
  close(): Promise<void>;
}
