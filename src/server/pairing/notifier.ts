// Calls the lobby's clients to the games that are made for them, on whichever process, once each.

import type { LobbyEvent } from '../../protocol/lobby.ts';
import type { Store } from '../platform/database/store.ts';
import type { Client } from '../platform/http/client.ts';

/** A game is stored within this long of the time that it bears. */
const COMMIT_MS = 6000;

interface Listener {
  readonly since: number;
  readonly calledTo: Set<string>;
}

export class Callers {
  readonly #store: Store;
  readonly #onCall: (playerId: string) => void;
  readonly #byPlayer = new Map<string, Map<Client<LobbyEvent>, Listener>>();
  #caughtUpAt: number;

  constructor(store: Store, onCall: (playerId: string) => void) {
    this.#store = store;
    this.#onCall = onCall;
    this.#caughtUpAt = store.now();
    store.bus.on('started', ({ gameId, playerIds }) => this.call(gameId, playerIds));
  }

  add(client: Client<LobbyEvent>): void {
    if (!client.session) return;
    const { playerId } = client.session;
    const own = this.#byPlayer.get(playerId) ?? new Map();
    this.#byPlayer.set(playerId, own.set(client, { since: this.#store.now(), calledTo: new Set() }));
    client.onClose(() => own.delete(client) && own.size === 0 && this.#byPlayer.delete(playerId));
  }

  /** With `createdAt`, only those who were listening by then. */
  call(gameId: string, playerIds: readonly string[], createdAt = Infinity): void {
    for (const playerId of playerIds) {
      for (const [client, { since, calledTo }] of this.#byPlayer.get(playerId) ?? []) {
        if (since > createdAt || calledTo.has(gameId)) continue;
        calledTo.add(gameId);
        this.#onCall(playerId);
        client.send({ type: 'paired', gameId });
      }
    }
  }

  /** For a shared database: finds the new games whose notices were lost. */
  async catchUp(): Promise<void> {
    const now = this.#store.now();
    if (this.#byPlayer.size > 0) {
      const games = await this.#store.db
        .selectFrom('games')
        .select(['id', 'x_id', 'o_id', 'created_at'])
        .where('ended_at', 'is', null)
        .where('created_at', '>', this.#caughtUpAt - COMMIT_MS)
        .execute();
      for (const { id, x_id, o_id, created_at } of games) this.call(id, [x_id, o_id], created_at);
    }
    this.#caughtUpAt = now;
  }
}
