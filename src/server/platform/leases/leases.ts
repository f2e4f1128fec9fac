// Which processes are serving, and when one was not. A process holds a lease, which it renews in the database.
// A lease ends for good when its process stops, dies, stalls or fails to write; one that recovers takes a new lease.
// So the last renewal of an ended lease is when an outage began, whatever its kind.

import { randomText } from '../database/ids.ts';
import type { Store } from '../database/store.ts';
import type { Database, Tables } from '../database/tables.ts';
import { COUNTERS } from '../reporting/counters.ts';
import { log } from '../reporting/log.ts';
import { type Refused, refusalForFault } from '../reporting/refused.ts';

export const RENEW_MS = 250;
/** A lease that has not been renewed for this long is over. */
const EXPIRY_MS = 2000;
/** A process that has not renewed for this long may well be gone. */
export const LATE_MS = 1000;
/** A fault that only some writes meet must not use up leases faster than this. */
const REACQUIRE_MS = 1000;

type Lease = Tables['leases'];

export const activeLeases = (db: Database) => db.selectFrom('leases').select('id').where('ended_at', 'is', null);

/** The leases as they stood when the table was last read. */
export interface LeaseView {
  /** When that read began. A lease that was taken before, and is not here, ended long ago. */
  readonly readAt: number;
  readonly leases: ReadonlyMap<string, Lease>;
  /** The times when no process served at all, latest first. */
  readonly downtimes: readonly { readonly from: number; readonly to: number }[];
  /** The length of all such times in the site's life. Leases are soon cleared away, so each new one carries the sum. */
  readonly downtimeMs: number;
}

const latestOf = (times: readonly (number | null)[]): number =>
  Math.max(0, ...times.filter(Number.isSafeInteger).map(Number));

export class Leases {
  view: LeaseView = { readAt: 0, leases: new Map(), downtimes: [], downtimeMs: 0 };
  /** When this process was last known to be serving. */
  aliveAt = 0;
  /** Called when a lease is found to have ended, this process's or another's. */
  onOutage = (): void => {};
  readonly #store: Store;
  readonly #capacity: number;
  readonly #process = randomText();
  /** When each query that a player is waiting for began. The oldest comes first. */
  readonly #pendingQueries = new Map<Promise<unknown>, number>();
  #id: string | undefined;
  #acquiredAt = -Infinity;
  /** The wall clock at the last renewal. The site's clock may stand still while the machine sleeps; this does not. */
  #renewedOn = 0;
  #skew = 0;
  #mustStoreRenewal = false;
  #fault: Refused | undefined;
  #nextRenewal = deferred();

  /** `capacity` is how many games this process adds to what the site can hold. */
  constructor(store: Store, capacity: number) {
    this.#store = store;
    this.#capacity = capacity;
  }

  /** The lease under which this process may change games, if it has one just now. */
  get own(): string | undefined {
    return this.#hasExpired(this.#store.now(), this.#store.machineTime.wall()) ? undefined : this.#id;
  }

  /** Call after a write that may hold a time. A restart finds the site's time in the leases, and must not go back. */
  storeNextRenewal(): void {
    this.#mustStoreRenewal = true;
  }

  /** Waits for the next renewal, which also refreshes `view`. While renewals are failing, it refuses at once. */
  async nextRenewal(): Promise<void> {
    if (!this.#fault) await this.#nextRenewal.promise;
    if (this.#fault) throw this.#fault;
  }

  /**
   * For a query that a player is waiting for. Renewals do not pass the time at which it began, since a process whose
   * moves hang on one connection is not serving, however well it can renew on another.
   */
  holdBackDuring<Result>(query: Promise<Result>): Promise<Result> {
    if (!this.#store.isShared) return query;
    this.#pendingQueries.set(query, this.#store.now());
    return query.finally(() => this.#pendingQueries.delete(query));
  }

  /** Call when a query for a game fails. Its player could not move, so from the last renewal on, no clock is charged. */
  abandon(error: unknown): void {
    this.#fault = refusalForFault(error);
    this.#lose();
    this.#wakeWaiters();
  }

  /** While it has no games, a lone process renews in memory: an idle laptop need not write to disk all day. */
  async renew(hasGames = true): Promise<void> {
    const store = this.#store;
    const { wall, monotonic } = store.machineTime;
    try {
      const skew = await store.syncClock();
      const [now, date] = [store.now(), wall()];
      const isStored = store.isShared || hasGames || this.#mustStoreRenewal || skew !== this.#skew;
      [this.#skew, this.#mustStoreRenewal] = [skew, false];
      const [oldestPending = now] = this.#pendingQueries.values();
      const servedUntil = Math.max(this.aliveAt, oldestPending);
      if (this.own && isStored && !(await this.#write(servedUntil))) this.#lose();
      if (this.#hasExpired(now, date)) this.#lose();
      this.#renewedOn = date;
      if (this.#id) await this.#refreshView(this.#id, now, servedUntil);
      else if (!this.#fault || monotonic() - this.#acquiredAt >= REACQUIRE_MS) await this.#acquire(now);
      this.#wakeWaiters();
    } catch (error) {
      this.abandon(error);
      throw error;
    }
  }

  /** Ends the lease, so that the other processes need not wait for it to expire. Stop renewing it first. */
  async release(): Promise<void> {
    this.#id = undefined;
    this.abandon(undefined);
    await this.#endLeases(this.#store.now()).where('process', '=', this.#process).execute();
  }

  #hasExpired(now: number, date: number): boolean {
    return now - this.aliveAt > EXPIRY_MS || date - this.#renewedOn > EXPIRY_MS;
  }

  #lose(): void {
    if (!this.#id) return;
    log.warn({ lease: this.#id }, 'lease lost: moves are refused, and clocks are not charged');
    COUNTERS.leasesLost.inc();
    this.#id = undefined;
  }

  #wakeWaiters(): void {
    this.#nextRenewal.resolve();
    this.#nextRenewal = deferred();
  }

  #endLeases(now: number) {
    return this.#store.priorityDb.updateTable('leases').set({ ended_at: now }).where('ended_at', 'is', null);
  }

  async #write(servedUntil: number): Promise<boolean> {
    const { numUpdatedRows } = await this.#store.priorityDb
      .updateTable('leases')
      .set({ alive_at: servedUntil, skew: this.#skew })
      .where('id', '=', this.#id ?? '')
      .where('ended_at', 'is', null)
      .executeTakeFirst();
    return numUpdatedRows === 1n;
  }

  async #acquire(now: number): Promise<void> {
    const { priorityDb, isShared, machineTime } = this.#store;
    this.#acquiredAt = machineTime.monotonic();
    // Whoever had an unshared database before is certainly gone.
    await (isShared ? this.#endLeases(now).where('process', '=', this.#process) : this.#endLeases(now)).execute();
    const earlier = await priorityDb.selectFrom('leases').select(['alive_at', 'ended_at', 'downtime']).execute();
    const isSiteUp = earlier.some(({ alive_at, ended_at }) => ended_at === null && now - alive_at < LATE_MS);
    const lastAliveAt = latestOf(earlier.map(({ alive_at }) => alive_at));
    const downMs = isSiteUp || lastAliveAt === 0 ? 0 : Math.max(0, now - lastAliveAt);
    const id = randomText(8);
    await priorityDb
      .insertInto('leases')
      .values({
        id,
        process: this.#process,
        capacity: this.#capacity,
        taken_at: now,
        alive_at: now,
        skew: this.#skew,
        down_since: isSiteUp ? null : lastAliveAt,
        downtime: latestOf(earlier.map(({ downtime }) => downtime)) + downMs,
      })
      .execute();
    await this.#refreshView(id, now, now);
    this.#id = id;
    this.#fault = undefined;
    log.info({ lease: id }, 'lease taken');
    this.onOutage();
  }

  /** Also ends the leases of other processes that have expired. */
  async #refreshView(ownId: string, now: number, servedUntil: number): Promise<void> {
    const read = () => this.#store.priorityDb.selectFrom('leases').selectAll().orderBy('taken_at', 'desc').execute();
    let rows = await read();
    if (rows.some(({ id, alive_at, ended_at }) => id !== ownId && ended_at === null && now - alive_at > EXPIRY_MS)) {
      await this.#endLeases(now)
        .where('id', '!=', ownId)
        .where('alive_at', '<', now - EXPIRY_MS)
        .execute();
      rows = await read();
    }
    const before = this.view.leases;
    this.aliveAt = servedUntil;
    this.view = {
      readAt: now,
      leases: new Map(rows.map((row) => [row.id, row.id === ownId ? { ...row, alive_at: servedUntil } : row])),
      downtimes: rows.flatMap(({ down_since, taken_at }) =>
        down_since === null ? [] : { from: down_since, to: taken_at },
      ),
      downtimeMs: latestOf(rows.map(({ downtime }) => downtime)),
    };
    const showsOutage = ({ id, ended_at, down_since }: Lease) =>
      before.has(id) ? before.get(id)?.ended_at !== ended_at : ended_at !== null || down_since !== null;
    if (rows.some(showsOutage)) this.onOutage();
  }
}

function deferred() {
  let resolve = () => {};
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
