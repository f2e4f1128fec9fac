// This process's part of the lobby. A seek lasts only as long as its socket, and a client that reconnects sends it again.

import type { LobbyEvent, LobbyMessage } from '../../protocol/lobby.ts';
import { isDefaultRules, rulesetOf } from '../../rules/ruleset.ts';
import { gamesInPlay } from '../games/by-player.ts';
import type { Capacity } from '../games/capacity.ts';
import type { GameStarter } from '../games/starter.ts';
import { randomText } from '../platform/database/ids.ts';
import type { Store } from '../platform/database/store.ts';
import type { Client } from '../platform/http/client.ts';
import { Batcher } from '../platform/jobs/batcher.ts';
import { LATE_MS, type Leases } from '../platform/leases/leases.ts';
import { logUnlessRefused, Refused } from '../platform/reporting/refused.ts';
import { categoryOf } from '../players/categories.ts';
import { personOf } from '../players/players.ts';
import { PairingNotifier } from './notifier.ts';
import { findPairs } from './pairs.ts';
import { Probe } from './probe.ts';
import { pairSeeks, postSeek, readSeeks, type StoredSeek, withdrawSeek } from './seeks.ts';

export const PAIRING_MS = 500;
const MAX_LISTED = 20;
const BATCHING = { maxGapMs: 20, maxItems: 200 };

/** The seek of one of this process's clients. */
interface LocalSeek {
  readonly client: Client<LobbyEvent>;
  readonly message: Extract<LobbyMessage, { type: 'seek' }>;
  readonly ticket: string;
  readonly askedAt: number;
  readonly probe: Probe | undefined;
}

interface LobbyRequest {
  readonly client: Client<LobbyEvent>;
  readonly message: Exclude<LobbyMessage, { type: 'here' }>;
}

export class Lobby {
  readonly notifier: PairingNotifier;
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #capacity: Capacity;
  readonly #starter: GameStarter;
  /** Each client, and the list that it was last sent. */
  readonly #clients = new Map<Client<LobbyEvent>, string>();
  /** By player. */
  readonly #localSeeks = new Map<string, LocalSeek>();
  /** An undefined item asks only for a round of pairing. Each result is that item's error, if it had one. */
  readonly #rounds: Batcher<LobbyRequest | undefined, unknown>;
  #waiting: readonly StoredSeek[] = [];

  constructor(store: Store, leases: Leases, capacity: Capacity, starter: GameStarter) {
    this.#store = store;
    this.#leases = leases;
    this.#capacity = capacity;
    this.#starter = starter;
    this.#rounds = new Batcher((requests) => this.#runRound(requests), BATCHING, store.machineTime);
    this.notifier = new PairingNotifier(store, (playerId) => this.#forget(playerId));
  }

  get waitingCount(): number {
    return this.#waiting.length;
  }

  join(client: Client<LobbyEvent>): void {
    this.#clients.set(client, '');
    this.notifier.subscribe(client);
    this.#sendList([client]);
    client.onClose(() => {
      this.#clients.delete(client);
      return client.session && this.receive(client, { type: 'cancel' });
    });
  }

  async receive(client: Client<LobbyEvent>, message: LobbyMessage): Promise<void> {
    if (message.type === 'here') {
      const seek = this.#localSeeks.get(client.session?.playerId ?? '');
      if (seek?.client === client) seek.probe?.answer(this.#store.now());
      return;
    }
    const failure = await this.#rounds.add({ client, message });
    if (failure) throw failure;
  }

  /** Call every `PAIRING_MS`. It pairs those whose accepted gap has widened enough, and sends the list if it changed. */
  async refresh(): Promise<void> {
    for (const { client, probe } of this.#localSeeks.values()) {
      const type = probe?.due(this.#store.now());
      if (type === 'lapsed') this.receive(client, { type: 'cancel' }).catch(logUnlessRefused);
      if (type) client.send({ type });
    }
    await this.#rounds.add(undefined);
    this.#sendList(this.#clients.keys());
  }

  /** Handles each client's last request, all players at once so that they share commits, and then pairs. */
  async #runRound(requests: readonly (LobbyRequest | undefined)[]): Promise<unknown[]> {
    const latest = new Map(requests.flatMap((request) => (request ? [[request.client, request] as const] : [])));
    const failures = new Map<LobbyRequest | undefined, unknown>();
    const byPlayer = new Map<string | undefined, Promise<unknown>>();
    for (const request of latest.values()) {
      const playerId = request.client.session?.playerId;
      const handled = Promise.resolve(byPlayer.get(playerId)).then(() => this.#handle(request));
      byPlayer.set(
        playerId,
        handled.catch((error) => failures.set(request, error)),
      );
    }
    await Promise.all(byPlayer.values());
    // The seeks stand even if this fails.
    if (this.#leases.own) await this.#pair().catch(logUnlessRefused);
    return requests.map((request) => failures.get(request));
  }

  async #handle({ client, message }: LobbyRequest): Promise<void> {
    // A seek that is refused must not leave the one before it standing unseen.
    await this.#cancel(client);
    if (message.type === 'cancel' || !this.#clients.has(client)) return;
    if (!client.session) throw new Refused('signed-out');
    const { playerId } = client.session;
    if (!this.#leases.own) await this.#leases.nextRenewal();
    this.#capacity.assertNotFull();
    const askedAt = this.#store.now();
    const probe = message.probed ? new Probe(askedAt) : undefined;
    const seek = { client, message, ticket: randomText(), askedAt, probe };
    const since = await this.#post(playerId, seek);
    this.#localSeeks.get(playerId)?.client.send({ type: 'replaced' });
    this.#localSeeks.set(playerId, seek);
    if (since > askedAt) client.send({ type: 'delayed', ms: since - askedAt });
  }

  #post(playerId: string, { message, ticket, askedAt }: LocalSeek): Promise<number> {
    const lease = this.#leases.own;
    if (!lease) throw new Refused('unavailable');
    // An id has no other characters, and PostgreSQL would refuse some.
    const opponent = message.opponent && /^\w+$/.test(message.opponent) ? message.opponent : null;
    const seek = { player_id: playerId, ticket, lease, pool: message.pool, rated: Number(message.rated), opponent };
    return postSeek(this.#store, { ...seek, ...rulesetOf(message) }, askedAt);
  }

  #forget(playerId: string): void {
    this.#localSeeks.delete(playerId);
    this.#waiting = this.#waiting.filter(({ player }) => player.id !== playerId);
  }

  async #cancel(client: Client<LobbyEvent>): Promise<void> {
    const playerId = client.session?.playerId ?? '';
    const seek = this.#localSeeks.get(playerId);
    if (seek?.client !== client) return;
    this.#forget(playerId);
    await withdrawSeek(this.#store, playerId, seek.ticket);
  }

  #sendList(clients: Iterable<Client<LobbyEvent>>): void {
    const now = this.#store.now();
    const open = this.#waiting.filter(({ since, confinedTo }) => since <= now && !confinedTo).slice(0, MAX_LISTED);
    const waiting = open.map((seek) => ({
      player: personOf(seek.row, now, categoryOf(seek)),
      pool: seek.pool,
      rated: seek.rated,
      ...(!isDefaultRules(seek) && rulesetOf(seek)),
    }));
    const list = JSON.stringify({ type: 'lobby', waiting } satisfies LobbyEvent);
    for (const client of clients) {
      if (this.#clients.get(client) === list) continue;
      this.#clients.set(client, list);
      client.sendText(list);
    }
  }

  async #pair(): Promise<void> {
    const stored = await readSeeks(this.#store);
    await this.#reconcile(stored);
    const { leases, readAt } = this.#leases.view;
    this.#waiting = stored.filter(({ lease, player, ticket }) => {
      if (lease === this.#leases.own) return this.#localSeeks.get(player.id)?.ticket === ticket;
      const other = leases.get(lease);
      return other?.ended_at === null && readAt - other.alive_at < LATE_MS;
    });
    const pairs = findPairs(this.#waiting, this.#store.now());
    await Promise.all(pairs.map(([a, b]) => pairSeeks(this.#starter, a, b).catch(logUnlessRefused)));
  }

  /** Makes the stored seeks and this process's clients agree, whatever was lost or happened elsewhere. */
  async #reconcile(stored: readonly StoredSeek[]): Promise<void> {
    const byPlayer = new Map(stored.map((seek) => [seek.player.id, seek]));
    for (const { player, ticket, lease } of stored) {
      if (lease === this.#leases.own && this.#localSeeks.get(player.id)?.ticket !== ticket)
        await withdrawSeek(this.#store, player.id, ticket);
    }
    for (const [playerId, seek] of this.#localSeeks) {
      const found = byPlayer.get(playerId);
      if (found && found.ticket !== seek.ticket) {
        this.#localSeeks.delete(playerId);
        seek.client.send({ type: 'replaced' });
      } else if (found?.lease !== this.#leases.own) {
        const [gameId] = await gamesInPlay(this.#store.db, playerId);
        if (gameId) {
          this.#forget(playerId);
          this.notifier.notify(gameId, [playerId]);
        } else await this.#post(playerId, seek);
      }
    }
  }
}
