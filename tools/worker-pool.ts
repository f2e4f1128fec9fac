// Runs CPU-bound jobs on several cores, with tinypool.

import { Tinypool } from 'tinypool';

/** The worker module's default export takes a `Job` and returns a `Result`. */
export class WorkerPool<Job, Result> {
  readonly #pool: Tinypool;

  constructor(workerModule: URL, size: number) {
    this.#pool = new Tinypool({
      filename: workerModule.href,
      minThreads: size,
      maxThreads: size,
      // A child process inherits tsx's loader, which a worker thread does not on Node 20.
      runtime: 'child_process',
      // Without these, tinypool gives its processes an empty environment, and sends typed arrays as JSON.
      env: process.env as Record<string, string>,
      serialization: 'advanced',
    });
  }

  async run(job: Job): Promise<Result> {
    try {
      return await this.#pool.run(job);
    } catch (error) {
      // An error that was thrown in a child process arrives as a plain object.
      throw new Error((error as Partial<Error>).message ?? String(error), { cause: error });
    }
  }

  /** Handles as many items at a time as there are workers. Items are drawn lazily, so may depend on earlier results. */
  async forEach<Item>(items: Iterator<Item>, handle: (item: Item) => Promise<void>): Promise<void> {
    const drain = async () => {
      for (let next = items.next(); !next.done; next = items.next()) await handle(next.value);
    };
    await Promise.all(Array.from({ length: this.#pool.options.maxThreads }, drain));
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}
