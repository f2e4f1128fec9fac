// All open sockets: who may have one, their heartbeat, and closing them.

import type { ServerResponse } from 'node:http';
import type { WebSocket } from '@fastify/websocket';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { MachineTime } from '../jobs/time.ts';
import { LIMITS } from '../limits/limits.ts';
import { Refused } from '../reporting/refused.ts';
import { Client, HEARTBEAT_MS, type Session } from './client.ts';
import { type SocketOwner, SocketQuotas } from './socket-quotas.ts';
import { keepOpen } from './upgrades.ts';

/** Clients are spread over the slots of a timing wheel, so that their pings never come all at once. */
const SLOTS = 10;
export const SLOT_MS = HEARTBEAT_MS / SLOTS;

const RESTARTING = [1012, 'restarting'] as const;
/** How long a client has to answer a close. */
const CLOSE_TIMEOUT_MS = 500;

interface Admission extends SocketOwner {
  readonly response: ServerResponse;
}

export class Sockets {
  readonly #max: number;
  readonly #time: MachineTime;
  readonly #quotas: SocketQuotas<Client<unknown>>;
  readonly #slots = Array.from({ length: SLOTS }, () => new Set<Client<unknown>>());
  readonly #admitted = new WeakMap<FastifyRequest, Admission>();
  readonly #cleanUps = new Set<Promise<unknown>>();
  #opened = 0;
  #ticks = 0;
  #isClosed = false;

  constructor(max: number, limitAddresses: boolean, time: MachineTime) {
    this.#max = max;
    this.#time = time;
    this.#quotas = new SocketQuotas(max, limitAddresses ? LIMITS.socketsPerAddress : Infinity);
  }

  get count(): number {
    return this.#quotas.count;
  }

  /** Whether players hold all but the few sockets that are kept for those who reconnect. */
  get isCrowded(): boolean {
    return this.#quotas.playerCount >= this.#max * LIMITS.playersShare;
  }

  all = (): Client<unknown>[] => this.#slots.flatMap((clients) => [...clients]);

  ofPlayer = (playerId: string): Client<unknown>[] => this.#quotas.socketsOf(playerId);

  /** Call before the upgrade, while a refusal can still be an HTTP response. */
  admit({ request, raw: response }: FastifyReply, session: Session | undefined, isPlaying = false): void {
    if (!request.ws) throw new Refused('malformed', 'This address is a WebSocket.');
    const admission = {
      address: request.ip,
      session: session && { playerId: session.playerId, tokenHash: session.tokenHash },
      isPlaying,
      response,
    };
    if (!this.#quotas.evictionsFor(admission)) throw new Refused('too-many-connections');
    this.#admitted.set(request, admission);
  }

  /** Undefined if other sockets filled the quota during the upgrade, or the server began to stop. */
  open<Event>(socket: WebSocket, request: FastifyRequest): Client<Event> | undefined {
    const admission = this.#admitted.get(request);
    this.#admitted.delete(request);
    const evicted = admission && this.#quotas.evictionsFor(admission);
    if (this.#isClosed || !admission || !evicted) {
      if (this.#isClosed) socket.close(...RESTARTING);
      else socket.close(1013, 'too-many-connections');
      // A silent client would hold up the closing handshake for half a minute.
      setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS);
      return undefined;
    }
    for (const other of evicted) {
      this.#quotas.delete(other);
      other.drop('crowded');
    }
    const connection = request.raw.socket;
    admission.response.detachSocket(connection);
    keepOpen(connection);
    const client = new Client<Event>(socket, admission.session, this.#time, this.#cleanUps);
    this.#register(client, admission);
    return client;
  }

  /** Call every `SLOT_MS`. */
  heartbeat(): void {
    for (const client of this.#slots[this.#ticks++ % SLOTS] ?? []) client.heartbeat();
  }

  /** This may bring a client to another process. */
  askAllToReconnect(): void {
    for (const client of this.all()) client.close(...RESTARTING);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.askAllToReconnect();
    await this.#waitForCloses();
    for (const client of this.all()) client.terminate();
    await this.#waitForCloses();
    await Promise.all(this.#cleanUps);
  }

  async #waitForCloses(): Promise<void> {
    for (let waited = 0; this.count > 0 && waited < CLOSE_TIMEOUT_MS; waited += 10) await this.#time.sleep(10);
  }

  #register(client: Client<unknown>, owner: SocketOwner): void {
    const slot = this.#slots[this.#opened++ % SLOTS]?.add(client);
    this.#quotas.add(client, owner);
    client.onClose(() => {
      this.#quotas.delete(client);
      slot?.delete(client);
    });
  }
}
