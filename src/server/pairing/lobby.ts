// This process's part of the lobby. A seek lasts only as long as its socket, and a client that reconnects sends it again.

import type { Timeouts } from '../../online/fair-play.ts';
import type { LobbyEvent, LobbyMessage } from '../../protocol/lobby.ts';
import type { Capacity } from '../games/capacity.ts';
import { randomText } from '../platform/database/ids.ts';
import type { Store } from '../platform/database/store.ts';
import type { Client } from '../platform/http/client.ts';
import { frameOf } from '../platform/http/frame.ts';
import { Batches } from '../platform/jobs/batches.ts';
import { LATE_MS, type Leases } from '../platform/leases/leases.ts';
import { logUnlessRefused, Refused } from '../platform/reporting/refused.ts';
import { gamesInPlay, personOf } from '../players/players.ts';
import { Callers } from './notifier.ts';
import { findPairs } from './pairs.ts';
import { Probe } from './probe.ts';
import { pairSeeks, postSeek, readSeeks, type StoredSeek, withdrawSeek } from './seeks.ts';

export const PAIRING_MS = 500;
const LISTED = 20;

interface OwnSeek {
  readonly client: Client<LobbyEvent>;
  readonly terms: Extract<LobbyMessage, { type: 'seek' }>;
  readonly ticket: string;
  readonly askedAt: number;
  readonly probe: Probe | undefined;
}

interface Wish {
  readonly client: Client<LobbyEvent>;
  readonly terms: Exclude<LobbyMessage, { type: 'here' }>;
}

export class Lobby {
  readonly callers: Callers;
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #capacity: Capacity;
  readonly #timeouts: Timeouts;
  /** Each client, and the list that it was last sent. */
  readonly #clients = new Map<Client<LobbyEvent>, string>();
  /** By player. */
  readonly #own = new Map<string, OwnSeek>();
  readonly #rounds = new Batches((wishes: (Wish | undefined)[]) => this.#round(wishes), { gapMs: 20, most: 200 });
  #waiting: readonly StoredSeek[] = [];

  constructor(store: Store, leases: Leases, capacity: Capacity, timeouts: Timeouts) {
    this.#store = store;
    this.#leases = leases;
    this.#capacity = capacity;
    this.#timeouts = timeouts;
    this.callers = new Callers(store, (playerId) => this.#forget(playerId));
  }

  get waitingCount(): number {
    return this.#waiting.length;
  }

  join(client: Client<LobbyEvent>): void {
    this.#clients.set(client, '');
    this.callers.add(client);
    this.#show([client]);
    client.onClose(() => {
      this.#clients.delete(client);
      if (client.session) this.receive(client, { type: 'cancel' }).catch(logUnlessRefused);
    });
  }

  async receive(client: Client<LobbyEvent>, terms: LobbyMessage): Promise<void> {
    if (terms.type === 'here') {
      const seek = this.#own.get(client.session?.playerId ?? '');
      if (seek?.client === client) seek.probe?.answer(this.#store.now());
      return;
    }
    const failure = await this.#rounds.add({ client, terms });
    if (failure) throw failure;
  }

  /** Pairs those whose accepted gap has widened enough, and tells everyone if the list has changed. */
  async refresh(): Promise<void> {
    for (const { client, probe } of this.#own.values()) {
      const type = probe?.due(this.#store.now());
      if (type === 'lapsed') this.receive(client, { type: 'cancel' }).catch(logUnlessRefused);
      if (type) client.send({ type });
    }
    await this.#rounds.add(undefined);
    this.#show(this.#clients.keys());
  }

  /** Heeds each client's last wish, all players at once so that they share commits, and then pairs. */
  async #round(wishes: readonly (Wish | undefined)[]): Promise<unknown[]> {
    const latest = new Map(wishes.flatMap((wish) => (wish ? [[wish.client, wish] as const] : [])));
    const failures = new Map<Wish | undefined, unknown>();
    const byPlayer = new Map<string | undefined, Promise<unknown>>();
    for (const wish of latest.values()) {
      const playerId = wish.client.session?.playerId;
      const heeded = Promise.resolve(byPlayer.get(playerId)).then(() => this.#heed(wish));
      byPlayer.set(
        playerId,
        heeded.catch((error) => failures.set(wish, error)),
      );
    }
    await Promise.all(byPlayer.values());
    // The seeks stand even if this fails.
    if (this.#leases.own) await this.#pair().catch(logUnlessRefused);
    return wishes.map((wish) => failures.get(wish));
  }

  async #heed({ client, terms }: Wish): Promise<void> {
    // A seek that is refused must not leave the one before it standing unseen.
    await this.#cancel(client);
    if (terms.type === 'cancel' || !this.#clients.has(client)) return;
    if (!client.session) throw new Refused('signed-out');
    const { playerId } = client.session;
    if (!this.#leases.own) await this.#leases.nextReading();
    this.#capacity.needRoom();
    const askedAt = this.#store.now();
    const seek = { client, terms, ticket: randomText(), askedAt, probe: terms.probed ? new Probe(askedAt) : undefined };
    const since = await this.#post(playerId, seek);
    this.#own.get(playerId)?.client.send({ type: 'replaced' });
    this.#own.set(playerId, seek);
    if (since > seek.askedAt) client.send({ type: 'delayed', ms: since - seek.askedAt });
  }

  #post(playerId: string, { terms, ticket, askedAt }: OwnSeek): Promise<number> {
    const lease = this.#leases.own;
    if (!lease) throw new Refused('unavailable');
    // An id has no other characters, and PostgreSQL would refuse some.
    const opponent = terms.opponent && /^\w+$/.test(terms.opponent) ? terms.opponent : null;
    const seek = { player_id: playerId, ticket, lease, pool: terms.pool, rated: Number(terms.rated), opponent };
    return postSeek(this.#store, seek, askedAt);
  }

  #forget(playerId: string): void {
    this.#own.delete(playerId);
    this.#waiting = this.#waiting.filter(({ player }) => player.id !== playerId);
  }

  async #cancel(client: Client<LobbyEvent>): Promise<void> {
    const playerId = client.session?.playerId ?? '';
    const seek = this.#own.get(playerId);
    if (seek?.client !== client) return;
    this.#forget(playerId);
    await withdrawSeek(this.#store, playerId, seek.ticket);
  }

  #show(clients: Iterable<Client<LobbyEvent>>): void {
    const now = this.#store.now();
    const open = this.#waiting.filter(({ since }) => since <= now).slice(0, LISTED);
    const waiting = open.map(({ player, pool, rated }) => ({ player: personOf(player, now), pool, rated }));
    const list = JSON.stringify({ type: 'lobby', waiting } satisfies LobbyEvent);
    const frame = frameOf(list);
    for (const client of clients) {
      if (this.#clients.get(client) === list) continue;
      this.#clients.set(client, list);
      client.sendFrame(frame);
    }
  }

  async #pair(): Promise<void> {
    const stored = await readSeeks(this.#store);
    await this.#reconcile(stored);
    const now = this.#store.now();
    const { leases, readAt } = this.#leases.roster;
    this.#waiting = stored.filter(({ lease, player, ticket }) => {
      if (lease === this.#leases.own) return this.#own.get(player.id)?.ticket === ticket;
      const other = leases.get(lease);
      return other?.ended_at === null && readAt - other.alive_at < LATE_MS;
    });
    const pairings = findPairs(this.#waiting, now).map(([a, b]) =>
      this.#capacity.admit(() => pairSeeks(this.#store, a, b, this.#timeouts)).catch(logUnlessRefused),
    );
    await Promise.all(pairings);
  }

  /** Makes the stored seeks and this process's clients agree, whatever was lost or happened elsewhere. */
  async #reconcile(stored: readonly StoredSeek[]): Promise<void> {
    const byPlayer = new Map(stored.map((seek) => [seek.player.id, seek]));
    for (const { player, ticket, lease } of stored) {
      if (lease === this.#leases.own && this.#own.get(player.id)?.ticket !== ticket)
        await withdrawSeek(this.#store, player.id, ticket);
    }
    for (const [playerId, seek] of this.#own) {
      const found = byPlayer.get(playerId);
      if (found && found.ticket !== seek.ticket) {
        this.#own.delete(playerId);
        seek.client.send({ type: 'replaced' });
      } else if (found?.lease !== this.#leases.own) {
        const [gameId] = await gamesInPlay(this.#store.db, playerId);
        if (gameId) {
          this.#forget(playerId);
          this.callers.call(gameId, [playerId]);
        } else await this.#post(playerId, seek);
      }
    }
  }
}
