// What release 1 stored opens whole. See fixtures/release-1/README.md.

import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { BUILD, unpackSites } from '../../../fixtures/release-1/release.fixture.ts';
import { serve } from '../../../tools/programs/senk.fixture.ts';
import { command, IS_POSTGRES, newFolder, newStorage, query } from '../testing/site.fixture.ts';
import { sitDown, Visitor } from '../testing/visitor.fixture.ts';

const folder = newFolder();
const sites = unpackSites(folder);
const { password, queuedWin, unsentWin } = sites;

/** A rating's deviation grows with time. */
const timeless = (answer) =>
  JSON.parse(JSON.stringify(answer), (key, value) => (key === 'deviation' ? expect.closeTo(value, 0) : value));

async function inPlace() {
  if (!IS_POSTGRES) return { folder: join(folder, 'sqlite') };
  const storage = await newStorage();
  // Lines that start with a backslash are for psql.
  await query(storage, readFileSync(join(folder, 'postgres.sql'), 'utf8').replace(/^\\.*/gm, ''));
  return storage;
}

const restored = (name) => async () => {
  const storage = await newStorage();
  expect((await command(storage, 'restore', join(folder, name))).out).toMatch(/^Restored 7 players and 3 games/);
  return storage;
};

/** This Senk with no engine of its own, so that it can replay only with the one that the release stored. */
function senkWithoutEngine() {
  const root = newFolder();
  for (const name of ['dist', 'package.json']) cpSync(name, join(root, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
  for (const name of ['dist/engine', 'dist/web/engine']) rmSync(join(root, name), { recursive: true });
  mkdirSync(join(root, 'dist/web/engine'));
  return [process.execPath, join(root, 'dist/cli/senk.js')];
}

const [kind, otherKind] = IS_POSTGRES ? ['postgres', 'sqlite'] : ['sqlite', 'postgres'];

describe.each([
  ['a site', sites[kind], inPlace],
  ['a backup of the other database', sites[otherKind], restored(`${otherKind}-backup.db`)],
])('%s from release 1', (_, { players, answers, challenge, live }, open) => {
  let site = { url: '' };
  const as = (player) => Object.assign(new Visitor(site), player);
  const statusOf = (player, { seed }) =>
    expect.poll(async () => (await as(player).ok(`/api/wins/${seed}`)).status, { timeout: 50_000, interval: 200 });

  beforeAll(async () => {
    const { folder = '', url = '' } = await open();
    const env = { ...process.env, SENK_DATA: folder, DATABASE_URL: url, SENK_LOG: 'error' };
    site = await serve(senkWithoutEngine(), { env });
    return site.stop;
  });

  test('answers what the release answered, to the same cookie', async () => {
    await statusOf(players.guestLike, queuedWin).toBe('accepted');
    for (const [path, answer] of Object.entries(answers)) {
      // The queued win has gone to the top since.
      const expected = answer.top ? { top: [{ name: 'Guest 1234' }, { ...answer.top[0], place: 2 }] } : answer;
      expect(await as(players.ana).ok(path), path).toMatchObject(timeless(expected));
    }
    for (const { id, name, cookie } of [players.guest, players.lookAlike, players.guestLike])
      expect(await as({ cookie }).ok('/api/me')).toMatchObject({ id, name });
  });

  test('goes on with its game in play, and its open challenge', async () => {
    const game = await sitDown(live.id, as(players.ana), as(players.joj));
    expect(game.x.game).toMatchObject({ ...live, result: null });
    // The hour without a server is charged to nobody.
    expect(Math.min(game.x.game.clock.x, game.x.game.clock.o)).toBeGreaterThan(live.control.initialMs / 2);
    expect(await game.play('h10a1h11a2h12')).toMatchObject({ result: { winner: 'x', reason: 'five' } });
    expect(game.x.game.ratingChange.x).toBeGreaterThan(0);

    const { gameId } = await as(players.guest).ok(`/api/challenges/${challenge}/accept`, {});
    const accepted = await sitDown(gameId, as(players.guest), as(players.lookAlike));
    expect([accepted.playerO.id, (await accepted.play('h8')).moves]).toEqual([players.lookAlike.id, ['h8']]);
  });

  test("replays a win with the release's own engine, and still serves that engine", async () => {
    await as(players.joj).ok('/api/wins', { ...unsentWin, seed: 'f'.repeat(16) });
    await as(players.joj).ok('/api/wins', unsentWin);
    await statusOf(players.joj, { seed: 'f'.repeat(16) }).toBe('forged');
    await statusOf(players.joj, unsentWin).toBe('accepted');
    expect((await as(players.joj).ok('/api/me')).points).toBe(30);

    const hash = createHash('sha256');
    for (const variant of ['simd', 'scalar'])
      hash.update(Buffer.from(await (await fetch(`${site.url}/engine/${BUILD}/${variant}.wasm`)).arrayBuffer()));
    expect(hash.digest('hex').slice(0, 16)).toBe(BUILD);
  });

  test('keeps its passwords, recovery codes and bans', async () => {
    for (const { id, name } of [players.ana, players.lookAlike, players.guestLike])
      expect(await new Visitor(site).ok('/api/login', { name, password })).toMatchObject({ id, name });
    const { id, name, recoveryCode: code } = players.joj;
    expect((await new Visitor(site).ok('/api/recover', { name, code, password: 'another secret' })).id).toBe(id);
    expect(await new Visitor(site).refusal('/api/login', { name: players.banned.name, password })).toBe('403 banned');
  });
});
