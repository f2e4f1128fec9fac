import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

interface Waiting<Item, Result> {
  readonly item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

interface Pace {
  /** The longest from the start of one batch to the start of the next. The gap grows to this as batches do. */
  readonly gapMs: number;
  readonly most: number;
}

const GAP_MS_AN_ITEM = 4;
/** Node accepts one connection a turn, so a crowd looks like lone items until someone waits for it. */
const TRY_WAITING_EVERY = 8;
const ITEMS_A_TURN = 4;
const MOST_YIELD_MS = 10;

/** A commit costs less on SQLite, so it is worth less waiting. */
export const COMMIT_PACE = { sqlite: { gapMs: 12, most: 500 }, postgres: { gapMs: 20, most: 500 } };
export const READ_PACE = { gapMs: 8, most: 100 };

/** A process that went from one large batch straight to the next would have too few turns for anyone to connect. */
async function yieldAfter(items: number): Promise<void> {
  const until = performance.now() + MOST_YIELD_MS;
  for (let left = items; left > ITEMS_A_TURN && performance.now() < until; left -= ITEMS_A_TURN) await nextTurn();
}

/** Gathers items so that they share a query, or a sync to disk. An item that comes alone does not wait. */
export class Batches<Item, Result> {
  readonly #run: (items: Item[]) => Promise<Result[]>;
  readonly #pace: Pace;
  readonly #waiting: Waiting<Item, Result>[] = [];
  #isBusy = false;
  #nextAt = 0;
  #lone = 0;

  /** `run` gives a result for each item, in order. */
  constructor(run: (items: Item[]) => Promise<Result[]>, pace: Pace) {
    this.#run = run;
    this.#pace = pace;
  }

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ item, resolve, reject });
      if (!this.#isBusy) void this.#work();
    });
  }

  async #work(): Promise<void> {
    const { gapMs, most } = this.#pace;
    this.#isBusy = true;
    while (this.#waiting.length > 0) {
      const waitMs = this.#nextAt - performance.now();
      await (waitMs >= 1 && this.#waiting.length < most ? sleep(Math.round(waitMs)) : nextTurn());
      const batch = this.#waiting.splice(0, most);
      const others = batch.length - 1 || Number(++this.#lone % TRY_WAITING_EVERY === 0);
      this.#nextAt = performance.now() + Math.min(gapMs, GAP_MS_AN_ITEM * others);
      try {
        const results = await this.#run(batch.map(({ item }) => item));
        for (const [index, result] of results.entries()) batch[index]?.resolve(result);
      } catch (error) {
        // Those behind would each wait out the same failure.
        for (const { reject } of [...batch, ...this.#waiting.splice(0)]) reject(error);
      }
      await yieldAfter(batch.length);
    }
    this.#isBusy = false;
  }
}
