import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { afterPeriod } from '../../online/glicko.ts';
import { command, IS_POSTGRES, openSite } from '../testing/site.fixture.ts';
import { sitDown, startGame, X_WINS } from '../testing/visitor.fixture.ts';

const POINTS = X_WINS.match(/[a-z]\d+/g);
const FRESH = { rating: 1500, deviation: 350, volatility: 0.06 };
const serveOn = ({ storage }) => command(storage, 'serve', '--port', '0', '--host', '127.0.0.1');

describe.concurrent('the server', () => {
  test('killed again and again in mid-move, loses no move that was seen, and changes each rating once', {
    timeout: 180_000,
  }, async () => {
    const site = await openSite();
    let games = await Promise.all(
      [0, 1, 2, 3].map(async () => startGame(await site.account(), await site.account(), { rated: true })),
    );
    // Each round, every game plays on as fast as it can, until so many moves have been seen in all.
    for (const killAfter of [5, 7, 9, 11]) {
      let seen = 0;
      const sendNext = ({ x, o }, { moves, result }) =>
        result || [x, o][moves.length % 2].send({ type: 'move', ply: moves.length, point: POINTS[moves.length] });
      await new Promise((killed) => {
        for (const game of games) {
          game.x.on('message', (news) => {
            if (news.type !== 'game') return;
            sendNext(game, news);
            if (++seen >= killAfter || games.every(({ x }) => x.game.result)) killed(site.stop());
          });
          sendNext(game, game.x.game);
        }
        if (games.every(({ x }) => x.game.result)) killed(site.stop());
      });
      await site.start();
      games = await Promise.all(
        games.map(async ({ id, x, o, playerX, playerO }) => {
          const again = await sitDown(id, playerX, playerO);
          for (const { game } of [x, o]) expect(again.x.game.moves.slice(0, game.moves.length)).toEqual(game.moves);
          return again;
        }),
      );
    }
    for (const { x, play, playerX, playerO } of games) {
      if (!x.game.result) await play(POINTS.slice(x.game.moves.length).join(''));
      for (const [player, score] of [
        [playerX, 1],
        [playerO, 0],
      ]) {
        expect((await player.ok('/api/me')).rating.value).toBeCloseTo(
          afterPeriod(FRESH, [{ opponent: FRESH, score }]).rating,
          6,
        );
      }
    }
  });

  test.each(['SIGKILL', 'SIGTERM', 'SIGSTOP'])(
    'down by %s for longer than a clock has, costs nobody the game',
    { timeout: 120_000 },
    async (signal) => {
      const site = await openSite();
      const { id, playerX, playerO, play } = await startGame(await site.guest(), await site.guest(), {
        clock: { initialMs: 6000, incrementMs: 0 },
      });
      await play('h8i9');
      if (signal === 'SIGSTOP') site.signal(signal);
      else await site.stop(signal);
      await sleep(7000);
      if (signal === 'SIGSTOP') site.signal('SIGCONT');
      else await site.start();
      expect((await sitDown(id, playerO, playerX)).x.game).toMatchObject({
        moves: ['h8', 'i9'],
        result: null,
        clock: { o: 6000 },
      });
    },
  );

  test('asleep for a while, takes a connection that has gone silent for its own fault, and holds that clock', async () => {
    const site = await openSite();
    const { x, o, play } = await startGame(await site.guest(), await site.guest(), {
      clock: { initialMs: 60_000, incrementMs: 0 },
    });
    const { version } = await play('h8i9');
    site.signal('SIGSTOP');
    x.ws.pause();
    await sleep(10_000);
    site.signal('SIGCONT');
    const { countdowns } = await o.state((game) => game.version > version && game.countdowns.length === 1);
    expect(countdowns).toMatchObject([{ kind: 'away', side: 'x' }]);
  });

  test('refuses a file that another process holds, and data from a newer version, which it leaves as it is', async () => {
    const site = await openSite();
    const player = await site.guest();
    if (!IS_POSTGRES) {
      expect(await serveOn(site)).toMatchObject({
        status: 1,
        err: expect.stringMatching(/^senk: .*another process holds it.*\n$/),
      });
    }
    expect((await player.ok('/api/me')).id).toBe(player.id);

    expect(await site.stop('SIGTERM')).toBe(0);
    await site.query("update facts set value = 99 where name = 'schema_version'");
    const before = await site.query('select * from facts order by name');
    expect(await serveOn(site)).toMatchObject({
      status: 1,
      err: expect.stringMatching(/^senk: .*version 99, from a newer Senk.*\n$/),
    });
    expect(await site.query('select * from facts order by name')).toEqual(before);
  });
});
