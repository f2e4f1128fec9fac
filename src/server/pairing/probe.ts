// A browser answers a socket's pings even while its page is frozen. Only the page itself can answer a probe.

const PROBE_EVERY_MS = 4000;
const ANSWER_MS = 5000;

export class Probe {
  #answeredAt: number;
  #sentAt: number | undefined;

  constructor(now: number) {
    this.#answeredAt = now;
  }

  answer(now: number): void {
    this.#answeredAt = now;
    this.#sentAt = undefined;
  }

  /** What the client must be sent now, if anything. */
  due(now: number): 'probe' | 'lapsed' | undefined {
    if (this.#sentAt !== undefined) return now - this.#sentAt > ANSWER_MS ? 'lapsed' : undefined;
    if (now - this.#answeredAt < PROBE_EVERY_MS) return undefined;
    this.#sentAt = now;
    return 'probe';
  }
}
