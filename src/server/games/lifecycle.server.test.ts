// How games start and end, and the columns by which they are found.

import { expect, test } from 'vitest';
import { rulesetOf } from '../../rules/ruleset.ts';
import { clientOf, openTimedSite } from '../testing/time.fixture.ts';
import { handleEndings } from './endings.ts';
import { liveGames } from './lists.ts';

const players = { ana: {}, bob: {} };
const TERMS = {
  playerIds: ['ana', 'bob'],
  sides: 'fixed',
  rated: true,
  rules: rulesetOf({}),
  control: null,
  origin: 'challenge',
};

const start = ({ starter }, terms) => starter.start({ ...TERMS, ...terms }, async () => true);

/** Both players connect, and play `points` by turns. */
async function play({ rooms }, id, ...points) {
  const clients = TERMS.playerIds.map(clientOf);
  for (const client of clients) rooms.join(id, client);
  await rooms.tick(id);
  for (const [ply, point] of points.entries()) await rooms.receive(id, clients[ply % 2], { type: 'move', ply, point });
  return clients;
}

test('a game whose offer has gone, or that finds the site full, leaves nothing behind', async () => {
  const site = await openTimedSite({ players });
  const a = await site.startProcess({ maxGames: 1 });
  const started = [];
  a.store.bus.on('started', ({ gameId }) => started.push(gameId));
  expect(await a.starter.start(TERMS, async () => false)).toBe(undefined);
  const [first, second] = await Promise.allSettled([start(a), start(a)]);
  expect(second.reason).toMatchObject({ code: 'server-full' });
  expect(started).toEqual([first.value]);
  expect(await site.db.selectFrom('games').select(['id', 'x_id']).execute()).toEqual([
    { id: first.value, x_id: 'ana' },
  ]);
});

test('a game whose players never meet stops taking a place after 30 s', async () => {
  const site = await openTimedSite({ players });
  const a = await site.startProcess({ maxGames: 2 });
  await play(a, await start(a));
  await start(a);
  const countAfter = async (ms) => {
    await site.pass(ms, a);
    await a.capacity.count();
    return a.capacity.liveGames;
  };
  expect([await countAfter(29_999), await countAfter(1)]).toEqual([2, 1]);
});

test('a live game is listed from its first move', async () => {
  const site = await openTimedSite({ players });
  const a = await site.startProcess();
  const [moved, unmoved] = [await start(a), await start(a)];
  await play(a, moved, 'h8');
  await play(a, unmoved);
  expect((await liveGames(a.store)).games).toMatchObject([{ id: moved, plies: 1 }]);
});

test('a game whose process died, and that nobody came back to, is found after 60 s and aborted', async () => {
  const site = await openTimedSite({ players });
  const [a, b] = [await site.startProcess(), await site.startProcess()];
  const [orphan, healthy] = [await start(a), await start(b)];
  await play(a, orphan, 'h8', 'i9');
  await play(b, healthy, 'h8', 'i9');
  const foundAfter = async (ms) => {
    await site.pass(ms, b);
    b.rooms.needingTick.clear();
    await b.sweeper.findOrphans();
    return [...b.rooms.needingTick];
  };
  expect([await foundAfter(62_000), await foundAfter(500), await foundAfter(500)]).toEqual([[], [orphan], []]);
  await b.rooms.tick(orphan);
  expect((await b.rooms.snapshot(orphan)).result).toEqual({ winner: null, reason: 'aborted' });
});

test('each ending is handled once, though its process died, a handler failed, and two processes try together', async () => {
  const site = await openTimedSite({ players });
  const [a, b, c] = [await site.startProcess(), await site.startProcess(), await site.startProcess()];
  const [won, damaged] = [await start(a), await start(a)];
  const [ana] = await play(a, won, 'h8', 'i9');
  await a.rooms.receive(won, ana, { type: 'resign' });
  await site.db.updateTable('games').set({ state: '{' }).where('id', '=', damaged).execute();
  await a.rooms.tick(damaged);
  await a.leases.release();

  const handled = [];
  const addPoints = async (trx, endings) => {
    handled.push(...endings);
    await trx
      .updateTable('players')
      .set((row) => ({ points: row('points', '+', endings.length) }))
      .execute();
  };
  await expect(handleEndings(b.store, [addPoints, () => Promise.reject(new Error('no'))])).rejects.toThrow('no');
  handled.length = 0;
  await Promise.all([b, c, b].map(({ store }) => handleEndings(store, [addPoints])));
  await handleEndings(c.store, [addPoints]);

  expect(handled.map(({ game_id, winner, reason }) => [game_id, winner, reason]).sort()).toEqual(
    [
      [won, 'o', 'resigned'],
      [damaged, null, 'aborted'],
    ].sort(),
  );
  expect(await site.db.selectFrom('players').select('points').execute()).toEqual([{ points: 2 }, { points: 2 }]);
});
