// `senk serve` as real processes, on whichever database this run of the tests is for.

import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import Libsql from 'libsql';
import { inject } from 'vitest';
import { postgresUrl } from '../../../tools/programs/postgres.ts';
import { SENK, serve } from '../../../tools/programs/senk.fixture.ts';
import { openPostgres } from '../platform/database/postgres.ts';
import { sqliteFile } from '../platform/database/sqlite.ts';
import { Visitor } from './visitor.fixture.ts';

export const IS_POSTGRES = inject('postgres') !== undefined;

const CHEAP_HASHES = new URL('cheap-hashes.fixture.mjs', import.meta.url);

/** SQLite's server must be stopped. */
export async function query(storage, text) {
  if (storage.url) {
    const db = await openPostgres(storage.url);
    const result = sql.raw(text).execute(db);
    return (await result.finally(() => db.destroy())).rows;
  }
  const file = new Libsql(sqliteFile(storage.folder));
  // With a write-ahead log, libsql would keep a lock until its statements are collected.
  file.exec('pragma journal_mode = delete');
  const rows = file.prepare(text).all();
  file.close();
  return rows;
}

export const asAdministrator = (text) => query({ url: postgresUrl(inject('postgres'), 'postgres') }, text);

const [sites, folders] = [[], []];

export async function closeSites() {
  await Promise.all(sites.splice(0).map((site) => site.stop()));
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

export function newFolder() {
  folders.push(mkdtempSync(join(tmpdir(), 'senk-data-')));
  return folders.at(-1);
}

export async function newStorage() {
  if (!IS_POSTGRES) return { folder: newFolder() };
  const name = `senk_${randomBytes(6).toString('hex')}`;
  await asAdministrator(`create database ${name}`);
  return { name, url: postgresUrl(inject('postgres'), name) };
}

const envFor = (storage) => ({ ...process.env, SENK_DATA: storage.folder ?? '', DATABASE_URL: storage.url ?? '' });

/** One of the operator's commands. */
export function command(storage, ...args) {
  return new Promise((resolve) => {
    execFile(SENK[0], [SENK[1], ...args], { env: envFor(storage) }, (error, out, err) =>
      resolve({ status: error?.code ?? 0, out, err }),
    );
  });
}

/** On PostgreSQL, a second process runs with the further settings in `second`, and visitors take the two by turns. */
export async function openSite(env = {}, { second, storage: given, stdio } = {}) {
  const storage = given ?? (await newStorage());
  const envs = second && storage.url ? [{}, second] : [{}];
  let turn = 0;
  const site = {
    storage,
    servers: [],
    env: { ...envFor(storage), SENK_LOG: 'silent', NODE_OPTIONS: `--import ${CHEAP_HASHES}`, ...env },
    get url() {
      return site.servers[turn++ % site.servers.length].url;
    },
    /** The site as one process serves it. */
    at: (index) => ({
      get url() {
        return site.servers[index % site.servers.length].url;
      },
    }),
    async startOne(index, senk = SENK) {
      site.servers[index] = await serve(senk, { env: { ...site.env, ...envs[index] }, ...(stdio && { stdio }) });
    },
    start: (senk) => Promise.all(envs.map((_, index) => site.startOne(index, senk))),
    signal: (signal) => site.servers[0].child.kill(signal),
    stopOne(index, signal = 'SIGKILL') {
      site.servers[index]?.child.kill(signal);
      return site.servers[index]?.exited;
    },
    stop: async (signal) => (await Promise.all(envs.map((_, index) => site.stopOne(index, signal))))[0],
    query: (text) => query(storage, text),
    visitor: (headers) => new Visitor(site, headers),
    guest: () => site.visitor().enter('/api/guest', {}),
    account: (name = `p${randomBytes(5).toString('hex')}`) =>
      site.visitor().enter('/api/signup', { name, password: 'a long secret' }),
    bot: (name = `b${randomBytes(5).toString('hex')}`) =>
      site.visitor().enter('/api/signup', { name, password: 'a long secret', bot: true }),
  };
  sites.push(site);
  await site.start();
  return site;
}
