// SQLite has one writer, and each commit waits for the disk. So all writes that come together share one commit.

import type { SqliteStatement } from 'kysely';
import { Batcher, COMMIT_BATCHING } from '../jobs/batcher.ts';
import type { MachineTime } from '../jobs/time.ts';
import { GAME_CHANGE_COLUMNS, type GameChange, type Store } from './store.ts';
import type { Database } from './tables.ts';

export interface Sqlite {
  readonly db: Database;
  /** On the connection under `db`. */
  prepare(text: string): SqliteStatement;
  isInTransaction(): boolean;
}

type Work = (trx: Database) => Promise<unknown>;
type Settled = { readonly value: unknown } | { readonly error: unknown };

const COLUMNS = Object.keys(GAME_CHANGE_COLUMNS) as (keyof typeof GAME_CHANGE_COLUMNS)[];
const UPDATE_GAME = `update games set ${COLUMNS.map((name) => `${name} = ?`).join()} where id = ? and revision = ?`;

export function groupCommits(
  { db, prepare, isInTransaction }: Sqlite,
  time: MachineTime,
): Pick<Store, 'saveGame' | 'transact'> {
  const run = (text: string) => prepare(text).run([]);
  const updateGame = (change: GameChange) =>
    prepare(UPDATE_GAME).run([...COLUMNS.map((name) => change[name]), change.id, change.revision - 1]).changes === 1;

  /** Work that fails is undone alone, unless SQLite has had to undo everything, as on a full disk. */
  async function inSavepoint(trx: Database, work: Work): Promise<Settled> {
    run('savepoint work');
    const settled = await work(trx).then(
      (value) => ({ value }),
      (error) => ({ error }),
    );
    if ('error' in settled) {
      if (!isInTransaction()) throw settled.error;
      run('rollback to work');
    }
    run('release work');
    return settled;
  }

  const batcher = new Batcher<GameChange | Work, boolean | Settled>(
    (writes) =>
      db.transaction().execute(async (trx) => {
        const results: (boolean | Settled)[] = [];
        for (const write of writes)
          results.push(typeof write === 'function' ? await inSavepoint(trx, write) : updateGame(write));
        return results;
      }),
    COMMIT_BATCHING.sqlite,
    time,
  );

  return {
    saveGame: (change) => batcher.add(change) as Promise<boolean>,
    async transact<Result>(work: (trx: Database) => Promise<Result>) {
      const settled = (await batcher.add(work)) as Settled;
      if ('error' in settled) throw settled.error;
      return settled.value as Result;
    },
  };
}
