// One WebSocket: its limits, its heartbeat, a measure of its lag, and parsing.

import type { Duplex } from 'node:stream';
import type { WebSocket } from '@fastify/websocket';
import type * as z from 'zod';
import type { SocketEvent } from '../../../protocol/game.ts';
import type { Session } from '../../players/sessions.ts';
import { Bucket, LIMITS } from '../limits/limits.ts';
import { COUNTERS } from '../reporting/counters.ts';
import { Refused, refusalOf } from '../reporting/refused.ts';
import { frameOf } from './frame.ts';

/** How often `beat` is called. */
export const BEAT_MS = 500;
/** Pings would cost more than the moves do, so they go only to a quiet connection, and now and then to measure lag. */
const QUIET_MS = 5000;
const MEASURE_MS = 30_000;
/** A connection is dropped when it has been silent for this long, */
const SILENCE_MS = 9000;
/** and when it talks but has left a ping unanswered for this long, since then it is not reading. */
const UNREAD_MS = 10_000;
/** After this many messages in a row over the rate limit, the socket is closed. */
const MOST_EXCESS = 100;

const PONG = frameOf(JSON.stringify({ type: 'pong' } satisfies SocketEvent));

export class Client<News> {
  readonly session: Session | undefined;
  /** The latest round trip. */
  lagMs = 0;
  /** Called when a stale client is heard from again. */
  onRevival: (() => void) | undefined;
  readonly #socket: WebSocket;
  readonly #wire: Duplex;
  readonly #allowance = new Bucket(LIMITS.messagesPerSocket);
  // These two count beats and not the clock, so that a pause of our own drops nobody.
  #silentMs = 0;
  #sincePingMs = 0;
  #pingedAt: number | undefined;
  /** By the date, which unlike the steady clock runs on while the machine sleeps. */
  #heardAt = Date.now();
  #excess = 0;

  /** `wire` is the connection under `socket`. */
  constructor(socket: WebSocket, wire: Duplex, session: Session | undefined) {
    this.session = session;
    this.#socket = socket;
    this.#wire = wire;
    // The plugin's own listener would keep the whole request for as long as the socket lives.
    socket.removeAllListeners('error').on('error', () => socket.close());
    socket.on('pong', () => {
      this.#hear();
      if (this.#pingedAt !== undefined) this.lagMs = Math.round(performance.now() - this.#pingedAt);
      this.#pingedAt = undefined;
    });
    this.#ping();
    // Spreads the later pings of clients that came together.
    this.#sincePingMs = -Math.random() * QUIET_MS;
  }

  /** Silent for longer than the heartbeat allows. That happens only when the server was asleep, or its date jumped. */
  get isStale(): boolean {
    return Date.now() - this.#heardAt > SILENCE_MS + BEAT_MS;
  }

  beat(): void {
    this.#silentMs += BEAT_MS;
    this.#sincePingMs += BEAT_MS;
    if (this.#silentMs > SILENCE_MS) this.drop('silent');
    else if (this.#pingedAt === undefined) {
      // A busy process beats slowly, and must still ask before the client counts as stale.
      const quietMs = Math.max(this.#silentMs, Date.now() - this.#heardAt);
      if (quietMs > QUIET_MS || this.#sincePingMs > MEASURE_MS) this.#ping();
    } else if (this.#sincePingMs > UNREAD_MS) this.drop('not-reading');
  }

  send(news: News | SocketEvent): void {
    this.sendFrame(frameOf(JSON.stringify(news)));
  }

  /** Straight to the wire. Without compression, the library holds nothing back that this could overtake. */
  sendFrame(frame: Buffer): void {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    if (this.#wire.writableLength > LIMITS.unreadBytes) this.drop('not-reading');
    else this.#wire.write(frame);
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

  onClose(listener: () => void): void {
    this.#socket.on('close', listener);
  }

  /** `handle` gets each valid message, and may throw a refusal. If it returns true, the message costs no allowance. */
  onMessage<Message>(schema: z.ZodType<Message>, handle: (message: Message) => Promise<unknown>): void {
    const refuse = (error: unknown) => this.send({ type: 'error', ...refusalOf(error) });
    const settle = (isFree: unknown) => isFree === true && this.#allowance.giveBack();
    this.#socket.on('message', (data: Buffer) => {
      if (this.#socket.readyState !== this.#socket.OPEN) return;
      this.#hear();
      try {
        const value = this.#read(data);
        if ((value as { type?: unknown } | null)?.type === 'ping') return this.sendFrame(PONG);
        const parsed = schema.safeParse(value);
        const issue = parsed.error?.issues[0];
        if (!parsed.success) throw new Refused('malformed', `${issue?.path.join('.') || 'message'}: ${issue?.message}`);
        handle(parsed.data).then(settle, refuse);
      } catch (error) {
        refuse(error);
      }
    });
  }

  #ping(): void {
    this.#pingedAt = performance.now();
    this.#sincePingMs = 0;
    this.#socket.ping();
  }

  #hear(): void {
    const wasStale = this.isStale;
    this.#silentMs = 0;
    this.#heardAt = Date.now();
    if (wasStale) this.onRevival?.();
  }

  #read(data: Buffer): unknown {
    if (!this.#allowance.take()) {
      if (++this.#excess > MOST_EXCESS) this.close(1008, 'too-fast');
      throw new Refused('too-fast');
    }
    this.#excess = 0;
    if (data.length > LIMITS.messageBytes)
      throw new Refused('too-large', `A message may have at most ${LIMITS.messageBytes} bytes.`);
    try {
      return JSON.parse(data.toString());
    } catch {
      throw new Refused('malformed', 'A message must be JSON.');
    }
  }
}
