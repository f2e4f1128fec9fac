import { expect, test, vi } from 'vitest';
import { IS_POSTGRES, openSite } from '../testing/site.fixture.ts';
import { sitDown, startGame, X_WINS } from '../testing/visitor.fixture.ts';

const PATIENTLY = { timeout: 30_000 };
/** SQLite stores any bytes as text. */
const NOT_UTF8 = IS_POSTGRES ? "'?'" : "cast(x'ff' as text)";
const DAMAGED_STATES = [
  "'{' || state",
  "replace(state, 'turnSince', 'turnSincd')",
  "replace(state, 'h8', 'z8')",
  `${NOT_UTF8} || state`,
];

test('a damaged row spoils only itself', async () => {
  const site = await openSite();
  const [ana, bob] = await Promise.all([site.account('Ana'), site.account('Bob')]);
  const play = async (pos) => {
    const game = await startGame(ana, bob, { rated: true });
    await game.play(pos);
    await Promise.all([game.x, game.o].map((socket) => pos === X_WINS && socket.close()));
    return game.id;
  };
  const [finished, live] = [[], []];
  for (let count = 0; count <= DAMAGED_STATES.length; count++) {
    finished.unshift(await play(X_WINS));
    live.unshift(await play('h8i9'));
  }
  const challenge = () => ana.ok('/api/challenges', { rated: false, clock: null });
  const challenges = [await challenge(), await challenge()];
  await site.stop('SIGTERM');

  for (const [index, state] of DAMAGED_STATES.entries())
    await site.query(`update games set state = ${state} where id in ('${finished[index + 1]}', '${live[index + 1]}')`);
  for (const statement of [
    `update games set deadline = 1 where ended_at is null and id != '${live[0]}'`,
    `update challenges set side = 'y' where id = '${challenges[1].id}'`,
    `update players set rating = 1e300, name = name || ${NOT_UTF8}, points = 10, best_points = 2000000000, relist_at = 0 where name = 'Bob'`,
    "update players set points = 20, best_points = 10, relist_at = 0 where name = 'Ana'",
    'update allowances set full_at = full_at * 2',
    "update engine_builds set simd = 'AAAA'",
    `insert into wins (player_id, seed, build, level, side, moves, status, created_at)
      select '${ana.id}', '${'1'.repeat(16)}', id, 'eazy', 'x', '${X_WINS}', 'queued', 1 from engine_builds limit 1`,
  ])
    await site.query(statement);
  await site.start();
  const game = await sitDown(live[0], ana, bob);

  const idsAt = async (path, list = 'games') => (await ana.ok(path))[list].map(({ id }) => id);
  expect(await idsAt('/api/games')).toEqual([live[0]]);
  for (const path of ['/api/me/games', '/api/players/ana/games']) expect(await idsAt(path)).toEqual([finished[0]]);
  expect((await idsAt('/api/me/export')).sort()).toEqual([finished[0], live[0]].sort());
  expect(await idsAt('/api/challenges', 'challenges')).toEqual([challenges[0].id]);
  expect((await ana.ok('/api/players/ana')).ratings).toHaveLength(2);
  expect((await ana.request(`/api/games/${finished[1]}`)).body).toEqual({
    code: 'not-found',
    message: expect.stringContaining('damaged'),
  });
  await expect.poll(async () => (await ana.ok('/api/me')).playing, PATIENTLY).toEqual([live[0]]);
  await expect
    .poll(async () => (await ana.ok('/api/leaderboards/best')).top, PATIENTLY)
    .toMatchObject([{ name: 'Ana' }]);
  await vi.waitUntil(async () => (await ana.ok(`/api/wins/${'1'.repeat(16)}`)).status === 'forged', PATIENTLY);
  await site.guest();

  const { ratingChange } = await game.play('a1b1a2b2a3b3a4b4a5');
  for (const change of [ratingChange.x, ratingChange.o]) expect(Math.abs(change)).toBeLessThan(400);
  expect((await ana.ok('/api/leaderboards/points')).top).toMatchObject([
    { name: 'Ana' },
    { rating: expect.any(Number) },
  ]);
  await site.stop();
  expect(await site.query("select id from engine_builds where simd = 'AAAA'")).toEqual([]);
});
