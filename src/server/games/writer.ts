// Commits a transition, with all that it brings about.

import { ABORTED } from '../../online/fair-play.ts';
import type { Side } from '../../rules/board.ts';
import type { Outcome } from '../../rules/outcome.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database } from '../platform/database/tables.ts';
import { COUNTERS } from '../platform/reporting/counters.ts';
import { lockPlayers } from '../players/players.ts';
import { savePlayers } from '../ratings/scores.ts';
import { assertNotPlaying } from './by-player.ts';
import { endGame } from './endings.ts';
import { rematchTerms } from './rematch.ts';
import { settle } from './settlement.ts';
import { recordSlowChange } from './slow-changes.ts';
import type { GameStarter } from './starter.ts';
import { changeOf, loadGames, type StoredGame, updateGame } from './store.ts';
import { areSidesSwapped, type Transition } from './transition.ts';

/** The game as it was committed, or undefined if another process changed it first. */
type Saved = StoredGame | undefined;

export class GameWriter {
  readonly #store: Store;
  readonly #starter: GameStarter;

  constructor(store: Store, starter: GameStarter) {
    this.#store = store;
    this.#starter = starter;
  }

  async save(before: StoredGame, { next, isRematch, actor }: Transition): Promise<Saved> {
    const { outcome } = next.state.online.game;
    if (isRematch) return this.#saveRematch(next, actor);
    if (outcome && !before.state.online.game.outcome) return this.#saveEnding(before, next, outcome, actor);
    if (next.state.online.slow || areSidesSwapped(before, next)) return this.#saveInTransaction(before, next, actor);
    return (await this.#store.saveGame(changeOf(next))) ? next : undefined;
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
    const abort = async (trx: Database) => {
      const ids = [row.x_id, row.o_id];
      await lockPlayers(trx, ids);
      // It may have been made only after the read that did not find it.
      if ((await loadGames(trx, [id], store.now()))[0]) return;
      // The new revision makes stale any copy that another process still holds.
      await trx
        .updateTable('games')
        .set((old) => ({ deadline: null, revision: old('revision', '+', 1) }))
        .where('id', '=', id)
        .execute();
      if (!(await endGame(trx, id, ABORTED, store.now()))) return;
      await trx
        .updateTable('players')
        .set((player) => ({ games: player('games', '+', 1) }))
        .where('id', 'in', ids)
        .execute();
    };
    await store.transact(abort, { priority: true });
    return true;
  }

  /** For a change that writes more than the columns that every move does. */
  #saveInTransaction(before: StoredGame, next: StoredGame, actor: Side | undefined): Promise<Saved> {
    const save = async (trx: Database) => {
      if (!(await updateGame(trx, next))) return undefined;
      if (areSidesSwapped(before, next)) {
        const { x, o } = next.players;
        await trx.updateTable('games').set({ x_id: x.id, o_id: o.id }).where('id', '=', next.id).execute();
      }
      if (next.state.online.slow) await recordSlowChange(trx, before, next, actor, this.#store.now());
      return next;
    };
    return this.#store.transact(save, { priority: true });
  }

  /** Players are locked first, here and wherever a transaction takes both players and games. */
  async #saveEnding(before: StoredGame, game: StoredGame, outcome: Outcome, actor: Side | undefined): Promise<Saved> {
    const { x, o } = game.players;
    const end = async (trx: Database) => {
      const locked = await lockPlayers(trx, [x.id, o.id]);
      const { players, ratings, endedAt } = settle(game, outcome, { x: locked.get(x.id), o: locked.get(o.id) });
      const next = { ...game, state: { ...game.state, ratings } };
      if (!(await updateGame(trx, next))) return undefined;
      // A game that was aborted as damaged, and has been repaired since, is counted already.
      if (!(await endGame(trx, game.id, outcome, endedAt))) return next;
      if (game.state.online.slow) await recordSlowChange(trx, before, next, actor, this.#store.now());
      locked.set(players.x, players.o);
      await savePlayers(trx, locked, this.#store.now());
      return next;
    };
    const saved = await this.#store.transact(end, { priority: true });
    if (saved) COUNTERS.endings.inc({ reason: outcome.reason });
    return saved;
  }

  async #saveRematch(game: StoredGame, actor: Side | undefined): Promise<Saved> {
    const terms = { ...rematchTerms(game), takerId: actor && game.players[actor].id };
    const withRematch = (gameId: string): StoredGame => ({
      ...game,
      state: { ...game.state, rematch: { state: 'started', gameId } },
    });
    const gameId = await this.#starter.start(terms, async (trx, newId) => {
      // This takes the revision first, so that of two processes only one goes on.
      if (!(await updateGame(trx, withRematch(newId)))) return false;
      if (!terms.daysPerMove) await assertNotPlaying(trx, terms.playerIds);
      return true;
    });
    return gameId === undefined ? undefined : withRematch(gameId);
  }
}
