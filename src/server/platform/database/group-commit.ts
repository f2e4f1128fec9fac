// SQLite has one writer, and each commit waits for the disk. So all writes that come together share one commit.

import { Batches, COMMIT_PACE } from '../jobs/batches.ts';
import type { Sqlite } from './sqlite.ts';
import type { GameChange, Store } from './store.ts';
import type { Database } from './tables.ts';

type Work = (trx: Database) => Promise<unknown>;
type Done = boolean | { readonly value: unknown } | { readonly error: unknown };

const rewriting = (more: string) =>
  `update games set ${more} version = ?, state = ?, revision = revision + 1 where id = ? and revision = ?`;
// SQLite rewrites the index of any column that is set, even to the value that it has.
const [REWRITE, REWRITE_WITH_DEADLINE] = [rewriting(''), rewriting('deadline = ?,')];

export function groupCommits({ db, prepare, isInTransaction }: Sqlite): Pick<Store, 'rewriteGame' | 'transact'> {
  const run = (text: string) => prepare(text).run([]);
  const rewrite = ({ id, version, revision, state, deadline, keepsDeadline }: GameChange) =>
    (keepsDeadline
      ? prepare(REWRITE).run([version, state, id, revision - 1])
      : prepare(REWRITE_WITH_DEADLINE).run([deadline, version, state, id, revision - 1])
    ).changes === 1;

  /** Work that fails is undone alone, unless SQLite has had to undo everything, as on a full disk. */
  async function attempt(trx: Database, work: Work): Promise<Done> {
    run('savepoint work');
    const done = await work(trx).then(
      (value) => ({ value }),
      (error) => ({ error }),
    );
    if ('error' in done) {
      if (!isInTransaction()) throw done.error;
      run('rollback to work');
    }
    run('release work');
    return done;
  }

  const batches = new Batches<GameChange | Work, Done>(
    (writes) =>
      db.transaction().execute(async (trx) => {
        const results: Done[] = [];
        for (const write of writes)
          results.push(typeof write === 'function' ? await attempt(trx, write) : rewrite(write));
        return results;
      }),
    COMMIT_PACE.sqlite,
  );

  return {
    rewriteGame: (change) => batches.add(change) as Promise<boolean>,
    async transact<Result>(work: (trx: Database) => Promise<Result>) {
      const done = (await batches.add(work)) as Exclude<Done, boolean>;
      if ('error' in done) throw done.error;
      return done.value as Result;
    },
  };
}
