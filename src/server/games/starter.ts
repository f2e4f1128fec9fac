// The one way in which a game starts, whether from quick pairing, a challenge, a rematch or a tournament.

import type { BySide, OnlineGame, Timeouts } from '../../online/fair-play.ts';
import { newOnlineGame, newSlowGame } from '../../online/step.ts';
import type { TimeControl } from '../../rules/clock.ts';
import { isDefaultRules, type Ruleset } from '../../rules/ruleset.ts';
import { randomText } from '../platform/database/ids.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, Player } from '../platform/database/tables.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { assertNotBlocked } from '../players/blocks.ts';
import { type Category, categoryOf, columnOf } from '../players/categories.ts';
import { assertMayMeet } from '../players/classmates.ts';
import { queueNotification } from '../players/notifications.ts';
import { type LockedPlayers, lockPlayers, mayBeRated } from '../players/players.ts';
import { savePlayers } from '../ratings/scores.ts';
import { gamesInPlay } from './by-player.ts';
import type { Capacity } from './capacity.ts';
import { assignSides, type SideRule } from './sides.ts';
import { reminderTime } from './slow-changes.ts';
import { changeOf, deadlineOf } from './store.ts';

/** All that a game is made from. */
export interface Terms {
  readonly playerIds: readonly [string, string];
  /** Under Swap2, this decides who opens. */
  readonly sides: SideRule;
  readonly rules: Ruleset;
  readonly rated: boolean;
  readonly control: TimeControl | null;
  /** Makes it a slow game, which has no `control`. */
  readonly daysPerMove?: number | undefined;
  readonly origin: 'pairing' | 'challenge' | 'rematch' | 'tournament';
  /** The player who accepts the offer, and so is there as the game starts. */
  readonly takerId?: string | undefined;
  readonly challengeId?: string;
  /** It is a class's. A confined pupil's game is private in any case. */
  readonly isPrivate?: boolean;
  /** `meetBy` is until when the game waits for its players. */
  readonly tournament?: { readonly tournamentId: string; readonly meetBy: number };
}

/**
 * Uses up the offer that the game comes from, such as a challenge. It runs in the game's transaction, with both players
 * locked. If the offer has gone, it changes nothing and returns false.
 */
type ConsumeOffer = (trx: Database, gameId: string) => Promise<boolean>;

const categoryOfTerms = ({ rules, daysPerMove }: Terms): Category => categoryOf({ ...rules, days: daysPerMove });

/** What decides who moves first. Only a live game takes note of aborts. */
const historyOf = (player: Player, terms: Terms) => ({
  id: player.id,
  confined_to: player.confined_to,
  side_balance: player[columnOf(categoryOfTerms(terms), 'side_balance')],
  owes_o: terms.daysPerMove ? 0 : player.owes_o,
});

export class GameStarter {
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #capacity: Capacity;
  readonly #timeouts: Timeouts;
  readonly #random: () => number;

  constructor(store: Store, leases: Leases, capacity: Capacity, timeouts: Timeouts, random: () => number) {
    this.#store = store;
    this.#leases = leases;
    this.#capacity = capacity;
    this.#timeouts = timeouts;
    this.#random = random;
  }

  /** Returns the new game's id, or undefined if its offer had gone. It refuses a live game while the site is full. */
  async start(terms: Terms, consumeOffer: ConsumeOffer): Promise<string | undefined> {
    const { playerIds, origin, daysPerMove } = terms;
    const gameId = randomText();
    const create = async (trx: Database) => {
      const players = await lockPlayers(trx, playerIds);
      if (!(await consumeOffer(trx, gameId))) return false;
      // A deleted account can still be asked for a rematch, and would never answer.
      if (playerIds.some((id) => players.get(id).name === '')) throw new Refused('opponent-left');
      // A tournament decides who may enter. If a block counted there, a player could pick their opponents.
      if (origin !== 'tournament') {
        await assertNotBlocked(trx, playerIds);
        await assertMayMeet(trx, players.get(playerIds[0]), players.get(playerIds[1]));
      }
      if (daysPerMove || origin === 'tournament' || !isDefaultRules(terms.rules)) this.#assertNoOlderProcess();
      const fair = { ...terms, rated: terms.rated && mayBeRated(players.get(playerIds[0]), players.get(playerIds[1])) };
      await (daysPerMove ? this.#insertSlow(trx, gameId, players, fair) : this.#insertLive(trx, gameId, players, fair));
      return true;
    };
    // A rematch is a write to the game before it, so it gets the priority of a move.
    const priority = origin === 'rematch';
    if (daysPerMove) return (await this.#store.transact(create, { priority })) ? gameId : undefined;
    if (!(await this.#capacity.reserve(() => this.#store.transact(create, { priority })))) return undefined;
    this.#store.bus.publish({ type: 'started', gameId, playerIds });
    return gameId;
  }

  /** During a rolling upgrade, a process of an older release would take any game for a plain live one of free-style. */
  #assertNoOlderProcess(): void {
    const leases = [...this.#leases.view.leases.values()];
    const hasOlderProcess = leases.some(({ ended_at, downtime }) => ended_at === null && downtime === null);
    if (!this.#leases.own || hasOlderProcess) throw new Refused('unavailable');
  }

  #assignSides(players: LockedPlayers, terms: Terms) {
    const [a, b] = terms.playerIds;
    return assignSides([historyOf(players.get(a), terms), historyOf(players.get(b), terms)], terms, this.#random);
  }

  async #insertLive(trx: Database, id: string, players: LockedPlayers, terms: Terms): Promise<void> {
    const { playerIds, control, origin } = terms;
    await trx.deleteFrom('seeks').where('player_id', 'in', playerIds).execute();
    const sides = this.#assignSides(players, terms);
    const online = {
      ...newOnlineGame(control, this.#store.now(), origin === 'challenge', terms.rules),
      ...terms.tournament,
    };
    await trx
      .insertInto('games')
      .values(this.#newRow(id, sides, online, terms))
      .execute();
  }

  async #insertSlow(trx: Database, id: string, players: LockedPlayers, terms: Terms): Promise<void> {
    const { playerIds, daysPerMove = 0, rated, takerId, challengeId = null } = terms;
    const { downtimeMs } = this.#leases.view;
    for (const playerId of playerIds) {
      if ((await gamesInPlay(trx, playerId, 'slow')).length >= LIMITS.slowGames)
        throw new Refused(playerId === takerId ? 'too-many-games' : 'opponent-busy');
    }
    const { x, o } = this.#assignSides(players, terms);
    const now = this.#store.now();
    const online = newSlowGame({ daysPerMove, downtimeMs }, now, terms.rules);
    const slowColumns = { days: daysPerMove, remind_at: reminderTime(online), challenge_id: challengeId };
    await trx
      .insertInto('games')
      .values({ ...this.#newRow(id, { x, o }, online, terms), ...slowColumns })
      .execute();
    if (x.id !== takerId) await queueNotification(trx, { playerId: x.id, kind: 'turn', subjectId: id }, now);
    if (!rated) return;
    const balance = columnOf(categoryOfTerms(terms), 'side_balance');
    players.set(
      { ...players.get(x.id), [balance]: x.side_balance + 1 },
      { ...players.get(o.id), [balance]: o.side_balance - 1 },
    );
    await savePlayers(trx, players, now);
  }

  #newRow(
    id: string,
    { x, o }: BySide<Pick<Player, 'id' | 'confined_to'>>,
    online: OnlineGame,
    { rated, origin, rules, isPrivate = false }: Terms,
  ) {
    const state = { online, connections: { x: [], o: [] } };
    return {
      ...changeOf({ id, version: 0, revision: 0, deadline: deadlineOf(online, this.#timeouts), state }),
      x_id: x.id,
      o_id: o.id,
      rated: Number(rated),
      ...rules,
      paired: Number(origin === 'pairing'),
      is_private: Number(isPrivate || x.confined_to !== null || o.confined_to !== null),
      created_at: online.at,
      created_on: this.#store.date(),
    };
  }
}
