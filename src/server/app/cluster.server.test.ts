// Two processes on one PostgreSQL. The other server tests also run across two, where the database allows it.

import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { asAdministrator, IS_POSTGRES, openSite } from '../testing/site.fixture.ts';
import { sitDown, startGame, X_WINS } from '../testing/visitor.fixture.ts';

const AN_HOUR_FAST = '--import=data:text/javascript,Date.now=(now=>()=>now()+3600000)(Date.now)';
const SHORT = { clock: { initialMs: 5000, incrementMs: 0 } };
const PATIENTLY = { timeout: 30_000 };

describe.runIf(IS_POSTGRES)('two processes, one of them on a machine whose date is an hour fast', () => {
  let site = null;
  beforeAll(async () => {
    site = await openSite({}, { second: { NODE_OPTIONS: AN_HOUR_FAST } });
  });

  const guestAt = async (index) => (await site.guest()).on(site.at(index));
  const begin = async (terms, [xAt, oAt] = [0, 1]) => {
    const game = await startGame(await guestAt(xAt), await guestAt(oAt), terms);
    await game.play('h8i9');
    return game;
  };
  const statusOf = async (path, index = 0) => (await fetch(site.at(index).url + path)).status;
  const cutDatabase = () =>
    asAdministrator(`select pg_terminate_backend(pid) from pg_stat_activity where datname = '${site.storage.name}'`);

  test('keep time by the database, and end a game on time once', async () => {
    const { x, o, playerO, play } = await begin({ clock: { initialMs: 3000, incrementMs: 0 } }, [1, 0]);
    expect((await play('h9')).result).toBe(null);
    const endings = [await x.ended(), await o.ended()];
    expect(endings[0]).toEqual(endings[1]);
    expect(endings[0].result).toEqual({ winner: 'x', reason: 'time' });
    expect(await site.query(`select games, o_lost from players where id = '${playerO.id}'`)).toEqual([
      { games: 1, o_lost: 1 },
    ]);
  });

  test('pair each of a crowd once', async () => {
    const players = await Promise.all(Array.from({ length: 12 }, (_, index) => guestAt(index)));
    const lobbies = await Promise.all(players.map((player) => player.connect('/api/lobby/socket')));
    for (const lobby of lobbies) lobby.send({ type: 'seek', pool: '5+3', rated: false });
    const calls = await Promise.all(lobbies.map(async (lobby) => (await lobby.next('paired')).gameId));
    expect(new Set(calls).size).toBe(6);
    for (const [index, player] of players.entries())
      expect((await player.ok('/api/me')).playing).toEqual([calls[index]]);
    expect(lobbies.flatMap(({ inbox }) => inbox.filter(({ type }) => type === 'paired'))).toEqual([]);
  });

  test('find out by themselves what no notice told them', async () => {
    const { id, x, o, playerO } = await begin();
    const { version } = x.game;
    await site.query(`update games set version = version + 1, revision = revision + 1 where id = '${id}'`);
    await Promise.all([x, o].map((socket) => socket.state((game) => game.version === version + 1)));

    const lobby = await playerO.connect('/api/lobby/socket');
    await lobby.next('lobby');
    await site.query(`insert into games (id, x_id, o_id, rated, paired, version, state, created_at)
      select 'unannounced', x_id, o_id, 0, 0, 0, state, extract(epoch from now()) * 1000 + 100 from games where id = '${id}'`);
    expect((await lobby.next('paired')).gameId).toBe('unannounced');
    await site.query(`delete from sessions where player_id = '${playerO.id}'`);
    expect(await o.closed).toBe(4001);
  });

  test('without the database refuse moves and charge no clock; and then go on, seeks too', async () => {
    const { x, o, play } = await begin(SHORT);
    const lobby = await (await guestAt(0)).connect('/api/lobby/socket');
    lobby.send({ type: 'seek', pool: '10+5', rated: false });
    await lobby.until(({ waiting }) => waiting?.length === 1);

    await asAdministrator(`alter database ${site.storage.name} allow_connections false`);
    await cutDatabase();
    const { version } = x.game;
    expect(await x.refusal({ type: 'move', ply: 2, point: 'a1' })).toBe('unavailable');
    expect([await statusOf('/healthz'), await statusOf('/livez')]).toEqual([503, 200]);
    await sleep(5500);
    await asAdministrator(`alter database ${site.storage.name} allow_connections true`);

    expect(await o.state((game) => game.version > version)).toMatchObject({ result: null, moves: ['h8', 'i9'] });
    for (const index of [0, 1]) await expect.poll(() => statusOf('/healthz', index), PATIENTLY).toBe(200);
    expect((await play('a1')).result).toBe(null);
    (await (await guestAt(1)).connect('/api/lobby/socket')).send({ type: 'seek', pool: '10+5', rated: false });
    expect((await lobby.next('paired')).gameId).toBeTypeOf('string');
  });

  test('do not charge a move that hangs in the database while the lease could still be renewed', async () => {
    const { id, x, o } = await begin({ clock: { initialMs: 1500, incrementMs: 60_000 } });
    await site.query(`create function hang() returns trigger language plpgsql as 'begin perform pg_sleep(4); return null; end';
      create trigger hang before update on games for each row
      when (new.id = '${id}' and new.state like '%h8i9a1%') execute function hang()`);
    x.send({ type: 'move', ply: 2, point: 'a1' });
    const { version } = o.game;
    expect(await o.state((game) => game.version > version)).toMatchObject({ result: null });
    await site.query('drop function hang cascade');
  });

  test('give a player whom they could not let back in the time to return again', async () => {
    const { id, x, o, playerX } = await begin({}, [0, 0]);
    await x.close();
    const { version } = await o.state(({ countdowns }) => countdowns[0].kind === 'away');
    await site.query('alter table sessions rename to hidden');
    await expect(playerX.join(id)).rejects.toThrow();
    await site.query('alter table hidden rename to sessions');
    expect(await o.state((game) => game.version > version)).toMatchObject({ result: null });
  });

  test('when one is killed, hold its player’s clock, though it would have run out before the death was known', async () => {
    const { id, o, playerX, playerO } = await begin({ clock: { initialMs: 1500, incrementMs: 60_000 } });
    await site.stopOne(0);
    const held = await o.state(({ countdowns, result }) => result || countdowns[0].kind === 'away');
    expect(held).toMatchObject({ result: null, countdowns: [{ kind: 'away', side: 'x' }] });
    await site.startOne(0);
    expect((await playerO.ok(`/api/games/${id}`)).clock).toEqual(held.clock);
    const back = await playerX.on(site.at(1)).join(id);
    expect(back.game.countdowns[0]).toMatchObject({ kind: 'time', side: 'x' });
  });

  test('are each replaced in turn, and a game goes on through it', async () => {
    let game = await startGame(await guestAt(0), await guestAt(1), { clock: { initialMs: 60_000, incrementMs: 0 } });
    await game.play(X_WINS.slice(0, 4));
    for (const index of [0, 1]) {
      const sentAway = index === 0 ? game.x : game.o;
      expect([await site.stopOne(index, 'SIGTERM'), await sentAway.closed]).toEqual([0, 1012]);
      game = await sitDown(game.id, game.playerX.on(site.at(1 - index)), game.playerO.on(site.at(1 - index)));
      await game.play(X_WINS.slice(4 + 4 * index, 8 + 4 * index));
      if (index === 0) await site.startOne(0);
    }
    expect((await game.play(X_WINS.slice(12))).result).toEqual({ winner: 'x', reason: 'five' });
  });
});
