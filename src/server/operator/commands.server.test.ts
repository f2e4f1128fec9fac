import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SCHEMA_VERSION } from '../platform/database/migrations.ts';
import { openSqlite } from '../platform/database/sqlite.ts';
import { command, IS_POSTGRES, newFolder, newStorage, openSite, query } from '../testing/site.fixture.ts';
import { sitDown, startGame, X_WINS } from '../testing/visitor.fixture.ts';

const PASSWORD = 'a long secret';
const refusalWith = (text) => ({
  status: 1,
  out: '',
  err: expect.stringMatching(new RegExp(`^senk: .*${text}.*\\n$`)),
});

/** Every row of every table, found by the database's own list of them. */
async function dump(storage, skipped = []) {
  const listing = storage.url
    ? "select tablename as name from pg_tables where schemaname = 'public'"
    : "select name from sqlite_master where type = 'table'";
  const tables = {};
  for (const { name } of await query(storage, listing)) {
    if (!skipped.includes(name))
      tables[name] = (await query(storage, `select * from ${name}`)).map((row) => JSON.stringify(row)).sort();
  }
  return tables;
}

/** Two accounts, with one rated game behind them and one in play. */
async function populate(site) {
  const [ana, bob] = [await site.account('Ána'), await site.account("Bob'); --")];
  await (await startGame(ana, bob, { rated: true })).play(X_WINS);
  const live = await startGame(ana, bob, { clock: { initialMs: 60_000, incrementMs: 0 } });
  await live.play('h8i9');
  return { ana, bob, live };
}

describe.concurrent('the operator', () => {
  test('backs up a running site, and restores it whole, but never over other data', async () => {
    const site = await openSite();
    const { ana, bob, live } = await populate(site);
    const folder = newFolder();
    const file = join(folder, 'the backup.db');

    // Another game is written to for as long as the backup takes.
    const busy = await startGame(await site.guest(), await site.guest());
    let isSaving = true;
    const saving = command(site.storage, 'backup', file).finally(() => {
      isSaving = false;
    });
    for (let socket = busy.x; isSaving; socket = await busy.playerX.join(busy.id)) await socket.close();
    expect(await saving).toEqual({ status: 0, err: '', out: `Saved 4 players and 3 games in ${file}\n` });
    expect([readdirSync(folder), statSync(file).mode & 0o777]).toEqual([['the backup.db'], 0o600]);
    await site.stop();

    const target = await newStorage();
    if (!IS_POSTGRES) {
      const crashed = join(site.storage.folder, 'senk.db');
      expect(await command(target, 'restore', crashed)).toEqual(refusalWith('lacks the latest moves'));
    }
    expect((await command(target, 'restore', file)).out).toMatch(/^Restored 4 players and 3 games/);
    const [before, after] = [await dump(site.storage, ['leases']), await dump(target, ['leases'])];
    for (const tables of [before, after]) tables.games = tables.games.filter((row) => !row.includes(busy.id));
    // The limits on sign-ins fill up again, and may have been cleared away meanwhile.
    expect({ ...after, allowances: [] }).toEqual({ ...before, allowances: [] });

    const refusals = await Promise.all([command(target, 'restore', file), command(target, 'backup', file)]);
    expect(refusals).toEqual([refusalWith('already has players'), refusalWith('exists already')]);
    const restored = await openSite({}, { storage: target });
    const again = await sitDown(live.id, ana.on(restored), bob.on(restored));
    expect((await again.play('h9')).moves).toEqual(['h8', 'i9', 'h9']);
  });

  test.runIf(!IS_POSTGRES)('is told what is wrong with a backup, and with a folder', async () => {
    const folder = newFolder();
    const { db, prepare } = await openSqlite(join(folder, 'newer'));
    prepare(`create table facts as select 'schema_version' as name, ${SCHEMA_VERSION + 1} as value`).run([]);
    await db.destroy();
    const whole = readFileSync(join(folder, 'newer'));
    for (const [name, bytes] of Object.entries({
      text: 'not a database\n'.repeat(50),
      empty: '',
      cut: whole.subarray(0, 5000),
    }))
      writeFileSync(join(folder, name), bytes);
    const target = { folder: join(folder, 'site') };
    for (const [name, cause] of Object.entries({
      text: 'not a database',
      empty: 'holds no Senk site',
      cut: 'malformed|damaged',
      newer: 'from a newer Senk',
      missing: 'there is no file',
    })) {
      expect(await command(target, 'restore', join(folder, name))).toEqual(refusalWith(`(${cause})`));
    }
    expect(await command(target, 'ban', 'Ana')).toEqual(refusalWith('there is no site'));
    expect(readdirSync(folder).sort()).toEqual(['cut', 'empty', 'newer', 'text']);
  });

  test.runIf(IS_POSTGRES)('moves a stopped SQLite site to PostgreSQL, row for row', async () => {
    const site = await openSite({}, { storage: { folder: newFolder() } });
    const { ana, bob, live } = await populate(site);
    const target = await newStorage();
    const move = () => command(site.storage, 'move', '--database-url', target.url);
    expect(await move()).toEqual(refusalWith('stop it first'));
    await site.stop('SIGTERM');
    expect((await move()).out).toMatch(/^Copied 2 players and 2 games/);
    expect(await dump(target)).toEqual(await dump(site.storage));

    const moved = await openSite({}, { storage: target });
    expect((await moved.visitor().ok('/api/login', { name: 'ána', password: PASSWORD })).id).toBe(ana.id);
    expect((await (await sitDown(live.id, ana.on(moved), bob.on(moved))).play('h9')).moves).toHaveLength(3);
  });

  test('renames, bans and unbans, while the server runs and while it does not', async () => {
    // Longer than a socket's path may be.
    const storage = IS_POSTGRES ? await newStorage() : { folder: join(newFolder(), 'deep '.repeat(25)) };
    const site = await openSite({}, { storage });
    const { ana, bob, live } = await populate(site);
    const run = (...args) => command(storage, ...args);
    const login = (name) => site.visitor().request('/api/login', { name, password: PASSWORD });
    if (!IS_POSTGRES) expect(statSync(join(storage.folder, 'operator')).mode & 0o777).toBe(0o700);

    expect(
      await Promise.all([run('rename', 'nobody', 'Zed'), run('rename', bob.name, 'ÁNA'), run('rename', bob.name, 'x')]),
    ).toEqual([refusalWith('no account is named "nobody"'), refusalWith('"Ána" is taken'), refusalWith('2 to 30')]);
    expect((await run('rename', bob.name, 'Robert')).out).toBe("Bob'); -- is now Robert.\n");
    await live.x.state(({ players }) => players.o.name === 'Robert');

    expect((await run('ban', 'robert')).out).toBe('Robert is banned.\n');
    expect([await live.o.closed, await bob.refusal('/api/me')]).toEqual([4001, '401 signed-out']);
    expect(await login('Robert')).toMatchObject({ status: 403, body: { code: 'banned' } });
    const recovery = { name: 'Robert', password: PASSWORD, code: bob.recoveryCode };
    expect(await site.visitor().refusal('/api/recover', recovery)).toBe('403 banned');
    expect((await ana.ok('/api/me')).name).toBe('Ána');

    await site.stop();
    expect((await run('unban', 'Robert')).out).toBe('Robert may sign in again.\n');
    await site.start();
    expect((await site.visitor().ok('/api/recover', recovery)).id).toBe(bob.id);
  });
});
