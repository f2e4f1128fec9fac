// Tells the lobby's clients of the games that are made for them, on whichever process, once each.

import type { LobbyEvent } from '../../protocol/lobby.ts';
import type { Store } from '../platform/database/store.ts';
import type { Client } from '../platform/http/client.ts';

/** A game is committed within this long of its `created_at`. */
const COMMIT_MS = 6000;

interface Subscription {
  readonly since: number;
  readonly notifiedOf: Set<string>;
}

export class PairingNotifier {
  readonly #store: Store;
  readonly #onPaired: (playerId: string) => void;
  readonly #byPlayer = new Map<string, Map<Client<LobbyEvent>, Subscription>>();
  #caughtUpAt: number;

  constructor(store: Store, onPaired: (playerId: string) => void) {
    this.#store = store;
    this.#onPaired = onPaired;
    this.#caughtUpAt = store.now();
    store.bus.on('started', ({ gameId, playerIds }) => this.notify(gameId, playerIds));
  }

  subscribe(client: Client<LobbyEvent>): void {
    if (!client.session) return;
    const { playerId } = client.session;
    const own = this.#byPlayer.get(playerId) ?? new Map();
    this.#byPlayer.set(playerId, own.set(client, { since: this.#store.now(), notifiedOf: new Set() }));
    client.onClose(() => own.delete(client) && own.size === 0 && this.#byPlayer.delete(playerId));
  }

  /** With `createdAt`, only the clients that had subscribed by then. */
  notify(gameId: string, playerIds: readonly string[], createdAt = Infinity): void {
    for (const playerId of playerIds) {
      for (const [client, { since, notifiedOf }] of this.#byPlayer.get(playerId) ?? []) {
        if (since > createdAt || notifiedOf.has(gameId)) continue;
        notifiedOf.add(gameId);
        this.#onPaired(playerId);
        client.send({ type: 'paired', gameId });
      }
    }
  }

  /** For a shared database: finds the new games whose messages on the bus were lost. */
  async catchUp(): Promise<void> {
    const now = this.#store.now();
    if (this.#byPlayer.size > 0) {
      const games = await this.#store.db
        .selectFrom('games')
        .select(['id', 'x_id', 'o_id', 'created_at'])
        .where('ended_at', 'is', null)
        .where('days', 'is', null)
        .where('created_at', '>', this.#caughtUpAt - COMMIT_MS)
        .execute();
      for (const { id, x_id, o_id, created_at } of games) this.notify(id, [x_id, o_id], created_at);
    }
    this.#caughtUpAt = now;
  }
}
