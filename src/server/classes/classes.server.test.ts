import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openSite } from '../testing/site.fixture.ts';
import { download, openTournament, several } from '../testing/tournament.fixture.ts';
import { startGame, X_WINS } from '../testing/visitor.fixture.ts';

const site = await openSite({ SENK_RATE_LIMITS: 'off' }, { second: {} });
const CASUAL = { rated: false, clock: null };

const signIn = (at, { name, password }) => at.visitor().enter('/api/login', { name, password });

async function openClass(names, at = site) {
  const teacher = await at.account();
  const { id } = await teacher.ok('/api/classes', { name: '7B' });
  const path = `/api/classes/${id}`;
  const { cards } = await teacher.ok(`${path}/pupils`, { names });
  const pupils = await Promise.all(cards.map((card) => signIn(at, card)));
  return { teacher, id, path, cards, pupils, code: (await teacher.ok(path)).settings.code };
}

test.concurrent("every route of a class is refused to a visitor, a stranger and another teacher, and the teacher's to a pupil", async () => {
  const [own, other] = await Promise.all([openClass(['Ana Bèl', 'Jak Pyè']), openClass(['Lwi Jan'])]);
  const [playerId, stranger] = [own.pupils[1].id, await site.account()];
  const teachers = {
    '': { name: 'Mine' },
    '/delete': {},
    '/roster': { text: 'A B' },
    '/pupils': { names: ['A B'] },
    '/reset': { playerIds: [playerId] },
    '/unlock': { playerIds: [playerId] },
    '/remove': { playerId },
    '/week': undefined,
    '/table.csv': undefined,
  };
  const { paths } = await stranger.ok('/api/openapi.json');
  const routes = Object.keys(paths).flatMap((path) => /^\/api\/classes\/\{id\}(.*)/.exec(path)?.[1] ?? []);
  expect(routes.sort()).toEqual([...Object.keys(teachers), '/leave'].sort());
  for (const [route, body] of [...Object.entries(teachers), ['/leave', {}]])
    expect(await own.pupils[0].refusal(own.path + route, body), route).toBe('403 not-teacher');
  for (const [route, body] of [...Object.entries(teachers), ['/leave', {}], ['']]) {
    expect(await site.visitor().refusal(own.path + route, body), route).toBe('401 signed-out');
    for (const outsider of [stranger, other.teacher, other.pupils[0]])
      expect(await outsider.refusal(own.path + route, body), route).toBe('404 not-found');
  }
  for (const route of ['/reset', '/unlock', '/remove'])
    expect(await other.teacher.refusal(other.path + route, teachers[route]), route).toBe('404 not-found');

  const cup = await openTournament(own.teacher, own.pupils, { classId: own.id });
  for (const outsider of [stranger, other.teacher, other.pupils[0]]) {
    for (const [route, body] of [[''], ['/standings.csv'], ['/games.sgf'], ['/join', {}], ['/start', {}]])
      expect(await outsider.refusal(cup.path + route, body), route).toBe('404 not-found');
    for (const route of ['/socket', '/boards/socket'])
      await expect(outsider.connect(cup.path + route)).rejects.toThrow();
  }
  await expect(openTournament(other.teacher, [], { classId: own.id })).rejects.toThrow('not-teacher');

  const [pupil, classmate] = own.pupils;
  await openTournament(pupil, []);
  expect((await classmate.ok(own.path)).tournaments).toMatchObject([{ id: cup.id }]);
  for (const path of [own.path, cup.path, '/api/me', '/api/me/export', `/api/players/${classmate.name}`])
    expect(JSON.stringify(await pupil.ok(path)), path).not.toMatch(new RegExp(`Ana B|Jak P|${own.code}`));
});

test.concurrent('an account that a teacher made is off the public lists and meets only its class, until they allow more', async () => {
  const { teacher, path, pupils } = await openClass(['A A', 'B B']);
  const [[pupil, classmate], stranger] = [pupils, await site.account()];
  const game = await startGame(pupil, classmate, { rated: true });
  await game.play('h8a1');
  expect(JSON.stringify(await stranger.ok('/api/games'))).not.toContain(game.id);
  await game.play(X_WINS.slice(4));
  const isPublic = async () => [
    (await stranger.request(`/api/players/${pupil.name}`)).status === 200,
    JSON.stringify(await stranger.ok(`/api/players?name=${pupil.name}`)).includes(pupil.id),
    (await pupil.ok('/api/leaderboards/provisional')).own !== null,
  ];
  expect(await isPublic()).toEqual([false, false, false]);

  const [link, strangers] = [await pupil.ok('/api/challenges', CASUAL), await stranger.ok('/api/challenges', CASUAL)];
  const open = await openTournament(stranger, []);
  for (const [who, route, body] of [
    [stranger, `/api/challenges/${link.id}/accept`, {}],
    [pupil, `/api/challenges/${strangers.id}/accept`, {}],
    [pupil, '/api/challenges', { ...CASUAL, to: stranger.name }],
    [stranger, '/api/challenges', { ...CASUAL, to: pupil.name }],
    [pupil, `${open.path}/join`, {}],
    [pupil, '/api/classes', { name: 'Mine' }],
  ])
    expect(await who.refusal(route, body), route).toBe('403 class-only');
  const lobbies = [];
  for (const seeker of [stranger, pupil, classmate]) {
    lobbies.push(await seeker.connect('/api/lobby/socket'));
    lobbies.at(-1).send({ type: 'seek', pool: '3+2', rated: false });
  }
  const { gameId } = await lobbies[1].until((event) => event.gameId);
  expect((await classmate.ok('/api/me')).playing).toEqual([gameId]);
  await lobbies[0].close();

  await teacher.ok(path, { isOpen: true });
  expect(await isPublic()).toEqual([true, true, true]);
  await open.join(pupil);
  await teacher.ok(path, { isOpen: false });
  expect((await open.read()).standings).toEqual([]);
  expect(await isPublic()).toEqual([false, false, false]);
});

test.concurrent('a pupil with an account joins by the code, and the teacher has no power over that account', async () => {
  const { teacher, id, path, code, pupils } = await openClass(['A A']);
  const own = await site.account();
  for (const _ of [1, 2]) expect(await own.ok('/api/classes/join', { code, realName: 'Own One' })).toEqual({ id });
  expect((await teacher.ok(`${path}/week`)).pupils).toMatchObject([{ isMade: true }, { realName: 'Own One' }]);
  await startGame(own, pupils[0]);
  for (const route of ['reset', 'unlock'])
    expect(await teacher.refusal(`${path}/${route}`, { playerIds: [own.id] })).toBe('403 own-account');
  await teacher.ok(`${path}/remove`, { playerId: own.id });
  expect(await own.ok('/api/me')).not.toHaveProperty('classes');
  await teacher.ok(path, { newCode: true });
  expect(await own.refusal('/api/classes/join', { code, realName: 'Own One' })).toBe('404 not-found');
});

test.concurrent('the teacher lifts a lock-out and resets a password, and a list sent twice adds nobody twice', async () => {
  const { teacher, path, cards, pupils } = await openClass(['Jan Pyè', 'Jan Pyè']);
  expect((await teacher.ok(`${path}/pupils`, { names: ['jan pyè', 'New One', 'Jan Pyè'] })).cards).toHaveLength(1);
  const [card] = cards;
  await several(10, () => signIn(site, { ...card, password: 'a wrong guess' }).catch(() => {}));
  await expect(signIn(site, card)).rejects.toThrow('too-many-attempts');
  await teacher.ok(`${path}/unlock`, { playerIds: [card.playerId] });
  await signIn(site, card);

  const [fresh] = (await teacher.ok(`${path}/reset`, { playerIds: [card.playerId] })).cards;
  expect(await pupils[0].refusal('/api/me')).toBe('401 signed-out');
  await expect(signIn(site, card)).rejects.toThrow('wrong-password');
  expect((await signIn(site, fresh)).id).toBe(card.playerId);
  await teacher.ok(`${path}/remove`, { playerId: cards[1].playerId });
  await expect(signIn(site, cards[1])).rejects.toThrow('wrong-password');
});

test.concurrent('the table and the week count games, progress and repeated mistakes, and in CSV no name is a formula', async () => {
  const { teacher, path, pupils } = await openClass(['=1+1', 'Zo;@SUM(A1) "Z"']);
  await teacher.ok(path, { homework: { guide: 'looking' } });
  for (const _ of [1, 2]) await (await startGame(...pupils)).play('h8a1i9a3j10a5k11a7l12');
  const done = { version: 1, data: '' };
  const entries = { 'guide.looking': done, 'beat.easy.x': done, 'puzzle.abc': { version: 3, data: '' } };
  await pupils[1].ok('/api/me/progress', { playerId: pupils[1].id, cursor: 0, entries });

  expect(await pupils[1].ok(path)).toMatchObject({
    homework: { guide: 'looking' },
    table: [
      { playerId: pupils[0].id, place: 1, won: 2, score: 2 },
      { playerId: pupils[1].id, place: 2, lost: 2, score: 0 },
    ],
  });
  const [winner, loser] = (await teacher.ok(`${path}/week`)).pupils;
  expect(winner).toMatchObject({ games: 2, rung: 0, mistakes: [], hasFinishedGuide: false });
  expect(loser).toMatchObject({ puzzles: 1, guides: 1, hasFinishedGuide: true });
  expect(loser.mistakes).toEqual([{ kind: 'diagonal-three', games: 2 }]);
  expect(loser.rung).toBeGreaterThan(0);
  expect((await download(teacher, `${path}/table.csv`)).split('\r\n').slice(1, 3)).toEqual([
    `1,"'=1+1",${pupils[0].name},2,2,0,0,0,2,0,0`,
    `2,"Zo;'@SUM(A1) ""Z""",${pupils[1].name},0,0,0,2,${loser.rung},2,1,1`,
  ]);
});

test.concurrent('40 pupils behind one address sign in and play within the default limits, and deletion takes their names', async () => {
  const own = await openSite();
  const names = Array.from({ length: 40 }, (_, index) => `Elèv Sekrè ${index}`);
  const { teacher, id, path, pupils } = await openClass(names, own);
  const cup = await openTournament(teacher, pupils, { classId: id, rounds: 2, breakSeconds: 0 });
  for (const pupil of pupils)
    for (const socket of [`${cup.path}/socket`, '/api/lobby/socket']) await pupil.connect(socket);
  await cup.command('start');
  await cup.playOut();
  const { table } = await teacher.ok(path);
  expect(table.map(({ won, lost }) => won + lost)).toEqual(names.map(() => 2));
  expect((await teacher.ok('/api/me/export')).classes[0].pupils).toHaveLength(40);

  await teacher.ok(`${path}/delete`, {});
  expect(await pupils[0].ok('/api/me')).toMatchObject({ confined: true });
  await own.stop('SIGTERM');
  expect(await own.query('select * from pupils')).toEqual([]);
  if (own.storage.folder)
    for (const file of readdirSync(own.storage.folder, { withFileTypes: true }).filter((entry) => entry.isFile()))
      expect(readFileSync(join(own.storage.folder, file.name)).includes('Sekrè'), file.name).toBe(false);
});
