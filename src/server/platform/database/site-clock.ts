// The site's clock, by which every deadline, lease, limit and expiry is measured. It runs steadily while any process
// does, whatever happens to the system's clock, which on PostgreSQL is that of the database's machine.
//
// Site time is the system's date plus a skew. The skew starts at 0, and absorbs each jump of the date. Every lease
// records it, which is how it reaches other processes and outlives a restart.

import { type RawBuilder, sql } from 'kysely';
import { log } from '../reporting/log.ts';
import type { Database, Tables } from './tables.ts';

/** A smaller difference is drift, which the site follows. */
const JUMP_MS = 250;
/** How far another process's time may be ahead before this one takes it up. */
const AGREEMENT_MS = 50;
/** A site that has stored no time for this long was stopped. */
const RUNNING_MS = 10_000;

type LeaseTimes = Pick<Tables['leases'], 'taken_at' | 'alive_at' | 'ended_at' | 'skew'>;

export interface Reading {
  readonly date: number;
  readonly leases: readonly LeaseTimes[];
}

/** `date` is an expression for the system's date. */
export async function readClock(db: Database, date: RawBuilder<number>): Promise<Reading> {
  const { rows } = await sql<LeaseTimes & { date: number }>`select ${date} as date, taken_at, alive_at, ended_at, skew
    from (select 1) as one left join leases on true`.execute(db);
  const isValid = ({ taken_at, alive_at, ended_at, skew }: LeaseTimes) =>
    [taken_at, alive_at, ended_at ?? 0, skew].every(Number.isSafeInteger);
  return { date: Number(rows[0]?.date), leases: rows.filter(isValid) };
}

export class SiteClock {
  readonly #read: () => Promise<Reading>;
  readonly #monotonic: () => number;
  /** The bounds on the date less the monotonic clock, from all readings since the last jump. */
  #offset = { min: -Infinity, max: Infinity };
  #skew = 0;

  constructor(read: () => Promise<Reading>, monotonic: () => number) {
    this.#read = read;
    this.#monotonic = monotonic;
  }

  date = (): number => Math.round(this.#monotonic() + this.#offset.min);

  now = (): number => this.date() + this.#skew;

  /** Returns the skew. */
  sync = async (): Promise<number> => {
    const isFirst = this.#offset.min === -Infinity;
    const asked = this.#monotonic();
    const { date, leases } = await this.#read();
    // The date was read between the question and the answer, and may have been rounded down.
    this.#narrow(date - this.#monotonic(), date + 1 - asked);

    // The latest stored time is ahead of ours if the date was set back while no process ran, or if this machine slept.
    const latest = Math.max(...leases.map((lease) => Math.max(lease.taken_at, lease.alive_at, lease.ended_at ?? 0)));
    const [freshest] = [...leases].sort((a, b) => b.alive_at - a.alive_at);
    if (freshest && (isFirst || latest > this.now() + AGREEMENT_MS)) {
      const min = latest - Math.round(date + 1 - asked + this.#monotonic());
      // A date that was behind may have been put right while no process ran. The old skew would then be a leap ahead.
      const wasStopped = freshest.skew - min > RUNNING_MS;
      this.#skew = Math.max(wasStopped ? Math.min(freshest.skew, 0) : freshest.skew, min);
    }
    return this.#skew;
  };

  #narrow(min: number, max: number): void {
    const known = this.#offset;
    const gap = Math.max(min - known.max, known.min - max);
    if (gap <= 0) {
      this.#offset = { min: Math.max(min, known.min), max: Math.min(max, known.max) };
    } else if (gap <= JUMP_MS) {
      this.#offset = { min: Math.min(Math.max(min, known.min), max), max };
    } else {
      const jumpMs = Math.round(min - known.min);
      log.warn({ jumpMs }, "the system's clock jumped, or the machine slept: the site keeps its own time");
      this.#skew -= jumpMs;
      this.#offset = { min, max };
    }
  }
}
