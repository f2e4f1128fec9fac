// The one way in which a game starts, whether from quick pairing, a challenge or a rematch.

import type { BySide, Timeouts } from '../../online/fair-play.ts';
import { newOnlineGame } from '../../online/step.ts';
import type { TimeControl } from '../../rules/clock.ts';
import { randomText } from '../platform/database/ids.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, Player } from '../platform/database/tables.ts';
import { lockPlayers } from '../players/players.ts';
import type { Capacity } from './capacity.ts';
import { assignSides, type SideRule } from './sides.ts';
import { changeOf, deadlineOf } from './store.ts';

/** All that a game is made from. */
export interface Terms {
  readonly playerIds: readonly [string, string];
  readonly sides: SideRule;
  readonly rated: boolean;
  readonly control: TimeControl | null;
  readonly origin: 'pairing' | 'challenge' | 'rematch';
}

/**
 * Uses up the offer that the game comes from, such as a challenge. It runs in the game's transaction, with both players
 * locked. If the offer has gone, it changes nothing and returns false.
 */
type ConsumeOffer = (trx: Database, gameId: string) => Promise<boolean>;

export class GameStarter {
  readonly #store: Store;
  readonly #capacity: Capacity;
  readonly #timeouts: Timeouts;
  readonly #random: () => number;

  constructor(store: Store, capacity: Capacity, timeouts: Timeouts, random: () => number) {
    this.#store = store;
    this.#capacity = capacity;
    this.#timeouts = timeouts;
    this.#random = random;
  }

  /** Returns the new game's id, or undefined if its offer had gone. It refuses while the site is full. */
  async start(terms: Terms, consumeOffer: ConsumeOffer): Promise<string | undefined> {
    const { playerIds, origin } = terms;
    const gameId = randomText();
    const create = async (trx: Database) => {
      const players = await lockPlayers(trx, playerIds);
      if (!(await consumeOffer(trx, gameId))) return false;
      await trx.deleteFrom('seeks').where('player_id', 'in', playerIds).execute();
      const sides = assignSides([players.get(playerIds[0]), players.get(playerIds[1])], terms, this.#random);
      await trx
        .insertInto('games')
        .values(this.#newRow(gameId, sides, terms))
        .execute();
      return true;
    };
    // A rematch is a write to the game before it, so it gets the priority of a move.
    const priority = origin === 'rematch';
    if (!(await this.#capacity.reserve(() => this.#store.transact(create, { priority })))) return undefined;
    this.#store.bus.publish({ type: 'started', gameId, playerIds });
    return gameId;
  }

  #newRow(id: string, { x, o }: BySide<Player>, { rated, control, origin }: Terms) {
    const now = this.#store.now();
    const online = newOnlineGame(control, now, origin === 'challenge');
    const state = { online, connections: { x: [], o: [] } };
    return {
      ...changeOf({ id, version: 0, revision: 0, deadline: deadlineOf(online, this.#timeouts), state }),
      x_id: x.id,
      o_id: o.id,
      rated: Number(rated),
      paired: Number(origin === 'pairing'),
      created_at: now,
      created_on: this.#store.date(),
    };
  }
}
