// This process's sockets of bots. Each is told of its challenges and games, on whichever process they were made.

import type { BotEvent, BotMessage } from '../../protocol/bots.ts';
import { rulesetOf } from '../../rules/ruleset.ts';
import { challengesOf, receivedRows } from '../pairing/challenge-rows.ts';
import { randomText } from '../platform/database/ids.ts';
import { isAnyOf } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database } from '../platform/database/tables.ts';
import type { Client } from '../platform/http/client.ts';
import { postOffer, renewOffers, withdrawOffer } from './online-bots.ts';

export const BOT_NEWS_MS = 300;

interface Connection {
  readonly playerId: string;
  readonly ticket: string;
  hasOffer: boolean;
  /** Its writes, which go one at a time. */
  queue: Promise<unknown>;
  /** The ids of the challenges and games that it was last told of. */
  told?: string;
}

/** A side at a time, since each has its own index. */
function liveGamesOf(db: Database, playerIds: readonly string[]) {
  const as = (column: 'x_id' | 'o_id') =>
    db
      .selectFrom('games')
      .select(['id', `${column} as playerId`])
      .where(isAnyOf(db, column, playerIds))
      .where('ended_at', 'is', null)
      .where('days', 'is', null);
  return as('x_id').unionAll(as('o_id')).execute();
}

export class BotConnections {
  readonly #store: Store;
  readonly #connections = new Map<Client<BotEvent>, Connection>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** Returns the handler of its messages. */
  add(client: Client<BotEvent>, playerId: string): (message: BotMessage) => Promise<unknown> {
    const connection: Connection = { playerId, ticket: randomText(), hasOffer: false, queue: Promise.resolve() };
    const enqueue = (write: () => Promise<void>) => {
      const written = connection.queue.then(write);
      connection.queue = written.catch(() => {});
      return written;
    };
    this.#connections.set(client, connection);
    client.onClose(() => {
      this.#connections.delete(client);
      return enqueue(() => withdrawOffer(this.#store, connection));
    });
    return ({ clock, busy = false, ...rules }) =>
      enqueue(async () => {
        if (!this.#connections.has(client)) return;
        await postOffer(this.#store, connection, { clock, busy, ...rulesetOf(rules) });
        connection.hasOffer = true;
        for (const [other, known] of this.#connections)
          if (other !== client && known.playerId === playerId && known.hasOffer) this.#replace(other);
      });
  }

  /** Call every `BOT_NEWS_MS`. */
  async sendNews(): Promise<void> {
    const connections = [...this.#connections];
    if (connections.length === 0) return;
    const { db, now } = this.#store;
    const playerIds = connections.map(([, { playerId }]) => playerId);
    // Challenges are read second, so that one which is accepted in between is not shown beside its own game.
    const games = await liveGamesOf(db, playerIds);
    const received = await receivedRows(db, playerIds, now());
    for (const [client, connection] of connections) {
      const playing = games.flatMap(({ id, playerId }) => (playerId === connection.playerId ? id : [])).sort();
      const rows = received.get(connection.playerId) ?? [];
      const told = String([playing, rows.map(({ id }) => id)]);
      if (told === connection.told) continue;
      client.send({ type: 'bot', challenges: await challengesOf(this.#store, rows), playing });
      connection.told = told;
    }
  }

  /** Call every `RENEW_OFFER_MS`. */
  async renew(): Promise<void> {
    const offering = [...this.#connections].filter(([, { hasOffer }]) => hasOffer);
    if (offering.length === 0) return;
    const standing = await renewOffers(
      this.#store,
      offering.map(([, { ticket }]) => ticket),
    );
    for (const [client, { ticket }] of offering) if (!standing.has(ticket)) this.#replace(client);
  }

  #replace(client: Client<BotEvent>): void {
    this.#connections.delete(client);
    client.send({ type: 'replaced' });
    client.close(1000, 'replaced');
  }
}
