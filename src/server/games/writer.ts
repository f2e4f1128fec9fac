// Commits changes to games. Those that touch nothing but their own row share a transaction, and so one sync to disk.

import type { Patience } from '../../rules/fair-play.ts';
import { loadPlayer } from '../accounts/players.ts';
import type { Database } from '../database/tables.ts';
import { chooseSides } from '../pairing/sides.ts';
import { settle } from './settle.ts';
import { createGame, type GameRecord, updateGame } from './store.ts';

interface Waiting {
  readonly record: GameRecord;
  resolve(record: GameRecord): void;
  reject(error: unknown): void;
}

const stale = () => new Error('the stored game is not the version that this change was made from');

export class Writer {
  readonly #db: Database;
  readonly #patience: Patience;
  #waiting: Waiting[] = [];
  #isFlushing = false;

  constructor(db: Database, patience: Patience) {
    this.#db = db;
    this.#patience = patience;
  }

  /** Each of these resolves with the game as it was committed. */
  save(record: GameRecord): Promise<GameRecord> {
    if (!this.#isFlushing) setImmediate(() => void this.#flush());
    this.#isFlushing = true;
    return new Promise((resolve, reject) => this.#waiting.push({ record, resolve, reject }));
  }

  saveEnding(record: GameRecord): Promise<GameRecord> {
    return this.#saveWith(async (trx) => ({ ...record, ratings: await settle(trx, record) }));
  }

  /** Makes the next game, with sides swapped unless it is rated and the counts say otherwise. */
  saveRematch(record: GameRecord): Promise<GameRecord> {
    return this.#saveWith(async (trx) => {
      const { rated, players, online } = record;
      const [wasO, wasX] = [await loadPlayer(trx, players.o.id), await loadPlayer(trx, players.x.id)];
      const { x, o } = rated ? chooseSides(wasO, wasX) : { x: wasO, o: wasX };
      // An aborted game counts for nothing, so its rematch is the same game again.
      const isAborted = online.game.outcome?.reason === 'aborted';
      const ids = isAborted ? { x: wasX.id, o: wasO.id } : { x: x.id, o: o.id };
      const gameId = await createGame(
        trx,
        { ids, rated, control: online.game.clock?.control ?? null, origin: 'rematch' },
        this.#patience,
      );
      return { ...record, rematch: { state: 'started', gameId } };
    });
  }

  #saveWith(complete: (trx: Database) => Promise<GameRecord>): Promise<GameRecord> {
    return this.#db.transaction().execute(async (trx) => {
      const record = await complete(trx);
      if (!(await updateGame(trx, record, this.#patience))) throw stale();
      return record;
    });
  }

  async #flush(): Promise<void> {
    const batch = this.#waiting;
    this.#waiting = [];
    try {
      const stored = await this.#db.transaction().execute(async (trx) => {
        const results: boolean[] = [];
        for (const { record } of batch) results.push(await updateGame(trx, record, this.#patience));
        return results;
      });
      for (const [index, { record, resolve, reject }] of batch.entries())
        stored[index] ? resolve(record) : reject(stale());
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    this.#isFlushing = this.#waiting.length > 0;
    if (this.#isFlushing) setImmediate(() => void this.#flush());
  }
}
