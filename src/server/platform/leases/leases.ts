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
const LAPSE_MS = 2000;
/** A process that has not renewed for this long may well be gone. */
export const LATE_MS = 1000;
/** A fault that only some writes meet must not use up leases faster than this. */
const RETAKE_MS = 1000;

type Lease = Tables['leases'];

export const livingLeases = (db: Database) => db.selectFrom('leases').select('id').where('ended_at', 'is', null);

/** The leases as they stood at one reading. */
export interface Roster {
  /** When the reading began. A lease that was taken before, and is not here, ended long ago. */
  readonly readAt: number;
  readonly leases: ReadonlyMap<string, Lease>;
  /** The times when no process served at all, latest first. */
  readonly blackouts: readonly { readonly from: number; readonly to: number }[];
}

export class Leases {
  roster: Roster = { readAt: 0, leases: new Map(), blackouts: [] };
  /** When this process was last known to be serving. */
  aliveAt = 0;
  /** Called when a lease is found to have ended, this process's or another's. */
  onOutage = (): void => {};
  readonly #store: Store;
  readonly #capacity: number;
  readonly #process = randomText();
  /** What players are waiting for the database to do, and since when. The oldest comes first. */
  readonly #waits = new Map<object, number>();
  #id: string | undefined;
  #takenAt = -Infinity;
  /** This machine's date at the last renewal. The site's clock may stand still while the machine sleeps; this does not. */
  #renewedOn = 0;
  #skew = 0;
  #isWorthStoring = false;
  #fault: Refused | undefined;
  #renewal = signal();

  /** `capacity` is how many games this process adds to what the site can hold. */
  constructor(store: Store, capacity: number) {
    this.#store = store;
    this.#capacity = capacity;
  }

  /** The lease under which this process may judge games, if it has one just now. */
  get own(): string | undefined {
    return this.#hasLapsed(this.#store.now(), Date.now()) ? undefined : this.#id;
  }

  /** After a write that may bear the time. A restart finds the site's time in the leases, and must not go back before it. */
  storeNextRenewal(): void {
    this.#isWorthStoring = true;
  }

  /** Waits for the next renewal and reading. While they are failing, it refuses at once. */
  async nextReading(): Promise<void> {
    if (!this.#fault) await this.#renewal.done;
    if (this.#fault) throw this.#fault;
  }

  /** A process is not serving while a move hangs on one connection, however well it can renew on another. */
  waitsFor(work: object): void {
    if (this.#store.isShared) this.#waits.set(work, this.#store.now());
  }

  stopsWaitingFor(work: object): void {
    if (this.#store.isShared) this.#waits.delete(work);
  }

  /** After a query for a game that failed. Its player could not move, so from the last renewal on, no clock is charged. */
  giveUp(error: unknown): void {
    this.#fault = refusalForFault(error);
    this.#lose();
    this.#wake();
  }

  /** Without `isWatched`, a lone process renews in memory: an idle laptop need not write to disk all day. */
  async renew(isWatched = true): Promise<void> {
    const store = this.#store;
    try {
      const skew = await store.syncClock();
      const [now, date] = [store.now(), Date.now()];
      const isStored = store.isShared || isWatched || this.#isWorthStoring || skew !== this.#skew;
      [this.#skew, this.#isWorthStoring] = [skew, false];
      const [oldestWait = now] = this.#waits.values();
      const servedUntil = Math.max(this.aliveAt, oldestWait);
      if (this.own && isStored && !(await this.#write(servedUntil))) this.#lose();
      if (this.#hasLapsed(now, date)) this.#lose();
      this.#renewedOn = date;
      if (this.#id) await this.#read(this.#id, now, servedUntil);
      else if (!this.#fault || performance.now() - this.#takenAt >= RETAKE_MS) await this.#take(now);
      this.#wake();
    } catch (error) {
      this.giveUp(error);
      throw error;
    }
  }

  /** Ends the lease, so that the other processes need not wait for it to lapse. Stop renewing it first. */
  async release(): Promise<void> {
    this.#id = undefined;
    this.giveUp(undefined);
    await this.#ending(this.#store.now()).where('process', '=', this.#process).execute();
  }

  #hasLapsed(now: number, date: number): boolean {
    return now - this.aliveAt > LAPSE_MS || date - this.#renewedOn > LAPSE_MS;
  }

  #lose(): void {
    if (!this.#id) return;
    log.warn({ lease: this.#id }, 'lease lost: moves are refused, and clocks are not charged');
    COUNTERS.leasesLost.inc();
    this.#id = undefined;
  }

  #wake(): void {
    this.#renewal.end();
    this.#renewal = signal();
  }

  #ending(now: number) {
    return this.#store.urgent.updateTable('leases').set({ ended_at: now }).where('ended_at', 'is', null);
  }

  async #write(servedUntil: number): Promise<boolean> {
    const { numUpdatedRows } = await this.#store.urgent
      .updateTable('leases')
      .set({ alive_at: servedUntil, skew: this.#skew })
      .where('id', '=', this.#id ?? '')
      .where('ended_at', 'is', null)
      .executeTakeFirst();
    return numUpdatedRows === 1n;
  }

  async #take(now: number): Promise<void> {
    const { urgent, isShared } = this.#store;
    this.#takenAt = performance.now();
    // Whoever had an unshared database before is certainly gone.
    await (isShared ? this.#ending(now).where('process', '=', this.#process) : this.#ending(now)).execute();
    const earlier = await urgent.selectFrom('leases').select(['alive_at', 'ended_at']).execute();
    const isSiteUp = earlier.some(({ alive_at, ended_at }) => ended_at === null && now - alive_at < LATE_MS);
    const id = randomText(8);
    await urgent
      .insertInto('leases')
      .values({
        id,
        process: this.#process,
        capacity: this.#capacity,
        taken_at: now,
        alive_at: now,
        skew: this.#skew,
        down_since: isSiteUp
          ? null
          : Math.max(0, ...earlier.map(({ alive_at }) => alive_at).filter(Number.isSafeInteger)),
      })
      .execute();
    await this.#read(id, now, now);
    this.#id = id;
    this.#fault = undefined;
    log.info({ lease: id }, 'lease taken');
    this.onOutage();
  }

  async #read(ownId: string, now: number, servedUntil: number): Promise<void> {
    const read = () => this.#store.urgent.selectFrom('leases').selectAll().orderBy('taken_at', 'desc').execute();
    let rows = await read();
    if (rows.some(({ id, alive_at, ended_at }) => id !== ownId && ended_at === null && now - alive_at > LAPSE_MS)) {
      await this.#ending(now)
        .where('id', '!=', ownId)
        .where('alive_at', '<', now - LAPSE_MS)
        .execute();
      rows = await read();
    }
    const before = this.roster.leases;
    this.aliveAt = servedUntil;
    this.roster = {
      readAt: now,
      leases: new Map(rows.map((row) => [row.id, row.id === ownId ? { ...row, alive_at: servedUntil } : row])),
      blackouts: rows.flatMap(({ down_since, taken_at }) =>
        down_since === null ? [] : { from: down_since, to: taken_at },
      ),
    };
    const isNews = ({ id, ended_at, down_since }: Lease) =>
      before.has(id) ? before.get(id)?.ended_at !== ended_at : ended_at !== null || down_since !== null;
    if (rows.some(isNews)) this.onOutage();
  }
}

function signal() {
  let end = () => {};
  const done = new Promise<void>((resolve) => {
    end = resolve;
  });
  return { done, end };
}
