import { describe, expect, test } from 'vitest';
import { openSite } from '../testing/site.fixture.ts';
import { startGame, X_WINS } from '../testing/visitor.fixture.ts';

const site = await openSite({}, { second: {} });
const password = 'a long secret';
const login = (name, typed = password) => site.visitor().enter('/api/login', { name, password: typed });

describe.concurrent('accounts', () => {
  test('a name keeps its accents, and is one name in any letter case or Unicode form', async () => {
    const player = await site.account('Jòj] 五');
    expect(await player.ok('/api/me')).toMatchObject({
      name: 'Jòj] 五',
      guest: false,
      rating: { value: 1500, deviation: 350 },
      points: 0,
    });
    for (const name of ['JÒJ] 五', 'jo\u0300j] 五', ' Ｊòj]  五 ']) {
      expect(await site.visitor().refusal('/api/signup', { name, password: 'not their secret' })).toBe(
        '409 name-taken',
      );
      expect((await login(name)).id).toBe(player.id);
    }
    expect((await player.ok(`/api/players/${encodeURIComponent('jòj] 五')}`)).id).toBe(player.id);
  });

  test('of several who take one name or its look-alikes at once, one gets it', async () => {
    const tries = await Promise.all(
      ['Race', 'Race', 'R\u0430ce'].map((name, index) =>
        site.visitor().request('/api/signup', { name, password: password + index }),
      ),
    );
    expect(tries.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  });

  test.each([
    ...['a', 'x'.repeat(31), 'a\u0000b', 'a\u200bb', 'a\nb', '..', 'guest#1234', 'Ana\ufffc', 'Ana\ufffd'].map(
      (name) => [{ name, password }, '400 bad-name'],
    ),
    [{ name: 'Guest 1234', password }, '409 name-taken'],
    [{ name: 'Short', password: '1234567' }, '400 bad-password'],
    [{ name: true, password }, '400 malformed'],
    ['{"name":', '400 malformed'],
    [{ name: 'Large', password: 'x'.repeat(5000) }, '413 too-large'],
  ])('a bad sign-up is refused with its cause (%#)', async (body, refusal) => {
    expect(await site.visitor().refusal('/api/signup', body)).toBe(refusal);
  });

  test('a look-alike of a name is taken until that name is free, and a name that merely resembles it is not', async () => {
    const ali = await site.account('Ali');
    for (const name of ['\u0410li', 'AIi'])
      expect(await site.visitor().refusal('/api/signup', { name, password })).toBe('409 name-taken');
    await Promise.all(['All', 'Alì'].map((name) => site.account(name)));
    await ali.ok('/api/me/delete', { password });
    await site.account('\u0410li');
  });

  test('the cookie is HttpOnly and SameSite, and Secure only behind HTTPS', async () => {
    const cookie = async (headers) =>
      (await site.visitor(headers).on(site.at(0)).request('/api/guest', {})).headers.get('set-cookie');
    expect(await cookie({ origin: site.at(0).url })).toMatch(/HttpOnly; SameSite=Lax$/);
    expect(await cookie({ origin: 'https://senk.example', 'x-forwarded-host': 'senk.example' })).toMatch(
      /HttpOnly; Secure; SameSite=Lax$/,
    );
  });

  test.each(['https://elsewhere.example', 'null', 'http://127.0.0.1:1'])(
    'a page at %s gets neither a request nor a socket',
    async (origin) => {
      expect(await site.visitor({ origin }).refusal('/api/guest', {})).toBe('403 foreign-origin');
      await expect(site.visitor({ origin }).connect('/api/lobby/socket')).rejects.toThrow('403');
    },
  );

  test.each(['/api/signup', '/api/login'])('a guest keeps finished and running games through %s', async (path) => {
    const name = `Keeper ${path.length}`;
    if (path === '/api/login') await site.account(name);
    const [guest, other] = [await site.guest(), await site.guest()];
    const finished = await startGame(guest, other);
    await finished.play(X_WINS);
    const running = await startGame(guest, other);
    await guest.enter(path, { name, password });
    expect((await guest.ok('/api/me/games')).games).toMatchObject([{ id: finished.id, players: { x: { name } } }]);
    (await guest.join(running.id)).send({ type: 'move', ply: 0, point: 'h8' });
    expect((await running.o.state(({ moves }) => moves.length === 1)).players.x.name).toBe(name);
  });

  test('the recovery code works once, however it is typed, and ends the old sessions', async () => {
    const player = await site.account();
    const recovery = {
      name: player.name,
      code: player.recoveryCode.toLowerCase().replaceAll('-', ' '),
      password: 'another secret',
    };
    expect((await site.visitor().ok('/api/recover', recovery)).recoveryCode).not.toBe(player.recoveryCode);
    expect(await site.visitor().refusal('/api/recover', recovery)).toBe('401 wrong-code');
    expect(await player.refusal('/api/me')).toBe('401 signed-out');
    expect((await login(player.name, 'another secret')).id).toBe(player.id);
  });

  test('a new password ends the other sessions, and signing out everywhere ends all, sockets too', async () => {
    const player = await site.account();
    const phone = await login(player.name);
    expect(await player.refusal('/api/me/password', { password: 'not the one', newPassword: 'another secret' })).toBe(
      '401 wrong-password',
    );
    await player.ok('/api/me/password', { password, newPassword: 'another secret' });
    expect(await phone.refusal('/api/me')).toBe('401 signed-out');
    const tablet = await login(player.name, 'another secret');
    const socket = await tablet.connect('/api/lobby/socket');
    await player.ok('/api/logout', { everywhere: true });
    expect([await socket.closed, await tablet.refusal('/api/me')]).toEqual([4001, '401 signed-out']);
    expect(await tablet.refusal('/api/logout', { everywhere: true })).toBe('401 signed-out');
    expect(await tablet.ok('/api/logout', {})).toEqual({});
  });

  test('the data can be downloaded; deleting frees the name, resigns the games, and leaves the opponent theirs', async () => {
    const [player, other] = [await site.account(), await site.guest()];
    const game = await startGame(player, other);
    await game.play('h8i9');
    const data = await player.ok('/api/me/export');
    expect(data).toMatchObject({ player: { name: player.name }, games: [{ moves: ['h8', 'i9'] }] });
    expect(JSON.stringify(data)).not.toMatch(/scrypt|hash/);
    await player.ok('/api/me/delete', { password });
    expect(await other.ok(`/api/games/${game.id}`)).toMatchObject({
      players: { x: { name: '' } },
      result: { winner: 'o', reason: 'resigned' },
    });
    expect((await site.account(player.name)).id).not.toBe(player.id);
  });

  test('guesses are limited, even when sent at once, and lock out no other name', async () => {
    const [victim, classmate] = [await site.account(), await site.account()];
    const guess = (_, index) =>
      site
        .visitor({ 'x-forwarded-for': `192.0.2.${index}` })
        .refusal('/api/login', { name: victim.name, password: 'wrong guess' });
    const refusals = await Promise.all(Array.from({ length: 14 }, guess));
    expect(refusals.filter((refusal) => refusal === '429 too-many-attempts')).toHaveLength(4);
    expect((await login(classmate.name)).id).toBe(classmate.id);
  });

  test('no secret is stored as it was given', async () => {
    const own = await openSite();
    const player = await own.account();
    await own.stop();
    const stored = JSON.stringify([
      await own.query('select * from players'),
      await own.query('select * from sessions'),
    ]);
    expect(stored).toContain(player.id);
    for (const secret of [password, player.recoveryCode, player.cookie.split('=')[1]])
      expect(stored).not.toContain(secret);
  });

  test('OpenAPI describes the routes from their schemas', async () => {
    const { paths } = await site.visitor().ok('/api/openapi.json');
    expect(paths['/api/challenges'].post.requestBody.content['application/json'].schema.required).toEqual([
      'rated',
      'clock',
    ]);
    expect(Object.keys(paths)).toEqual(expect.arrayContaining(['/api/guest', '/api/me', '/api/games/{id}']));
  });
});
