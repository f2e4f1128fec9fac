// Sends exports. All of a process's exports take turns, a batch each, and rest between batches, so that together they
// take a bounded share of its time however many there are.

import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { asDownload } from '../platform/http/downloads.ts';
import type { MachineTime } from '../platform/jobs/time.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { logFault } from '../platform/reporting/log.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { FORMATS } from './formats.ts';
import type { Batches } from './sources.ts';

/** The rest after a batch, as a multiple of the time that it took. A busy process is slower, and so rests longer. */
const REST_FACTOR = 2;
const MAX_REST_MS = 100;

export class ExportStreams {
  readonly #time: MachineTime;
  readonly #maxPerAddress: number;
  readonly #open = new Map<FastifyReply, string>();
  #rested: Promise<unknown> = Promise.resolve();

  constructor(time: MachineTime, limitAddresses: boolean) {
    this.#time = time;
    this.#maxPerAddress = limitAddresses ? LIMITS.exportsPerAddress : Infinity;
  }

  send(reply: FastifyReply, format: keyof typeof FORMATS, batches: Batches): FastifyReply {
    const { ip, method } = reply.request;
    const own = [...this.#open.values()].filter((address) => address === ip);
    if (own.length >= this.#maxPerAddress || this.#open.size >= LIMITS.exports)
      throw new Refused('too-many-connections', 'Too many exports are under way. Wait for one to end.');
    // One that has closed already would never give its place back.
    if (!reply.raw.destroyed) this.#open.set(reply, ip);
    reply.raw.once('close', () => this.#open.delete(reply));
    reply.raw.setTimeout(LIMITS.exportIdleMs, () => reply.raw.destroy());
    // Fastify would read the whole stream of a HEAD request, and throw it away.
    const texts = method === 'HEAD' ? [] : this.#texts(batches, format);
    const stream = Readable.from(texts, { objectMode: false });
    return asDownload(reply, `senk-games.${format}`, FORMATS[format].type).send(stream);
  }

  async *#texts(batches: Batches, format: keyof typeof FORMATS): AsyncGenerator<string> {
    const read = async () => {
      const next = await batches.next();
      return next.done ? undefined : next.value.map(FORMATS[format].write).join('');
    };
    for (let text = await this.#inTurn(read); text !== undefined; text = await this.#inTurn(read)) yield text;
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const { monotonic, sleep } = this.#time;
    let began = 0;
    const result = this.#rested.then(() => {
      began = monotonic();
      return work();
    });
    this.#rested = result.catch(logFault).then(() => sleep(Math.min(REST_FACTOR * (monotonic() - began), MAX_REST_MS)));
    return result;
  }
}
