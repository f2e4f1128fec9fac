import { expect, test } from 'vitest';
import { DAY_MS } from '../../online/fair-play.ts';
import { Janitor } from '../operator/janitor.ts';
import { acceptChallenge, makeChallenge } from '../pairing/challenges.ts';
import { clientOf, openTimedSite } from '../testing/time.fixture.ts';
import { SLOW } from '../testing/visitor.fixture.ts';
import { remindPlayers } from './jobs.ts';
import { turnUpdateFor } from './turns.ts';

const HOUR_MS = 3_600_000;

async function openSlowSite(options) {
  const site = await openTimedSite({ players: { x: {}, o: {} } });
  const node = await site.startProcess(options);
  const start = async (pos) => {
    const terms = { playerIds: ['x', 'o'], sides: 'fixed', rated: true, control: null, daysPerMove: 2 };
    const id = await node.starter.start({ ...terms, origin: 'challenge', takerId: 'x' }, async () => true);
    for (const [ply, point] of pos.entries())
      await node.rooms.actFor(id, ply % 2 ? 'o' : 'x', { type: 'move', ply, point });
    return id;
  };
  const rowOf = (id) => site.db.selectFrom('games').selectAll().where('id', '=', id).executeTakeFirst();
  return { site, node, start, rowOf };
}

test('only the deadline ends a slow game, and one without both first moves is aborted', async () => {
  const { site, node, start, rowOf } = await openSlowSite({ maxGames: 0 });
  const [unstarted, begun] = [await start(['h8']), await start(['h8', 'i9'])];
  const client = clientOf('x');
  node.rooms.join(begun, client);
  await node.rooms.tick(begun);
  expect((await rowOf(begun)).lease).toBe('');
  client.close();
  await site.skip(2 * DAY_MS - 1, node);
  expect((await node.rooms.snapshot(begun)).countdowns).toEqual([{ kind: 'time', side: 'x', ms: 1 }]);
  await node.capacity.count();
  expect([node.rooms.count, node.capacity.liveGames]).toEqual([0, 0]);

  await site.skip(1, node);
  await node.sweeper.sweep();
  await expect
    .poll(async () => [(await rowOf(unstarted)).result, (await rowOf(begun)).result])
    .toEqual(['aborted', 'o']);
  await expect(node.rooms.actFor(begun, 'x', { type: 'move', ply: 2, point: 'a1' })).rejects.toThrow(
    'The game is over.',
  );
  const players = await site.db.selectFrom('players').select(['slow_side_balance', 'aborts']).orderBy('id').execute();
  expect(players).toEqual([-1, 1].map((balance) => ({ slow_side_balance: balance, aborts: 0 })));
});

test('each outage is given back once, long after its leases have been cleared away', async () => {
  const { site, node, start, rowOf } = await openSlowSite();
  const id = await start(['h8', 'i9']);
  let running = node;
  for (const downMs of [5 * DAY_MS, HOUR_MS]) {
    await site.skip(10 * HOUR_MS, running);
    await running.leases.release();
    await site.skip(downMs);
    running = await site.startProcess();
    await site.skip(HOUR_MS, running);
    await new Janitor(running.store).cleanUp();
  }
  const other = await site.startProcess();
  const { revision } = await rowOf(id);
  const { games, now, snapshots } = await turnUpdateFor(other, 'x', {});
  expect([games[0].dueAt - now, snapshots[0].countdowns[0].ms]).toEqual([26 * HOUR_MS, 26 * HOUR_MS]);
  expect((await rowOf(id)).revision).toBe(revision);

  await site.skip(26 * HOUR_MS - 1, running, other);
  for (const { rooms } of [running, other]) expect((await rooms.snapshot(id)).countdowns[0].ms).toBe(1);
  const moved = await other.rooms.actFor(id, 'x', { type: 'move', ply: 2, point: 'a1' });
  expect(moved.countdowns).toEqual([{ kind: 'time', side: 'o', ms: 2 * DAY_MS }]);
});

test('the mover is reminded once, whichever processes look', async () => {
  const { site, node, start } = await openSlowSite();
  const other = await site.startProcess();
  const id = await start(['h8', 'i9']);
  const device = {
    token_hash: '',
    endpoint: '',
    p256dh: '',
    auth: '',
    language: 'en',
    kinds: 'deadline',
    host: '',
    created_at: 0,
  };
  await site.db
    .insertInto('push_subscriptions')
    .values(['x', 'o'].map((side) => ({ ...device, id: side, player_id: side })))
    .execute();
  const remindedAfter = async (ms) => {
    await site.skip(ms, node, other);
    await Promise.all([node, other].map(({ store }) => remindPlayers(store)));
    return (await site.db.deleteFrom('notifications').returningAll().execute()).map((row) => row.subscription_id);
  };
  expect(await remindedAfter(36 * HOUR_MS - 1)).toEqual([]);
  expect(await remindedAfter(1)).toEqual(['x']);
  await node.rooms.actFor(id, 'o', { type: 'say', phrase: 'hello' });
  expect(await remindedAfter(HOUR_MS)).toEqual([]);
  await node.rooms.actFor(id, 'x', { type: 'move', ply: 2, point: 'a1' });
  expect(await remindedAfter(36 * HOUR_MS)).toEqual(['o']);
});

test('a slow challenge lasts 30 days, and a reusable one 30 days from its last use', async () => {
  const { site, node } = await openSlowSite();
  const [o, x] = await site.db.selectFrom('players').selectAll().orderBy('id').execute();
  const [plain, reusable] = [
    await makeChallenge(node.store, o, SLOW),
    await makeChallenge(node.store, o, { ...SLOW, reusable: true }),
  ];
  const leftAfter = async (days) => {
    await site.skip(days * DAY_MS, node);
    await new Janitor(node.store).cleanUp();
    return (await site.db.selectFrom('challenges').select('id').orderBy('reusable').execute()).map(({ id }) => id);
  };
  expect(await leftAfter(29)).toEqual([plain, reusable]);
  await acceptChallenge(node.store, node.starter, reusable, x);
  expect(await leftAfter(29)).toEqual([reusable]);
  expect(await leftAfter(2)).toEqual([]);
});

test('no slow game starts while a process of an older release serves', async () => {
  const { site, node, start } = await openSlowSite();
  const older = await site.startProcess();
  await site.db.updateTable('leases').set({ downtime: null }).where('id', '=', older.leases.own).execute();
  await node.leases.renew();
  await expect(start([])).rejects.toMatchObject({ code: 'unavailable' });
  await older.leases.release();
  await node.leases.renew();
  expect(await start([])).toMatch(/^\w{12}$/);
});
