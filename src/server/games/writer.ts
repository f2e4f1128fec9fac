// Commits a ruling, with all that it brings about.

import type { Timeouts } from '../../online/fair-play.ts';
import { randomText } from '../platform/database/ids.ts';
import type { Store } from '../platform/database/store.ts';
import { COUNTERS } from '../platform/reporting/counters.ts';
import { log } from '../platform/reporting/log.ts';
import { lockPlayers, needFree } from '../players/players.ts';
import { savePlayers } from '../ratings/listing.ts';
import type { Capacity } from './capacity.ts';
import { rematchTerms } from './rematch.ts';
import { settle } from './settlement.ts';
import { changeOf, createGame, loadGames, type StoredGame, updateGame } from './store.ts';
import type { Ruling } from './transition.ts';

/** The game as it was committed, or undefined if another process changed it first. */
type Saved = StoredGame | undefined;

export class Writer {
  readonly #store: Store;
  readonly #capacity: Capacity;
  readonly #timeouts: Timeouts;

  constructor(store: Store, capacity: Capacity, timeouts: Timeouts) {
    this.#store = store;
    this.#capacity = capacity;
    this.#timeouts = timeouts;
  }

  save(before: StoredGame, { next, isRematch }: Ruling): Promise<Saved> {
    if (isRematch) return this.#capacity.admit(() => this.#saveRematch(next));
    if (next.online.game.outcome && !before.online.game.outcome) return this.#saveEnding(next);
    return this.#store.rewriteGame(changeOf(next, before)).then((isStored) => (isStored ? next : undefined));
  }

  /**
   * For a game that could not be read: says whether it exists. Left in play, it would keep its players from any other,
   * and come up in every sweep. Its `state` stays as it is, for the operator to look at.
   */
  async abortDamaged(id: string): Promise<boolean> {
    const store = this.#store;
    const row = await store.db
      .selectFrom('games')
      .select(['x_id', 'o_id', 'ended_at', 'deadline'])
      .where('id', '=', id)
      .executeTakeFirst();
    if (!row || (row.ended_at !== null && row.deadline === null)) return row !== undefined;
    await store.transact(async (trx) => {
      const ids = [row.x_id, row.o_id];
      await lockPlayers(trx, ids);
      // It may have been made only after the read that did not find it.
      if ((await loadGames(trx, [id], store.now()))[0]) return;
      const game = trx.updateTable('games').where('id', '=', id);
      // The new revision outdates any copy that another process still holds.
      await game.set((old) => ({ deadline: null, revision: old('revision', '+', 1) })).execute();
      const ending = game.set({ ended_at: store.now(), result: 'aborted' }).where('ended_at', 'is', null);
      if ((await ending.executeTakeFirst()).numUpdatedRows === 0n) return;
      await trx
        .updateTable('players')
        .set((player) => ({ games: player('games', '+', 1) }))
        .where('id', 'in', ids)
        .execute();
    }, 'rulings');
    return true;
  }

  /** Players are locked first, here and wherever a transaction takes both players and games. */
  async #saveEnding(record: StoredGame): Promise<Saved> {
    const { x, o } = record.players;
    const saved = await this.#store.transact(async (trx) => {
      const players = await lockPlayers(trx, [x.id, o.id]);
      const settled = settle(record, { x: players.get(x.id), o: players.get(o.id) });
      const next = { ...record, ratings: settled.ratings };
      if (!(await updateGame(trx, next, settled.ending))) return undefined;
      players.set(settled.players.x, settled.players.o);
      await savePlayers(trx, players, this.#store.now());
      return next;
    }, 'rulings');
    const { outcome } = record.online.game;
    if (saved && outcome) {
      COUNTERS.endings.inc({ reason: outcome.reason });
      log.debug({ game: record.id, ...outcome }, 'game ended');
    }
    return saved;
  }

  async #saveRematch(record: StoredGame): Promise<Saved> {
    const store = this.#store;
    const { x, o } = record.players;
    const playerIds = [x.id, o.id];
    const gameId = randomText();
    const next: StoredGame = { ...record, rematch: { state: 'started', gameId } };
    const isMade = await store.transact(async (trx) => {
      const players = await lockPlayers(trx, playerIds);
      // Takes this revision before anything else, so that of two processes only one goes on.
      if (!(await updateGame(trx, next))) return false;
      await needFree(trx, playerIds);
      const terms = rematchTerms(record, players.get(x.id), players.get(o.id));
      await createGame(trx, terms, store, this.#timeouts, gameId);
      return true;
    }, 'rulings');
    if (!isMade) return undefined;
    store.bus.tellAll({ type: 'started', gameId, playerIds });
    return next;
  }
}
