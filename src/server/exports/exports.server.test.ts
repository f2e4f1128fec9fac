import { once } from 'node:events';
import { get } from 'node:http';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seedFinishedGames } from '../../../tools/site/finished-games.ts';
import { seedAccounts } from '../../../tools/site/storage.ts';
import { mainLine } from '../../notation/game-tree.ts';
import { makePos } from '../../notation/pos.ts';
import { openText } from '../../notation/read.ts';
import { dateFilter, exportedGame } from '../../protocol/exports.ts';
import { newStorage, openSite } from '../testing/site.fixture.ts';
import { download, openTournament } from '../testing/tournament.fixture.ts';
import { startGame, X_WINS } from '../testing/visitor.fixture.ts';

const DAY_MS = 86_400_000;
const SEEDED = 450;
const storage = await newStorage();
const [veteran, rival, ...busiest] = await seedAccounts(storage, 4);
await seedFinishedGames(storage, [busiest[0].id, busiest[1].id], 3000, (game) => game);
// Three games begin at each moment, so pages must break ties.
await seedFinishedGames(storage, [veteran.id, rival.id], SEEDED, (game) => Math.floor(game / 3) * DAY_MS);
const site = await openSite({}, { second: {}, storage });

const linesOf = async (visitor, path) => (await download(visitor, path)).split('\n').filter(Boolean).map(JSON.parse);

test.concurrent('every finished game comes once, newest first, and the dates choose among them', async () => {
  const path = `/api/players/${veteran.name}/games.ndjson`;
  const games = await linesOf(site.visitor(), path);
  expect(new Set(games.map(({ id }) => id)).size).toBe(SEEDED);
  expect(games.map(({ startedAt }) => startedAt)).toEqual(
    games.map((_, at) => Math.floor((SEEDED - 1 - at) / 3) * DAY_MS),
  );
  expect((await fetch(site.url + path)).headers.get('content-encoding')).toBe('gzip');
  expect(exportedGame.parse(games[0])).toEqual(games[0]);
  const days = async (query) => [
    ...new Set((await linesOf(site.visitor(), `${path}?${query}`)).map((game) => game.startedAt / DAY_MS)),
  ];
  expect(await days('since=1970-01-03&until=1970-01-04')).toEqual([3, 2]);
  expect(await days('since=0&until=1970-01-03T01:00:00+01:00')).toEqual([1, 0]);
  expect(await days('since=2030-01-01')).toEqual([]);
  for (const date of ['2027', '20270131', '2027-02-30', '31/01/2027', '2027-01-31T08:00:00'])
    expect(await site.visitor().refusal(`${path}?since=${date}`), date).toBe('400 malformed');
  expect(await site.visitor().refusal('/api/players/nobody/games.sgf')).toBe('404 not-found');
});

test('any moment reads back from each of its forms', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1e12, max: 4e12 }), (ms) => {
      const time = new Date(ms).toISOString();
      expect(dateFilter.parse({ since: time, until: String(ms) })).toEqual({ since: ms, until: ms });
      const { since, until } = dateFilter.parse({ since: time.slice(0, 10), until: time.slice(0, 10) });
      expect([since <= ms, ms < until, until - since]).toEqual([true, true, DAY_MS]);
    }),
  );
});

test.concurrent('SGF and NDJSON hold the same games, with names as text, and none that is in play or aborted', async () => {
  const [a, b] = [await site.account('a]b\\(;'), await site.account()];
  const cup = await openTournament(a, [a, b], { rounds: 1 });
  await cup.command('start');
  await cup.playOut();
  const aborted = await startGame(a, b);
  aborted.x.send({ type: 'resign' });
  await aborted.x.ended();
  await (await startGame(a, b)).play('h8i9');
  for (const path of [`/api/players/${encodeURIComponent(a.name)}`, cup.path]) {
    const [game, ...others] = await linesOf(b, `${path}/games.ndjson`);
    expect([game.moves.join(''), game.tournamentId, others]).toEqual([X_WINS, cup.id, []]);
    const file = openText(await download(b, `${path}/games.sgf`));
    const { next, names, result } = file.read().tree;
    expect([file.count, makePos(mainLine(next), 15), result]).toEqual([1, X_WINS, 'B+']);
    expect(names).toEqual({ x: game.players.x.name, o: game.players.o.name });
    expect(await download(b, `${path}/games.sgf?until=2001-01-01`)).toBe('');
  }
});

test.concurrent("a class's games are in no player's export, and in no stranger's list", async () => {
  const [teacher, member, stranger] = [await site.account(), await site.account(), await site.account()];
  const { id: classId } = await teacher.ok('/api/classes', { name: '7B' });
  const path = `/api/classes/${classId}`;
  const [card] = (await teacher.ok(`${path}/pupils`, { names: ['Ana Bèl'] })).cards;
  const pupil = await site.visitor().enter('/api/login', { name: card.name, password: card.password });
  await member.ok('/api/classes/join', { code: (await teacher.ok(path)).settings.code, realName: 'Jak Pyè' });
  await (await startGame(member, pupil)).play(X_WINS);
  const cup = await openTournament(teacher, [teacher, member], { classId, rounds: 1 });
  await cup.command('start');
  await cup.playOut();

  for (const viewer of [stranger, teacher])
    expect(await download(viewer, `/api/players/${member.name}/games.ndjson`)).toBe('');
  for (const hidden of [`/api/players/${pupil.name}`, cup.path])
    expect(await stranger.refusal(`${hidden}/games.ndjson`)).toBe('404 not-found');
  expect(await linesOf(teacher, `${cup.path}/games.ndjson`)).toMatchObject([{ round: 1 }]);
  const listed = async (viewer) => (await viewer.ok(`/api/players/${member.name}/games`)).games.length;
  expect([await listed(stranger), await listed(teacher), await listed(member)]).toEqual([0, 2, 2]);
});

test('past 50 exports at once, an address is refused until one goes', async () => {
  const own = site.at(0);
  const open = async () => (await once(get(`${own.url}/api/players/${busiest[0].name}/games.ndjson`), 'response'))[0];
  // Their turns come round so seldom that none can end before the last has begun.
  const readers = await Promise.all(Array.from({ length: 51 }, open));
  expect(readers.map(({ statusCode }) => statusCode).sort()).toEqual([...Array(50).fill(200), 429]);
  for (const reader of readers) reader.destroy();
  await expect.poll(async () => (await open()).destroy().statusCode, { timeout: 20_000 }).toBe(200);
});

test('the OpenAPI file has every route of programs', async () => {
  const { paths } = await site.visitor().ok('/api/openapi.json');
  for (const owner of ['players/{name}', 'tournaments/{id}']) {
    const { parameters, responses } = paths[`/api/${owner}/games.ndjson`].get;
    expect(parameters.map(({ name }) => name)).toEqual(expect.arrayContaining(['since', 'until']));
    expect(responses[200].content['application/x-ndjson'].schema.required).toContain('moves');
    expect(paths).toHaveProperty([`/api/${owner}/games.sgf`]);
  }
  for (const path of ['me/tokens', 'me/tokens/{id}/revoke', 'lobby/bots', 'bot/socket'])
    expect(paths).toHaveProperty([`/api/${path}`]);
});
