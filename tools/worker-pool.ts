// A few processes that each take one job at a time, so that work that never yields can use every core.

import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';

type Reply<Result> = { readonly result: Result } | { readonly failure: string };

/** The far side, for the file that a crew runs. */
export function serveJobs<Job, Result>(work: (job: Job) => Promise<Result>): void {
  process.on('message', async (job: Job) => {
    const reply: Reply<Result> = await work(job).then(
      (result) => ({ result }),
      (error: unknown) => ({ failure: error instanceof Error ? error.message : String(error) }),
    );
    if (process.connected) process.send?.(reply);
  });
}

export class Crew<Job extends object, Result> {
  readonly #members: ChildProcess[];

  constructor(entry: URL, size: number) {
    this.#members = Array.from({ length: size }, () => fork(entry, { serialization: 'advanced' }));
  }

  #ask(member: ChildProcess, job: Job): Promise<Result> {
    return new Promise((resolve, reject) => {
      const died = () => reject(new Error('a worker process ended in mid-job'));
      member.once('exit', died).once('message', (reply: Reply<Result>) => {
        member.off('exit', died);
        if ('failure' in reply) reject(new Error(reply.failure));
        else resolve(reply.result);
      });
      member.send(job, (error) => error && reject(error));
    });
  }

  /** Hands each item to the next free member. Items are drawn one by one, so they may depend on earlier results. */
  async runAll<Item>(
    items: Iterator<Item>,
    handle: (item: Item, run: (job: Job) => Promise<Result>) => Promise<void>,
  ): Promise<void> {
    const work = async (member: ChildProcess) => {
      for (let next = items.next(); !next.done; next = items.next()) {
        await handle(next.value, (job) => this.#ask(member, job));
      }
    };
    await Promise.all(this.#members.map(work));
  }

  async end(): Promise<void> {
    await Promise.all(this.#members.map((member) => member.kill() && once(member, 'exit')));
  }
}
