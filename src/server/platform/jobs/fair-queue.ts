import { Refused } from '../reporting/refused.ts';

/** Runs a few tasks at a time. Those that wait are taken round-robin by key, so that no key can starve another. */
export class FairQueue {
  readonly #waiting = new Map<string, (() => void)[]>();
  #freeSlots: number;
  #roomToWait: number;

  constructor(concurrency: number, maxWaiting: number) {
    this.#freeSlots = concurrency;
    this.#roomToWait = maxWaiting;
  }

  async run<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    if (this.#freeSlots > 0) this.#freeSlots--;
    else await this.#wait(key);
    try {
      return await task();
    } finally {
      this.#passSlotOn();
    }
  }

  #wait(key: string): Promise<void> {
    if (this.#roomToWait === 0) throw new Refused('too-fast');
    this.#roomToWait--;
    return new Promise((start) => this.#waiting.set(key, [...(this.#waiting.get(key) ?? []), start]));
  }

  #passSlotOn(): void {
    const [first] = this.#waiting;
    if (!first) return void this.#freeSlots++;
    const [key, [start, ...rest]] = first;
    this.#waiting.delete(key);
    if (rest.length > 0) this.#waiting.set(key, rest);
    this.#roomToWait++;
    start?.();
  }
}
