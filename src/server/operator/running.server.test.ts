// What a running server does by itself, and what it shows its operator.

import { execFileSync } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { IS_POSTGRES, openSite } from '../testing/site.fixture.ts';
import { startGame, X_WINS } from '../testing/visitor.fixture.ts';

const CASUAL = { rated: false, clock: null };
const PATIENTLY = { timeout: 30_000 };

/** A limit on the size of files stands in for the disk, since it needs no privileges and can be lifted. */
const limitFiles = (site, bytes) =>
  execFileSync('prlimit', [`--pid=${site.servers[0].child.pid}`, `--fsize=${bytes}:unlimited`]);
const CAN_LIMIT_FILES = !IS_POSTGRES && process.platform === 'linux';

describe.concurrent('a server', () => {
  test('that is full turns new games away and keeps those in play; and its metrics and log tell of it, with no secret', async () => {
    const env = { SENK_MAX_GAMES: '1', SENK_METRICS_PORT: '0', SENK_LOG: 'debug' };
    const site = await openSite(env, { stdio: 'pipe' });
    const [server] = site.servers;
    const logged = text(server.child.stderr);
    await server.read();
    const [metricsUrl] = /http:\S+/.exec(await server.read());

    const [ana, friend, late] = [await site.account('Ana'), await site.guest(), await site.guest()];
    const { id } = await late.ok('/api/challenges', CASUAL);
    const { x, playerX, play, id: gameId } = await startGame(ana, friend);
    expect(await friend.refusal(`/api/challenges/${id}/accept`, {})).toBe('429 server-full');
    const lobby = await late.connect('/api/lobby/socket');
    expect(await lobby.refusal({ type: 'seek', pool: '1+0', rated: false })).toBe('server-full');
    await playerX.join(gameId);
    expect((await play(X_WINS)).result.winner).toBe('x');
    await vi.waitFor(() => friend.ok(`/api/challenges/${id}/accept`, {}), PATIENTLY);
    await site.visitor().request('/api/login?password=in-the-query', { name: 'Ana', password: 'a wrong secret' });

    expect((await (await fetch(metricsUrl)).text()).split('\n')).toEqual(
      expect.arrayContaining([
        'senk_moves_total 9',
        'senk_games_ended_total{reason="five"} 1',
        'senk_refusals_total{code="wrong-password"} 1',
        'senk_sockets 4',
        'senk_site_capacity_games 1',
        'senk_ready 1',
      ]),
    );
    expect(await ana.refusal('/metrics')).toBe('404 not-found');

    expect([await site.stop('SIGTERM'), await x.closed]).toEqual([0, 1012]);
    const log = await logged;
    const lines = log.trim().split('\n').map(JSON.parse);
    expect(lines).toContainEqual(expect.objectContaining({ level: 'debug', route: '/api/login', status: 401 }));
    expect(lines.at(-1)).toMatchObject({ level: 'info', msg: 'stopped' });
    for (const secret of ['secret', 'in-the-query', ana.cookie.split('=')[1], ana.recoveryCode, id, '127.0.0.1'])
      expect(log).not.toContain(secret);
  });

  test.each([
    ['answer', () => {}],
    ['have gone silent', ({ ws }) => ws.pause()],
  ])('that stops withdraws its seeks and offers, and logs no fault, when their clients %s', async (_, prepare) => {
    const site = await openSite({ SENK_LOG: 'error' }, { stdio: 'pipe' });
    const logged = text(site.servers[0].child.stderr);
    const [guest, bot] = [await site.guest(), await site.bot()];
    const [lobby, program] = [await guest.connect('/api/lobby/socket'), await bot.connect('/api/bot/socket')];
    lobby.send({ type: 'seek', pool: '5+3', rated: false });
    program.send({ type: 'offer', clock: null });
    await lobby.until(({ waiting }) => waiting?.length === 1);
    await vi.waitUntil(async () => (await guest.ok('/api/lobby/bots')).bots.length === 1, PATIENTLY);
    for (const socket of [lobby, program]) prepare(socket);

    expect([await site.stop('SIGTERM'), await logged]).toEqual([0, '']);
    expect(await site.query('select ticket from seeks union all select ticket from online_bots')).toEqual([]);
    for (const { ws } of [lobby, program]) ws.terminate();
  });

  test('clears away abandoned guests, challenges and sessions, and nothing else', async () => {
    const site = await openSite();
    const [idle, challenger, player, opponent] = await Promise.all([1, 2, 3, 4].map(site.guest));
    const [account, away] = [await site.account(), await site.account()];
    await (await startGame(player, opponent)).play(X_WINS);
    await challenger.ok('/api/challenges', CASUAL);
    const fresh = await site.guest();
    const { id } = await account.ok('/api/challenges', CASUAL);
    await site.stop();
    await site.query(`update players set created_at = 0 where id != '${fresh.id}'`);
    await site.query(`update challenges set created_at = 0 where id != '${id}'`);
    await site.query(`update sessions set expires_at = 0 where player_id in ('${away.id}', '${opponent.id}')`);
    await site.start();
    for (const gone of [idle, challenger])
      await vi.waitUntil(async () => (await gone.request('/api/me')).status === 401, PATIENTLY);
    await site.stop('SIGTERM');

    const ids = async (column, table) =>
      (await site.query(`select ${column} as id from ${table}`)).map((row) => row.id).sort();
    const idsOf = (...visitors) => visitors.map((visitor) => visitor.id).sort();
    expect(await ids('id', 'players')).toEqual(idsOf(player, opponent, account, away, fresh));
    expect(await ids('player_id', 'sessions')).toEqual(idsOf(player, account, fresh));
    expect(await ids('id', 'challenges')).toEqual([id]);
  });

  test.runIf(IS_POSTGRES)(
    'whose moves wait long for the database turns new games away, until they do not',
    async () => {
      const site = await openSite();
      const late = await site.guest();
      const { x, o } = await startGame(await site.guest(), await site.guest());
      await site.query(`create function crawl() returns trigger language plpgsql as 'begin perform pg_sleep(0.3); return new; end';
      create trigger crawl before update on games for each row execute function crawl()`);
      const isFull = async () => {
        const { status, body } = await late.request('/api/challenges', CASUAL);
        if (status === 200) await late.ok(`/api/challenges/${body.id}/cancel`, {});
        return body.code === 'server-full';
      };
      // On every other row, with the colours in pairs, so that nobody makes five.
      for (let ply = 0; !(await isFull()); ply++) {
        const point = 'acbdegfh'[ply % 8] + (1 + 2 * Math.floor(ply / 8));
        (ply % 2 === 0 ? x : o).send({ type: 'move', ply, point });
        await x.state(({ moves }) => moves.length > ply);
      }
      expect(x.game.result).toBe(null);
      await vi.waitUntil(async () => !(await isFull()), PATIENTLY);
    },
  );

  test.runIf(CAN_LIMIT_FILES)(
    'with no game in play is not ready once its disk is full, and is when it is not',
    async () => {
      const site = await openSite();
      limitFiles(site, 1000);
      for (const request of [['/api/guest', {}], ['/healthz']])
        expect(await site.visitor().refusal(...request)).toBe('503 disk-full');
      limitFiles(site, 'unlimited');
      await vi.waitFor(() => site.visitor().ok('/healthz'), PATIENTLY);
    },
  );

  test.runIf(CAN_LIMIT_FILES)(
    'that cannot write to its disk says so, charges no clock, and goes on when it can',
    async () => {
      const site = await openSite();
      const { id, x, o, play } = await startGame(await site.guest(), await site.guest(), {
        clock: { initialMs: 4000, incrementMs: 0 },
      });
      const { version } = await play('h8i9');
      limitFiles(site, 1000);
      expect(await x.refusal({ type: 'move', ply: 2, point: 'a1' })).toBe('disk-full');
      expect([await site.visitor().refusal('/api/guest', {}), await site.visitor().refusal('/healthz')]).toEqual([
        '503 disk-full',
        '503 disk-full',
      ]);
      await sleep(4500);
      expect((await site.visitor().join(id)).game).toMatchObject({ version, moves: ['h8', 'i9'], result: null });

      limitFiles(site, 'unlimited');
      await o.state((game) => game.version > version);
      expect(await play('a2')).toMatchObject({ moves: ['h8', 'i9', 'a2'], result: null });
      await site.stop();
      expect(await site.query('pragma integrity_check')).toEqual([{ integrity_check: 'ok' }]);
    },
  );
});
