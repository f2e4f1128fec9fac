// `senk serve` as a real process, on whichever database this run of the tests is for.

import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, inject } from 'vitest';
import { SENK, serve } from '../../cli/process.fixture.ts';
import { Visitor } from './visitor.fixture.ts';

const postgresUrl = (name) => `postgres://senk@/${name}?host=${inject('postgres')}&port=5432`;

async function queryPostgres(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** In a process of its own, since libsql keeps its lock until its statements are collected. */
function querySqlite(file, text) {
  const code = `const s = new (require('libsql'))(process.argv[1]).prepare(process.argv[2]);
    console.log(JSON.stringify(/^select/.test(process.argv[2]) ? s.all() : s.run()))`;
  return JSON.parse(String(execFileSync(process.execPath, ['-e', code, file, text])));
}

const sites = [];
afterAll(() => Promise.all(sites.splice(0).map((site) => site.remove())));

export async function openSite(env = {}, senk = SENK) {
  const folder = mkdtempSync(join(tmpdir(), 'senk-data-'));
  const name = `senk_${randomBytes(6).toString('hex')}`;
  const databaseUrl = inject('postgres') ? postgresUrl(name) : '';
  if (databaseUrl) await queryPostgres(postgresUrl('postgres'), `create database ${name}`);
  let server = null;
  const site = {
    folder,
    env: { ...process.env, SENK_LOG: 'error', SENK_DATA: folder, DATABASE_URL: databaseUrl, ...env },
    get url() {
      return server.url;
    },
    async start(command = senk) {
      server = await serve(command, { env: site.env });
    },
    signal: (signal) => server.child.kill(signal),
    async stop(signal = 'SIGKILL') {
      server.child.kill(signal);
      return server.exited;
    },
    async remove() {
      await site.stop();
      rmSync(folder, { recursive: true, force: true });
    },
    /** For a stopped server. */
    query: async (text) =>
      databaseUrl ? queryPostgres(databaseUrl, text) : querySqlite(join(folder, 'senk.db'), text),
    visitor: (headers) => new Visitor(site, headers),
    guest: () => site.visitor().enter('/api/guest', {}),
    account: (name = `p${randomBytes(5).toString('hex')}`) =>
      site.visitor().enter('/api/signup', { name, password: 'a long secret' }),
  };
  await site.start();
  sites.push(site);
  return site;
}
