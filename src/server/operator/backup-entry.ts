// The thread that opens the databases for a backup, a restore or a move. libsql holds a file open after `close`, until
// its statements are collected, and Windows cannot rename or delete an open file. A thread that ends lets go of it.

import { dirname } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { sql } from 'kysely';
import Libsql from 'libsql';
import { type Copy, copySite } from '../platform/database/copy.ts';
import { migrate } from '../platform/database/migrations.ts';
import { findSite, openDatabase, type Storage } from '../platform/database/open.ts';
import { openSqlite } from '../platform/database/sqlite.ts';
import type { Database } from '../platform/database/tables.ts';
import { assertIsSite, assertValidRows } from './integrity.ts';

/** `file` is a scratch copy, which nothing else needs. */
export type Job = { readonly file: string } & (
  | { readonly type: 'copy-sqlite'; readonly from: string }
  | { readonly type: 'copy-postgres'; readonly url: string }
  | { readonly type: 'check' }
  | { readonly type: 'restore'; readonly path: string; readonly hasChecksum: boolean; readonly to: Storage }
  | { readonly type: 'move'; readonly from: string; readonly to: Storage }
);

async function using<Result>(db: Database, work: (db: Database) => Promise<Result>): Promise<Result> {
  try {
    return await work(db);
  } finally {
    await db.destroy();
  }
}

/** Unlike `openSqlite`, this needs no room on the site's own disk. */
function copySqlite(from: string, to: string): void {
  const site = new Libsql(from, { timeout: 0 });
  try {
    site.exec(`pragma locking_mode = exclusive; vacuum into '${to.replaceAll("'", "''")}'`);
  } catch (error) {
    const { message } = error as Error;
    if (/is full/.test(message)) throw new Error(`there is no room for a copy of ${from} in ${dirname(dirname(to))}`);
    throw new Error(
      `cannot use ${from}: ${/locked/.test(message) ? 'another process holds it; stop that one' : message}`,
    );
  } finally {
    site.close();
  }
}

async function count(db: Database): Promise<Copy> {
  const counts = sql<Copy>`select (select count(*) from players) as players, (select count(*) from games) as games`;
  return (await counts.execute(db)).rows[0] as Copy;
}

async function openBackup(file: string, hasChecksum: boolean): Promise<Database> {
  const { db } = await openSqlite(file);
  await assertIsSite(db);
  await migrate(db);
  if (!hasChecksum) await assertValidRows(db);
  return db;
}

const fill = async (to: Storage, source: Database) =>
  using(await openDatabase(to), (target) => copySite(source, target));

async function run(job: Job): Promise<Copy> {
  const { file } = job;
  if (job.type === 'restore') {
    const source = await openBackup(file, job.hasChecksum).catch(({ message }: Error) => {
      throw new Error(`cannot restore ${job.path}: ${message.replace(`cannot use ${file}: `, '')}`);
    });
    return using(source, () => fill(job.to, source));
  }
  if (job.type === 'copy-sqlite' || job.type === 'move') copySqlite(job.from, file);
  return using((await openSqlite(file)).db, async (db) => {
    if (job.type === 'copy-postgres') {
      await migrate(db);
      await using(await findSite({ url: job.url }), (site) => copySite(site, db));
    }
    await assertIsSite(db);
    if (job.type !== 'move') return count(db);
    await migrate(db);
    return fill(job.to, db);
  });
}

export type Outcome = { readonly copy: Copy } | { readonly failure: string };

const outcome: Outcome = await run(workerData).then(
  (copy) => ({ copy }),
  ({ message }: Error) => ({ failure: message }),
);
parentPort?.postMessage(outcome);
