// All open sockets: who may have one, their heartbeat, and closing those whose session has ended.

import type { ServerResponse } from 'node:http';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { WebSocket } from '@fastify/websocket';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { SESSION_ENDED } from '../../../protocol/refusals.ts';
import { findSessions, type Session } from '../../players/sessions.ts';
import type { Store } from '../database/store.ts';
import { LIMITS } from '../limits/limits.ts';
import { logFault } from '../reporting/log.ts';
import { Refused } from '../reporting/refused.ts';
import { BEAT_MS, Client } from './client.ts';
import { type Applicant, Places } from './socket-quotas.ts';
import { keepOpen } from './upgrades.ts';

/** Clients take their beats by turns, so that their pings never come all at once. */
const TURNS = 10;
export const TURN_MS = BEAT_MS / TURNS;
export const AUDIT_MS = 10_000;
const AUDITED_AT_ONCE = 100;

const RESTARTING = [1012, 'restarting'] as const;
/** How long a client has to answer a close. */
const GOODBYE_MS = 500;

interface Admission extends Applicant {
  readonly response: ServerResponse;
}

export class Sockets {
  readonly #store: Store;
  readonly #most: number;
  readonly #places: Places<Client<unknown>>;
  readonly #turns = Array.from({ length: TURNS }, () => new Set<Client<unknown>>());
  readonly #admitted = new WeakMap<FastifyRequest, Admission>();
  #opened = 0;
  #beats = 0;
  #isClosed = false;

  constructor(store: Store, most: number, limitAddresses: boolean) {
    this.#store = store;
    this.#most = most;
    this.#places = new Places(most, limitAddresses ? LIMITS.socketsPerAddress : Infinity);
    store.bus.on('sessions', ({ playerId }) => void this.#audit(this.#places.of(playerId)).catch(logFault));
  }

  get count(): number {
    return this.#places.count;
  }

  /** Whether players have all but the few places that those who reconnect need. */
  get isCrowded(): boolean {
    return this.#places.playerCount >= this.#most * LIMITS.playersShare;
  }

  /** Before the upgrade, while a refusal can still be an HTTP response. */
  admit({ request, raw: response }: FastifyReply, session: Session | undefined, isPlaying = false): void {
    if (!request.ws) throw new Refused('malformed', 'This address is a WebSocket.');
    const admission = {
      address: request.ip,
      session: session && { playerId: session.playerId, tokenHash: session.tokenHash },
      isPlaying,
      response,
    };
    if (!this.#places.makeRoom(admission)) throw new Refused('too-many-connections');
    this.#admitted.set(request, admission);
  }

  /** Undefined if other sockets took the last places during the upgrade, or the server began to stop. */
  open<News>(socket: WebSocket, request: FastifyRequest): Client<News> | undefined {
    const admission = this.#admitted.get(request);
    this.#admitted.delete(request);
    const leaving = admission && this.#places.makeRoom(admission);
    if (this.#isClosed || !admission || !leaving) {
      if (this.#isClosed) socket.close(...RESTARTING);
      else socket.close(1013, 'too-many-connections');
      // A silent client would hold up a polite close for half a minute.
      setTimeout(() => socket.terminate(), GOODBYE_MS);
      return undefined;
    }
    for (const onlooker of leaving) {
      this.#places.delete(onlooker);
      onlooker.drop('crowded');
    }
    const wire = request.raw.socket;
    admission.response.detachSocket(wire);
    keepOpen(wire);
    const client = new Client<News>(socket, wire, admission.session);
    this.#enrol(client, admission);
    return client;
  }

  beat(): void {
    for (const client of this.#turns[this.#beats++ % TURNS] ?? []) client.beat();
  }

  /** For a shared database: finds the ended sessions whose notices were lost. */
  auditAll(): Promise<void> {
    return this.#audit(this.#all());
  }

  /** Asks every client to connect again, which may bring it to another process. */
  sendAway(): void {
    for (const client of this.#all()) client.close(...RESTARTING);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.sendAway();
    for (let waited = 0; this.count > 0 && waited < GOODBYE_MS; waited += 10) await sleep(10);
    for (const client of this.#all()) client.terminate();
  }

  #all = (): Client<unknown>[] => this.#turns.flatMap((clients) => [...clients]);

  #enrol(client: Client<unknown>, applicant: Applicant): void {
    const turn = this.#turns[this.#opened++ % TURNS]?.add(client);
    this.#places.add(client, applicant);
    client.onClose(() => {
      this.#places.delete(client);
      turn?.delete(client);
    });
  }

  async #audit(clients: Iterable<Client<unknown>>): Promise<void> {
    const left = [...clients].flatMap((client) => (client.session ? { client, hash: client.session.tokenHash } : []));
    while (left.length > 0) {
      const some = left.splice(0, AUDITED_AT_ONCE);
      const live = await findSessions(
        this.#store.db,
        some.map(({ hash }) => hash),
        this.#store.now(),
      );
      for (const { client, hash } of some) if (!live.has(hash)) client.close(SESSION_ENDED, 'signed-out');
      await nextTurn();
    }
  }
}
