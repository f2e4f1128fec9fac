// Many tables on one fixed schedule. A move is timed from when it was due, so a slow server cannot hide its delay.

import { setTimeout as sleep } from 'node:timers/promises';
import { showProgress } from '../../tools/progress.ts';
import { below, seededRandom } from '../../tools/random.ts';
import { SHORTEST } from '../../tools/site/scripted-games.ts';
import type { Account } from '../../tools/site/storage.ts';
import { type Scorer, Table, type Venue } from './game.ts';

const MEAN_PLIES = 40;
const SEATED_AT_ONCE = 24;
const LATE_MOVES_MS = 15_000;
/** How often a table is asked whether it has been quiet. */
const LOOK_MS = 200;

/** What happened in a stretch of play. */
export interface Stretch {
  readonly seconds: number;
  readonly delays: number[];
  finished: number;
}

export class Hall {
  readonly tables: Table[] = [];
  readonly failures = new Map<string, number>();
  readonly #venue: Venue;
  readonly #firstPlies: number;
  readonly #quietMs: number;
  readonly #random = seededRandom(1);
  #stretch: Stretch = { seconds: 0, delays: [], finished: 0 };
  #turn = 0;
  #looks = 0;
  #nextAt: number | undefined;

  readonly #scorer: Scorer = {
    delivered: (dueAt) => this.#stretch.delays.push(performance.now() - dueAt),
    finished: () => this.#stretch.finished++,
    failed: (what) => void this.failures.set(what, (this.failures.get(what) ?? 0) + 1),
    // The first games are spread so that once any can end, they end at their steady rate.
    plies: (isFirst) => (isFirst ? this.#firstPlies : MEAN_PLIES / 2) + below(this.#random, MEAN_PLIES + 1),
  };

  /** No game ends in the first `rounds`, a round being a move at every table. With `quietMs`, players send pings. */
  constructor(venue: Venue, rounds: number, quietMs = 0) {
    this.#quietMs = quietMs;
    this.#firstPlies = Math.max(SHORTEST, Math.ceil(rounds) + 1);
    this.#venue = venue;
  }

  /** Starts a game for each two accounts, and says how many were turned away. */
  async seat(label: string, accounts: readonly Account[]): Promise<number> {
    let turnedAway = 0;
    const left = [...accounts];
    const usher = async () => {
      for (let a = left.pop(), b = left.pop(); a && b; a = left.pop(), b = left.pop()) {
        const table = new Table(this.#venue, [a, b], this.#scorer);
        await table.begin().then(
          // In no order: games that began together lie together on disk, and would be cheaper to write together.
          () => this.tables.splice(below(this.#random, this.tables.length + 1), 0, table),
          (error: Error) => (error.message === 'server-full' ? turnedAway++ : Promise.reject(error)),
        );
        showProgress(`${label}: seating`, 1 - left.length / accounts.length);
      }
    };
    await Promise.all(Array.from({ length: SEATED_AT_ONCE }, usher));
    return turnedAway;
  }

  /** The schedule runs on from one call into the next, until `rest`. */
  async play(label: string, rate: number, seconds: number): Promise<Stretch> {
    this.#stretch = { seconds, delays: [], finished: 0 };
    const from = this.#nextAt ?? performance.now();
    const moves = Math.round(rate * seconds);
    for (let sent = 0, lookedAt = from; sent < moves; ) {
      const due = Math.min(moves, Math.floor(((performance.now() - from) * rate) / 1000) + 1);
      for (; sent < due; sent++) this.tables[this.#turn++ % this.tables.length]?.owe(from + (1000 * sent) / rate);
      if (this.#quietMs) lookedAt = this.#pingTheQuiet(lookedAt);
      showProgress(label, sent / moves);
      await sleep(1);
    }
    this.#nextAt = from + (1000 * moves) / rate;
    return this.#stretch;
  }

  /** Waits for the moves that are still on their way, which count towards the last stretch. */
  async rest(): Promise<void> {
    this.#nextAt = undefined;
    const until = performance.now() + LATE_MOVES_MS;
    while (this.tables.some(({ owed }) => owed > 0) && performance.now() < until) await sleep(50);
    for (const { owed } of this.tables)
      for (let move = 0; move < owed; move++) this.#scorer.failed('move never arrived');
    // The last games to end are being replaced.
    await sleep(1000);
  }

  /** Cuts the tables' connections, makes them all again at once, and says how many seconds that took. */
  async reconnect(tables: readonly Table[], meanwhile?: () => Promise<void>): Promise<number> {
    for (const table of tables) table.cut();
    await meanwhile?.();
    const from = performance.now();
    await Promise.all(tables.map((table) => table.connect()));
    return (performance.now() - from) / 1000;
  }

  clear(): void {
    for (const table of this.tables.splice(0)) table.cut();
  }

  /** Looks at the tables whose turn has come since the last look, and says when this one was. */
  #pingTheQuiet(lookedAt: number): number {
    const [now, { length }] = [performance.now(), this.tables];
    const count = Math.ceil(length * Math.min(1, (now - lookedAt) / LOOK_MS));
    for (let look = 0; look < count; look++) this.tables[this.#looks++ % length]?.pingIfQuiet(now, this.#quietMs);
    return now;
  }
}
