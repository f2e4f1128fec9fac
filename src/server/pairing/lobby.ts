// Who is waiting for a game. A seek lasts only as long as its socket, and a client that reconnects sends it again.

import type { LobbyMessage, LobbyNews } from '../../protocol/lobby.ts';
import { POOLS } from '../../protocol/pools.ts';
import type { Patience } from '../../rules/fair-play.ts';
import { gamesInPlay, loadPlayer, personOf } from '../accounts/players.ts';
import { isGuest } from '../accounts/sessions.ts';
import type { Database, Player } from '../database/tables.ts';
import { createGame } from '../games/store.ts';
import { Refused } from '../http/refused.ts';
import type { Client } from '../http/sockets.ts';
import { findPairs, pairableFrom, type Seek } from './pairs.ts';
import { drawSides } from './sides.ts';

export const PAIRING_MS = 500;
const LISTED = 20;

interface OpenSeek extends Seek {
  readonly player: Player;
  readonly client: Client<LobbyNews>;
}

export class Lobby {
  readonly #db: Database;
  readonly #patience: Patience;
  readonly #clients = new Set<Client<LobbyNews>>();
  /** By player, so that nobody waits twice. */
  readonly #seeks = new Map<string, OpenSeek>();
  #lastList = '';
  #tail: Promise<unknown> = Promise.resolve();

  constructor(db: Database, patience: Patience) {
    this.#db = db;
    this.#patience = patience;
  }

  join(client: Client<LobbyNews>): void {
    this.#clients.add(client);
    client.sendText(this.#list());
    client.onClose(() => {
      this.#clients.delete(client);
      this.#cancel(client);
    });
  }

  receive(client: Client<LobbyNews>, message: LobbyMessage): Promise<void> {
    return this.inTurn(async () => {
      // A seek that is refused must not leave the one before it standing unseen.
      this.#cancel(client);
      if (message.type === 'cancel') return;
      if (!client.session) throw new Refused('signed-out');
      const player = await loadPlayer(this.#db, client.session.playerId);
      if (message.rated && isGuest(player)) throw new Refused('account-needed');
      await this.#needFree(player.id);
      if (!this.#clients.has(client)) return;

      this.#seeks.get(player.id)?.client.send({ type: 'replaced' });
      const now = Date.now();
      const since = pairableFrom(player, now);
      if (since > now) client.send({ type: 'delayed', ms: since - now });
      this.#seeks.set(player.id, { ...message, player, client, since });
      await this.#pair();
    });
  }

  /** Pairs those whose accepted gap has widened enough, and tells everyone if the list has changed. */
  async refresh(): Promise<void> {
    await this.inTurn(() => this.#pair());
    const list = this.#list();
    if (list !== this.#lastList) for (const client of this.#clients) client.sendText(list);
    this.#lastList = list;
  }

  /** Making a game is done one at a time, so that no seek can slip a player into a second one meanwhile. */
  inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#tail.then(task);
    this.#tail = result.catch(() => {});
    return result;
  }

  /** Runs `makeGame` for players who are in no other game, and ends their seeks. */
  seat<Result>(playerIds: readonly string[], makeGame: () => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      for (const id of playerIds) await this.#needFree(id);
      const result = await makeGame();
      for (const id of playerIds) {
        this.#seeks.get(id)?.client.send({ type: 'replaced' });
        this.#seeks.delete(id);
      }
      return result;
    });
  }

  async #needFree(playerId: string): Promise<void> {
    if ((await gamesInPlay(this.#db, playerId)).length > 0) throw new Refused('already-playing');
  }

  /** Ends the seeks of a new game's players, and calls them to it. */
  announce(gameId: string, playerIds: readonly string[]): void {
    for (const id of playerIds) this.#seeks.delete(id);
    for (const client of this.#clients) {
      if (client.session && playerIds.includes(client.session.playerId)) client.send({ type: 'paired', gameId });
    }
  }

  #cancel(client: Client<LobbyNews>): void {
    const id = client.session?.playerId ?? '';
    if (this.#seeks.get(id)?.client === client) this.#seeks.delete(id);
  }

  #list(): string {
    const open = [...this.#seeks.values()].filter(({ since }) => since <= Date.now()).slice(0, LISTED);
    const waiting = open.map(({ player, pool, rated }) => ({ player: personOf(player), pool, rated }));
    return JSON.stringify({ type: 'lobby', waiting } satisfies LobbyNews);
  }

  async #pair(): Promise<void> {
    for (const [a, b] of findPairs(this.#seeks.values(), Date.now())) {
      const { x, o } = drawSides(a.player, b.player, a.rated, Math.random);
      const terms = { ids: { x: x.id, o: o.id }, rated: a.rated, control: POOLS[a.pool], origin: 'pairing' } as const;
      this.announce(await createGame(this.#db, terms, this.#patience), [x.id, o.id]);
    }
  }
}
