// One WebSocket: its limits, its heartbeat, a measure of its lag, and parsing.

import type { WebSocket } from '@fastify/websocket';
import type * as z from 'zod';
import type { SocketEvent } from '../../../protocol/game.ts';
import type { MachineTime } from '../jobs/time.ts';
import { LIMITS } from '../limits/limits.ts';
import { takeToken, tokenMs } from '../limits/rate-limiter.ts';
import { COUNTERS } from '../reporting/counters.ts';
import { logUnlessRefused, Refused, refusalOf } from '../reporting/refused.ts';

/** How often `heartbeat` is called. */
export const HEARTBEAT_MS = 500;
/** Pings would cost more than the moves do, so they go only to a quiet connection, and now and then to measure lag. */
const QUIET_MS = 5000;
const MEASURE_LAG_MS = 30_000;
/** A connection that has been silent for this long is dropped. */
const SILENCE_MS = 9000;
/** A client that sends, but leaves a ping unanswered for this long, is not reading, and is dropped. */
const PONG_TIMEOUT_MS = 10_000;
/** After this many messages in a row over the rate limit, the socket is closed. */
const MAX_EXCESS_MESSAGES = 100;

const PONG = JSON.stringify({ type: 'pong' } satisfies SocketEvent);

export interface Session {
  readonly playerId: string;
  readonly tokenHash: string;
}

export class Client<Event> {
  readonly session: Session | undefined;
  /** The latest round trip. */
  lagMs = 0;
  /** Called when a stale client is heard from again. */
  onActiveAgain: (() => void) | undefined;
  readonly #socket: WebSocket;
  readonly #time: MachineTime;
  readonly #cleanUps: Set<Promise<unknown>>;
  /** The token bucket for its messages. */
  #fullAt = 0;
  #excessMessages = 0;
  // These two count heartbeats and do not read a clock, so that a pause of our own drops nobody.
  #silentMs = 0;
  #sincePingMs = 0;
  #pingedAt: number | undefined;
  /** By the wall clock, which runs on while the machine sleeps. */
  #lastHeardAt: number;

  /** `cleanUps` holds the work that follows its close, until that is done. */
  constructor(socket: WebSocket, session: Session | undefined, time: MachineTime, cleanUps: Set<Promise<unknown>>) {
    this.session = session;
    this.#socket = socket;
    this.#time = time;
    this.#cleanUps = cleanUps;
    this.#lastHeardAt = time.wall();
    // The plugin's own listener would keep the whole request in memory for as long as the socket lives.
    socket.removeAllListeners('error').on('error', () => socket.close());
    socket.on('pong', () => {
      this.#markActive();
      if (this.#pingedAt !== undefined) this.lagMs = Math.round(time.monotonic() - this.#pingedAt);
      this.#pingedAt = undefined;
    });
    this.#ping();
    // Spreads the later pings of clients that came together.
    this.#sincePingMs = -Math.random() * QUIET_MS;
  }

  /** Silent for longer than the heartbeat allows. That happens only when the server was asleep, or its date jumped. */
  get isStale(): boolean {
    return this.#time.wall() - this.#lastHeardAt > SILENCE_MS + HEARTBEAT_MS;
  }

  heartbeat(): void {
    this.#silentMs += HEARTBEAT_MS;
    this.#sincePingMs += HEARTBEAT_MS;
    if (this.#silentMs > SILENCE_MS) this.drop('silent');
    else if (this.#pingedAt === undefined) {
      // A busy process has late heartbeats, and must still ping before the client counts as stale.
      const quietMs = Math.max(this.#silentMs, this.#time.wall() - this.#lastHeardAt);
      if (quietMs > QUIET_MS || this.#sincePingMs > MEASURE_LAG_MS) this.#ping();
    } else if (this.#sincePingMs > PONG_TIMEOUT_MS) this.drop('not-reading');
  }

  send(event: Event | SocketEvent): void {
    this.sendText(JSON.stringify(event));
  }

  /** For an event that is turned into JSON once, and sent to many. */
  sendText(json: string): void {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    if (this.#socket.bufferedAmount > LIMITS.unreadBytes) this.drop('not-reading');
    else this.#socket.send(json);
  }

  close(code: number, reason: string): void {
    this.#socket.close(code, reason);
  }

  terminate(): void {
    this.#socket.terminate();
  }

  drop(cause: 'silent' | 'not-reading' | 'crowded'): void {
    COUNTERS.drops.inc({ cause });
    this.#socket.terminate();
  }

  /** If `listener` returns a promise, a server that is stopping keeps its database open until that has settled. */
  onClose(listener: () => unknown): void {
    this.#socket.on('close', () => {
      const result = listener();
      if (!(result instanceof Promise)) return;
      const cleanUp: Promise<unknown> = result.catch(logUnlessRefused).finally(() => this.#cleanUps.delete(cleanUp));
      this.#cleanUps.add(cleanUp);
    });
  }

  /** `handle` gets each valid message, and may throw a refusal. If it returns true, the message's token is refunded. */
  onMessage<Message>(schema: z.ZodType<Message>, handle: (message: Message) => Promise<unknown>): void {
    const refuse = (error: unknown) => this.send({ type: 'error', ...refusalOf(error) });
    const refund = (isFree: unknown) => {
      if (isFree === true) this.#fullAt -= tokenMs(LIMITS.messagesPerSocket);
    };
    this.#socket.on('message', (data: Buffer) => {
      if (this.#socket.readyState !== this.#socket.OPEN) return;
      this.#markActive();
      try {
        const value = this.#parse(data);
        if ((value as { type?: unknown } | null)?.type === 'ping') return this.sendText(PONG);
        const parsed = schema.safeParse(value);
        const issue = parsed.error?.issues[0];
        if (!parsed.success) throw new Refused('malformed', `${issue?.path.join('.') || 'message'}: ${issue?.message}`);
        handle(parsed.data).then(refund, refuse);
      } catch (error) {
        refuse(error);
      }
    });
  }

  #ping(): void {
    this.#pingedAt = this.#time.monotonic();
    this.#sincePingMs = 0;
    this.#socket.ping();
  }

  #markActive(): void {
    const wasStale = this.isStale;
    this.#silentMs = 0;
    this.#lastHeardAt = this.#time.wall();
    if (wasStale) this.onActiveAgain?.();
  }

  #parse(data: Buffer): unknown {
    const fullAt = takeToken(this.#fullAt, LIMITS.messagesPerSocket, Math.floor(this.#time.monotonic()));
    if (fullAt === undefined) {
      if (++this.#excessMessages > MAX_EXCESS_MESSAGES) this.close(1008, 'too-fast');
      throw new Refused('too-fast');
    }
    this.#fullAt = fullAt;
    this.#excessMessages = 0;
    if (data.length > LIMITS.messageBytes)
      throw new Refused('too-large', `A message may have at most ${LIMITS.messageBytes} bytes.`);
    try {
      return JSON.parse(data.toString());
    } catch {
      throw new Refused('malformed', 'A message must be JSON.');
    }
  }
}
