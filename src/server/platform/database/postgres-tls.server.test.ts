// A PostgreSQL of its own, with a private certificate. psql says what each URL should do.

import { execFileSync, spawnSync } from 'node:child_process';
import { chownSync, cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { freePort } from '../../../../tools/programs/free-port.ts';
import { findPostgres, startPostgres } from '../../../../tools/programs/postgres.ts';
import { command, IS_POSTGRES, newFolder, openSite, query } from '../../testing/site.fixture.ts';
import { startGame, X_WINS } from '../../testing/visitor.fixture.ts';
import { Connector } from './postgres-connector.ts';

const USES_TLS = 'select ssl from pg_stat_ssl where pid = pg_backend_pid()';
const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
const ACCESS = `local all all trust
  host all either 127.0.0.1/32 trust
  hostssl all secure 127.0.0.1/32 trust
  hostnossl all plain 127.0.0.1/32 trust
  hostssl all certified 127.0.0.1/32 cert
  hostssl all site 127.0.0.1/32 scram-sha-256`;

describe.runIf(IS_POSTGRES)('PostgreSQL with TLS', () => {
  let [postgres, port, files] = [];
  const file = (name) => join(files, name);
  const urlFor = (user, parameters, host = '127.0.0.1') => `postgres://${user}@${host}:${port}/postgres?${parameters}`;
  const socketUrl = () => `postgres://senk@/postgres?host=${postgres.folder}&port=${port}`;
  const psql = (url, input, env = {}) =>
    spawnSync(join(findPostgres(), 'psql'), ['-XAtw', '-v', 'ON_ERROR_STOP=1', url], {
      input,
      env: { HOME: files, ...env },
      encoding: 'utf8',
    });

  async function restart(ssl) {
    await postgres.stop('fast');
    await postgres.startWith(`-h 127.0.0.1 -p ${port} -c ssl=${ssl} -c ssl_ca_file=root.crt`);
  }

  async function outcomeOf(connector) {
    const client = await connector.connect((ssl) => new pg.Client({ ...connector.settings, ssl }).connect());
    const { rows } = await client.query(USES_TLS).finally(() => client.end());
    return rows[0].ssl ? 'TLS' : 'plain';
  }
  const connect = async (url, env = {}) => outcomeOf(new Connector(url, {}, { HOME: files, ...env }));

  async function expectAsPsql(cases) {
    const [ours, theirs] = [{}, {}];
    for (const [url, env] of cases) {
      const name = `${url} ${JSON.stringify(env)}`;
      ours[name] = await connect(url, env).catch(() => 'refused');
      theirs[name] = { t: 'TLS', f: 'plain' }[psql(url, USES_TLS, env).stdout.trim()] ?? 'refused';
    }
    expect(ours).toEqual(theirs);
    return new Set(Object.values(ours));
  }

  beforeAll(async () => {
    [postgres, port, files] = [await startPostgres(), await freePort(), newFolder()];
    const certify = (name, subject, signer = '') => {
      const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${subject}${signer}`;
      const args = `${request} -keyout ${name}.key -out ${name}.crt`.split(' ');
      execFileSync('openssl', args, { cwd: files, stdio: 'ignore' });
    };
    certify('root', 'School');
    certify('other', 'Stranger');
    certify('server', '127.0.0.1', ' -CA root.crt -CAkey root.key');
    certify('client', 'certified', ' -CA root.crt -CAkey root.key');
    const data = join(postgres.folder, 'data');
    for (const name of ['root.crt', 'server.crt', 'server.key']) {
      cpSync(file(name), join(data, name));
      chownSync(join(data, name), statSync(data).uid, statSync(data).gid);
    }
    writeFileSync(join(data, 'pg_hba.conf'), ACCESS);
    await restart('on');
    psql(socketUrl(), ['either', 'secure', 'plain', 'certified'].map((user) => `create user ${user};`).join(''));
  });
  afterAll(() => postgres.remove());

  test('each sslmode connects as it does for psql', async () => {
    const [root, other, missing] = ['root', 'other', 'missing'].map((name) => `&sslrootcert=${file(`${name}.crt`)}`);
    const urls = MODES.map((mode) => `sslmode=${mode}`).flatMap((mode) => [
      ...['either', 'secure', 'plain'].map((user) => urlFor(user, mode)),
      ...[root, other, missing].map((certificate) => urlFor('either', mode + certificate)),
      urlFor('secure', mode + root, 'localhost'),
      `${socketUrl()}&${mode}`,
    ]);
    expect(await expectAsPsql(urls.map((url) => [url]))).toEqual(new Set(['TLS', 'plain', 'refused']));
  });

  test("so do the variables, the default files and a client's certificate", async () => {
    const home = newFolder();
    cpSync(file('root.crt'), join(home, '.postgresql/root.crt'));
    const client = `sslcert=${file('client.crt')}&sslkey=${file('client.key')}`;
    await expectAsPsql([
      ...MODES.map((PGSSLMODE) => [urlFor('either', ''), { PGSSLMODE }]),
      ...['either', 'plain'].map((user) => [urlFor(user, '')]),
      [urlFor('either', 'sslmode=require'), { PGSSLMODE: 'disable' }],
      [urlFor('either', 'sslmode=disable&application_name=a&sslmode=require')],
      [urlFor('either', 'ssl=true')],
      [urlFor('either', 'sslmode=verify-full'), { PGSSLROOTCERT: file('root.crt') }],
      [urlFor('either', 'sslmode=require'), { PGSSLROOTCERT: file('other.crt') }],
      [urlFor('either', 'sslmode=verify-ca'), { HOME: home }],
      [urlFor('certified', client)],
      [urlFor('certified', 'sslmode=require')],
      [urlFor('certified', ''), { PGSSLCERT: file('client.crt'), PGSSLKEY: file('client.key') }],
    ]);
  });

  test.each([
    ['ssl=0', 'plain'],
    ['ssl=no-verify', 'TLS'],
    ['sslmode=no-verify', 'TLS'],
    ['uselibpqcompat=true&sslmode=require', 'TLS'],
  ])("pg's own %s is understood", async (parameters, outcome) => {
    expect(await connect(urlFor('either', parameters))).toBe(outcome);
  });

  test("pg's own ssl=1 verifies the server", async () => {
    expect(await connect(urlFor('either', `ssl=1&sslrootcert=${file('root.crt')}`))).toBe('TLS');
    await expect(connect(urlFor('either', 'ssl=1'))).rejects.toThrow('self-signed certificate');
  });

  test("without a root certificate, verifying trusts Node's authorities, and checks the name", async () => {
    const backUp = (url) => {
      const env = { HOME: files, NODE_EXTRA_CA_CERTS: file('root.crt'), DATABASE_URL: url };
      return String(spawnSync(process.execPath, ['dist/cli/senk.js', 'backup', file('backup')], { env }).stderr);
    };
    expect(backUp(urlFor('secure', 'sslmode=verify-full'))).toMatch(/^senk: there is no site in/);
    expect(backUp(urlFor('secure', 'sslmode=verify-ca', 'localhost'))).toMatch(/does not match/);
  });

  test('a refusal names its cause', async () => {
    for (const [parameters, cause] of [
      ['sslmode=verify-full', /certificate.*name a private root certificate with sslrootcert/],
      ['sslmode=verify-ca&sslrootcert=nowhere.crt', /there is no file nowhere.crt/],
      ['sslmode=requier', /sslmode is one of disable, allow/],
      ['sslrootcert=system', /self-signed certificate/],
      [`sslrootcert=${file('other.crt')}`, /self-signed certificate/],
    ])
      await expect(connect(urlFor('either', parameters))).rejects.toThrow(cause);
  });

  test('a site runs on TLS alone, as a user with only the rights that the hosting page lists', async () => {
    const [, grants] = /```sql\n(.*?)```/s.exec(readFileSync('docs/hosting.md', 'utf8'));
    const storageOf = (name) => ({ url: `postgres://site:secret@127.0.0.1:${port}/${name}?sslmode=require` });
    const script = grants.replace('…', 'secret').replaceAll('senk', 'site');
    const second = script.replace(/create role.*/, '').replace(/(database|connect) site/g, '$1 second');
    expect(psql(socketUrl(), script + second)).toMatchObject({ status: 0, stderr: '' });

    const site = await openSite({}, { storage: storageOf('site'), second: {} });
    const [ana, bob] = [await site.account('Ana'), await site.account('Bob')];
    expect((await (await startGame(ana, bob, { rated: true })).play(X_WINS)).result).toBeTruthy();
    const listeners = "select 1 from pg_stat_activity where usename = 'site' and query = 'select 1'";
    await expect.poll(() => query({ url: socketUrl() }, listeners), { timeout: 20_000 }).toHaveLength(2);
    expect(await command(site.storage, 'backup', file('site.db'))).toMatchObject({ status: 0, err: '' });
    expect(await command(storageOf('second'), 'restore', file('site.db'))).toMatchObject({ status: 0, err: '' });
    await site.stop();
  });

  test('a renewed root certificate is read, and `prefer` follows a server that gives up TLS', async () => {
    cpSync(file('other.crt'), file('renewed.crt'));
    const renewed = new Connector(urlFor('either', `sslmode=verify-ca&sslrootcert=${file('renewed.crt')}`), {}, {});
    cpSync(file('root.crt'), file('renewed.crt'));
    const preferring = new Connector(urlFor('either', ''), {}, { HOME: files });
    expect([await outcomeOf(renewed), await outcomeOf(preferring)]).toEqual(['TLS', 'TLS']);
    await restart('off');
    expect(await outcomeOf(preferring)).toBe('plain');
    await expectAsPsql(MODES.map((mode) => [urlFor('either', `sslmode=${mode}`)]));
  });
});
