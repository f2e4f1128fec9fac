import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openSite } from '../testing/site.fixture.ts';
import { download, openTournament } from '../testing/tournament.fixture.ts';
import { SLOW, sitDown, startGame, X_WINS } from '../testing/visitor.fixture.ts';

const site = await openSite({ SENK_RATE_LIMITS: 'off' }, { second: {} });
const password = 'a long secret';
const RATED = { rated: true, clock: null };

test.concurrent('a token acts as its account, on requests and sockets, but cannot change who gets in', async () => {
  const owner = await site.account();
  const program = await owner.withToken();
  expect((await program.ok('/api/me')).id).toBe(owner.id);
  const { id: classId } = await program.ok('/api/classes', { name: '7B' });
  const forbidden = {
    '/api/me/password': { password, newPassword: 'another secret' },
    '/api/me/delete': { password },
    '/api/me/recovery-code': { password },
    '/api/me/recovery-code/confirm': {},
    '/api/me/tokens': {},
    [`/api/me/tokens/${program.tokenId}/revoke`]: {},
    '/api/logout': { everywhere: true },
    [`/api/classes/${classId}/delete`]: {},
    [`/api/classes/${classId}/week`]: undefined,
    [`/api/classes/${classId}/reset`]: { playerIds: ['abc'] },
    [`/api/classes/${classId}/remove`]: { playerId: 'abc' },
  };
  for (const [path, body] of Object.entries(forbidden))
    expect(await program.refusal(path, body), path).toBe('403 sign-in-needed');
  expect(await site.visitor({ cookie: `senk=${program.token}` }).refusal('/api/me')).toBe('401 signed-out');
  expect((await owner.request('/api/me', undefined, { authorization: 'Bearer of-a-proxy' })).body.id).toBe(owner.id);

  const game = await startGame(program, await site.guest());
  await game.play('h8');
  const stranger = await site.account();
  expect(await stranger.refusal(`/api/me/tokens/${program.tokenId}/revoke`, {})).toBe('404 not-found');
  await owner.ok(`/api/me/tokens/${program.tokenId}/revoke`, {});
  expect(await game.x.closed).toBe(4001);
  expect(await program.refusal('/api/me')).toBe('401 signed-out');
  expect(await (await site.guest()).refusal('/api/me/tokens', {})).toBe('403 account-needed');
});

test.concurrent('a token is shown once, stored hashed and never logged; ten may stand, until the password changes', async () => {
  const own = await openSite({ SENK_LOG: 'debug' }, { stdio: 'pipe' });
  const logged = text(own.servers[0].child.stderr);
  const owner = await own.bot();
  const first = await owner.withToken();
  await owner.ok('/api/me/password', { password, newPassword: 'another secret' });
  expect(await first.refusal('/api/me')).toBe('401 signed-out');
  const programs = await Promise.all(Array.from({ length: 10 }, () => owner.withToken()));
  expect(await owner.refusal('/api/me/tokens', {})).toBe('429 too-many-tokens');
  await programs[0].connect('/api/bot/socket');
  const shown = [await owner.ok('/api/me/tokens'), await programs[0].ok('/api/me/export')];
  for (const { tokens } of shown)
    expect(tokens.map(({ id }) => id).sort()).toEqual(programs.map(({ tokenId }) => tokenId).sort());
  await own.stop('SIGTERM');
  const traces = JSON.stringify([shown, await logged, await own.query('select * from sessions')]);
  expect(traces).toContain('/api/me/tokens');
  for (const { token } of programs) expect(traces).not.toContain(token.split('_')[2]);
});

test.concurrent("a bot is labelled, never changes a person's rating, and is rated among bots on their own board", async () => {
  const [person, bot, otherBot] = [await site.account(), await site.bot(), await site.bot()];
  expect([bot.bot, person.bot]).toEqual([true, undefined]);
  const direct = await person.ok('/api/challenges', { ...RATED, to: bot.name });
  expect(await bot.ok(`/api/challenges/${direct.id}`)).toMatchObject({ rated: false, recipient: { bot: true } });
  for (const [sender, taker] of [
    [person, bot],
    [bot, person],
  ]) {
    const end = await (await startGame(sender, taker, RATED)).play(X_WINS);
    expect([end.rated, end.ratingChange]).toEqual([false, undefined]);
    expect(Object.values(end.players).filter((player) => player.bot)).toMatchObject([{ id: bot.id }]);
  }
  expect((await person.ok('/api/me')).rating).toEqual(person.rating);

  expect((await (await startGame(bot, otherBot, RATED)).play(X_WINS)).ratingChange.x).toBeGreaterThan(0);
  const listed = async (board) => (await bot.ok(`/api/leaderboards/${board}`)).own;
  expect(await listed('bots')).toMatchObject({ name: bot.name, bot: true, provisional: true });
  expect([await listed('provisional'), await listed('rating')]).toEqual([null, null]);
  expect((await person.ok(`/api/players/${bot.name}`)).bot).toBe(true);
  expect((await person.ok(`/api/players?name=${bot.name}`)).players[0].bot).toBe(true);
  for (const path of [`/player/${bot.name}`, `/api/players/${person.name}/games.sgf`])
    expect(await download(person, path), path).toContain(`BOT ${bot.name}`);
});

test.concurrent('a bot stays out of pairing, open games and classes, and enters only a casual tournament that admits it', async () => {
  const [teacher, bot] = [await site.account(), await site.bot()];
  const lobby = await bot.connect('/api/lobby/socket');
  expect(await lobby.refusal({ type: 'seek', pool: '3+2', rated: false })).toBe('people-only');
  const open = await teacher.ok('/api/challenges', { ...SLOW, listed: true });
  const { id: classId } = await teacher.ok('/api/classes', { name: '7B' });
  const { code } = (await teacher.ok(`/api/classes/${classId}`)).settings;
  const closed = await openTournament(teacher, []);
  for (const [path, body] of [
    ['/api/challenges', { ...SLOW, listed: true }],
    [`/api/challenges/${open.id}/accept`, {}],
    ['/api/classes', { name: 'Bots' }],
    ['/api/classes/join', { code, realName: 'A B' }],
    [`${closed.path}/join`, {}],
  ])
    expect(await bot.refusal(path, body), path).toBe('403 people-only');
  for (const terms of [{ rated: true }, { classId }])
    await expect(openTournament(teacher, [], { bots: true, ...terms })).rejects.toThrow('malformed');

  const cup = await openTournament(teacher, [teacher, bot], { bots: true });
  expect((await cup.read()).standings.filter((row) => row.bot)).toMatchObject([{ playerId: bot.id }]);
  expect(await download(teacher, `${cup.path}/standings.csv`)).toContain(`BOT ${bot.name}`);

  const playing = await site.guest();
  await playing.ok(`/api/challenges/${open.id}/accept`, {});
  for (const [path, name] of [
    ['/api/signup', `was-${playing.id}`],
    ['/api/login', bot.name],
  ])
    expect(await playing.refusal(path, { name, password, bot: true })).toBe('409 already-playing');
  const guest = await site.guest();
  await closed.join(guest);
  await guest.enter('/api/signup', { name: `was-${guest.id}`, password, bot: true });
  expect((await closed.read()).standings).toEqual([]);
});

test.concurrent('a bot is listed while it is connected, hears of challenges and games, and gives way to a second copy', async () => {
  const [person, bot] = [await site.account(), await (await site.bot()).withToken()];
  await expect(person.connect('/api/bot/socket')).rejects.toThrow('403');
  async function untilListed(isSo) {
    for (;;) {
      const { bots } = await person.ok('/api/lobby/bots');
      const own = bots.find(({ player }) => player.id === bot.id);
      if (isSo(own)) return own;
      await sleep(50);
    }
  }
  const first = await bot.on(site.at(0)).connect('/api/bot/socket');
  expect(await first.next('bot')).toEqual({ type: 'bot', challenges: [], playing: [] });
  first.send({ type: 'offer', clock: null, opening: 'swap2' });
  expect(await untilListed(Boolean)).toMatchObject({ clock: null, rule: 'freestyle', opening: 'swap2', busy: false });

  const { id } = await person.on(site.at(1)).ok('/api/challenges', { rated: false, clock: null, toId: bot.id });
  expect((await first.next('bot')).challenges).toMatchObject([{ id, sender: { id: person.id } }]);
  const { gameId } = await bot.ok(`/api/challenges/${id}/accept`, {});
  expect((await first.until(({ playing }) => playing?.length > 0)).playing).toEqual([gameId]);
  await (await sitDown(gameId, person, bot)).play(X_WINS);
  await first.until(({ playing }) => playing?.length === 0);

  const second = await bot.on(site.at(1)).connect('/api/bot/socket');
  second.send({ type: 'offer', clock: null, busy: true });
  await first.next('replaced');
  await untilListed((own) => own?.busy);
  await second.close();
  await untilListed((own) => !own);
});
