// What every WebSocket shares: limits, heartbeats, a measure of its lag, and parsing.

import type { WebSocket } from '@fastify/websocket';
import type { FastifyRequest } from 'fastify';
import type * as z from 'zod';
import type { SocketNews } from '../../protocol/game.ts';
import { SESSION_ENDED } from '../../protocol/refusals.ts';
import type { Session } from '../accounts/sessions.ts';
import { Allowance, LIMITS } from './limits.ts';
import { Refused, refusalOf } from './refused.ts';

/** A connection is pinged this often, and dropped when silent for longer than `SILENCE_MS`: within 7.5 s. */
const PING_MS = 2500;
const SILENCE_MS = 7000;
/** After this many messages in a row over the rate limit, the socket is closed. */
const MOST_EXCESS = 100;

export class Client<News> {
  readonly session: Session | undefined;
  readonly address: string;
  /** The latest round trip. */
  lagMs = 0;
  /** Called when a stale client is heard from again. */
  onRevival = (): void => {};
  readonly #socket: WebSocket;
  readonly #allowance = new Allowance(LIMITS.messagesPerSocket);
  readonly #heartbeat: NodeJS.Timeout;
  #silentMs = 0;
  #heardAt = Date.now();
  #excess = 0;

  constructor(socket: WebSocket, session: Session | undefined, address: string) {
    this.session = session;
    this.address = address;
    this.#socket = socket;
    let pingedAt: number | undefined;
    const ping = () => {
      pingedAt ??= performance.now();
      socket.ping();
    };
    socket.on('pong', () => {
      this.#hear();
      if (pingedAt !== undefined) this.lagMs = Math.round(performance.now() - pingedAt);
      pingedAt = undefined;
    });
    // Counted in beats and not by the clock, so that a pause of our own drops nobody.
    this.#heartbeat = setInterval(() => {
      this.#silentMs += PING_MS;
      if (this.#silentMs > SILENCE_MS) socket.terminate();
      else ping();
    }, PING_MS);
    socket.on('close', () => clearInterval(this.#heartbeat));
    ping();
  }

  /** Silent for longer than the heartbeat allows. That happens only when the server itself was asleep. */
  get isStale(): boolean {
    return Date.now() - this.#heardAt > SILENCE_MS + PING_MS;
  }

  #hear(): void {
    const wasStale = this.isStale;
    this.#silentMs = 0;
    this.#heardAt = Date.now();
    if (wasStale) this.onRevival();
  }

  send(news: News | SocketNews): void {
    this.sendText(JSON.stringify(news));
  }

  sendText(text: string): void {
    if (this.#socket.bufferedAmount > LIMITS.unreadBytes) this.#socket.terminate();
    else this.#socket.send(text);
  }

  close(code: number, reason: string): void {
    this.#socket.close(code, reason);
  }

  onClose(listener: () => void): void {
    this.#socket.on('close', listener);
  }

  /** `handle` gets each valid message, and may throw a refusal. If it returns `free`, the message costs no allowance. */
  onMessage<Message>(schema: z.ZodType<Message>, handle: (message: Message) => Promise<'free' | undefined>): void {
    this.#socket.on('message', async (data: Buffer) => {
      if (this.#socket.readyState !== this.#socket.OPEN) return;
      this.#hear();
      try {
        const value = this.#read(data);
        if ((value as { type?: unknown } | null)?.type === 'ping') return this.send({ type: 'pong' });
        const parsed = schema.safeParse(value);
        const [issue] = parsed.error?.issues ?? [];
        if (!parsed.success) throw new Refused('malformed', `${issue?.path.join('.') || 'message'}: ${issue?.message}`);
        if ((await handle(parsed.data)) === 'free') this.#allowance.giveBack();
      } catch (error) {
        this.send({ type: 'error', ...refusalOf(error) });
      }
    });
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

/** All open sockets, to count them and to close those of a session that has ended. */
export class Sockets {
  readonly #limitAddresses: boolean;
  readonly #byOwner = new Map<string, Set<Client<unknown>>>();
  readonly #admitted = new WeakMap<FastifyRequest, Session | undefined>();

  constructor(limitAddresses: boolean) {
    this.#limitAddresses = limitAddresses;
  }

  #isOverLimit(address: string, session: Session | undefined): boolean {
    const count = (owner: string) => this.#byOwner.get(owner)?.size ?? 0;
    return (
      count('all') >= LIMITS.sockets ||
      (this.#limitAddresses && count(`address ${address}`) >= LIMITS.socketsPerAddress) ||
      (session !== undefined && count(`player ${session.playerId}`) >= LIMITS.socketsPerPlayer)
    );
  }

  /** Before the upgrade, while a refusal can still be an HTTP response. */
  admit(request: FastifyRequest, session: Session | undefined): void {
    if (!request.ws) throw new Refused('malformed', 'This address is a WebSocket.');
    if (this.#isOverLimit(request.ip, session)) throw new Refused('too-many-connections');
    this.#admitted.set(request, session);
  }

  /** Undefined if other sockets took the last places during the upgrade. */
  open<News>(socket: WebSocket, request: FastifyRequest): Client<News> | undefined {
    const session = this.#admitted.get(request);
    if (this.#isOverLimit(request.ip, session)) {
      socket.close(1013, 'too-many-connections');
      return undefined;
    }
    const client = new Client<News>(socket, session, request.ip);
    for (const owner of ['all', `address ${client.address}`, ...(session ? [`player ${session.playerId}`] : [])]) {
      const clients = this.#byOwner.get(owner) ?? new Set();
      this.#byOwner.set(owner, clients.add(client));
      client.onClose(() => clients.delete(client) && clients.size === 0 && this.#byOwner.delete(owner));
    }
    return client;
  }

  closeFor(playerId: string, which: (session: Session) => boolean = () => true): void {
    for (const client of this.#byOwner.get(`player ${playerId}`) ?? []) {
      if (client.session && which(client.session)) client.close(SESSION_ENDED, 'signed-out');
    }
  }
}
