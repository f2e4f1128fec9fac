import { setImmediate as nextTurn } from 'node:timers/promises';
import type { MachineTime } from './time.ts';

interface Waiting<Item, Result> {
  readonly item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

interface Batching {
  /** The longest time from the start of one batch to the start of the next. The gap grows to this as batches grow. */
  readonly maxGapMs: number;
  /** The shortest such time, for work that is worth a wait even to a few items. By default, none. */
  readonly minGapMs?: number;
  readonly maxItems: number;
}

const GAP_MS_PER_ITEM = 4;
/** Node accepts one connection in each turn of its event loop, so a crowd looks like single items until we wait for it. */
const TRY_WAITING_EVERY = 8;
const ITEMS_PER_TURN = 4;
const MAX_YIELD_MS = 10;

/** A commit costs less on SQLite, so it is worth less waiting. */
export const COMMIT_BATCHING = { sqlite: { maxGapMs: 12, maxItems: 500 }, postgres: { maxGapMs: 20, maxItems: 500 } };
export const READ_BATCHING = { maxGapMs: 8, maxItems: 100 };

/** Collects items so that they share a query, or a sync to disk. An item that comes alone does not wait. */
export class Batcher<Item, Result> {
  readonly #run: (items: Item[]) => Promise<Result[]>;
  readonly #batching: Batching;
  readonly #time: MachineTime;
  readonly #waiting: Waiting<Item, Result>[] = [];
  #isBusy = false;
  #nextAt = 0;
  #singles = 0;

  /** `run` gives a result for each item, in order. */
  constructor(run: (items: Item[]) => Promise<Result[]>, batching: Batching, time: MachineTime) {
    this.#run = run;
    this.#batching = batching;
    this.#time = time;
  }

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ item, resolve, reject });
      if (!this.#isBusy) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    const { minGapMs = 0, maxGapMs, maxItems } = this.#batching;
    const { monotonic, sleep } = this.#time;
    this.#isBusy = true;
    while (this.#waiting.length > 0) {
      const waitMs = this.#nextAt - monotonic();
      await (waitMs >= 1 && this.#waiting.length < maxItems ? sleep(Math.round(waitMs)) : nextTurn());
      const batch = this.#waiting.splice(0, maxItems);
      const others = batch.length - 1 || Number(++this.#singles % TRY_WAITING_EVERY === 0);
      this.#nextAt = monotonic() + Math.max(minGapMs, Math.min(maxGapMs, GAP_MS_PER_ITEM * others));
      try {
        const results = await this.#run(batch.map(({ item }) => item));
        for (const [index, result] of results.entries()) batch[index]?.resolve(result);
      } catch (error) {
        // The items behind would each wait for the same failure.
        for (const { reject } of [...batch, ...this.#waiting.splice(0)]) reject(error);
      }
      await this.#yieldAfter(batch.length);
    }
    this.#isBusy = false;
  }

  /** Going from one large batch straight to the next would leave the event loop too few turns to accept connections. */
  async #yieldAfter(items: number): Promise<void> {
    const until = this.#time.monotonic() + MAX_YIELD_MS;
    for (let left = items; left > ITEMS_PER_TURN && this.#time.monotonic() < until; left -= ITEMS_PER_TURN)
      await nextTurn();
  }
}
