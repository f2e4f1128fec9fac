import { expect, test } from 'vitest';
import { clientOf, openTimedSite, START } from '../testing/time.fixture.ts';

async function seek({ lobby }, playerId, more) {
  const client = clientOf(playerId);
  lobby.join(client);
  await lobby.receive(client, { type: 'seek', pool: '3+2', rated: true, ...more });
  return client;
}

const pairedCounts = (...clients) => clients.map((client) => client.sent('paired').length);

test('players 350 points apart are paired after 10 s, and not before', async () => {
  const site = await openTimedSite({ players: { ana: { rating: 1500 }, bob: { rating: 1850 } } });
  const a = await site.startProcess();
  const clients = [await seek(a, 'ana'), await seek(a, 'bob')];
  await site.pass(9999, a);
  await a.lobby.refresh();
  expect(pairedCounts(...clients)).toEqual([0, 0]);
  expect(clients[0].sent('lobby').at(-1).waiting).toHaveLength(2);
  await site.pass(1, a);
  await a.lobby.refresh();
  expect(pairedCounts(...clients)).toEqual([1, 1]);
  expect(clients[0].sent('lobby').at(-1).waiting).toEqual([]);
  expect(await site.db.selectFrom('seeks').selectAll().execute()).toEqual([]);
});

test('a player who has aborted twice waits 30 s, and is not listed meanwhile', async () => {
  const site = await openTimedSite({ players: { ana: { aborts: 2, aborted_at: START }, bob: {} } });
  const a = await site.startProcess();
  const [ana, bob] = [await seek(a, 'ana'), await seek(a, 'bob')];
  expect(ana.sent('delayed')).toEqual([{ type: 'delayed', ms: 30_000 }]);
  await site.pass(29_999, a);
  await a.lobby.refresh();
  expect(bob.sent('lobby').at(-1).waiting).toMatchObject([{ player: { id: 'bob' } }]);
  await site.pass(1, a);
  await a.lobby.refresh();
  expect(pairedCounts(ana, bob)).toEqual([1, 1]);
});

test('a probed seek lasts while its probes are answered, and no longer', async () => {
  const site = await openTimedSite({ players: { ana: {}, bob: {} } });
  const a = await site.startProcess();
  const ana = await seek(a, 'ana', { probed: true });
  const after = async (ms) => {
    await site.pass(ms, a);
    await a.lobby.refresh();
    return [ana.sent('probe').length, ana.sent('lapsed').length];
  };
  expect([await after(3999), await after(1), await after(5000)]).toEqual([
    [0, 0],
    [1, 0],
    [1, 0],
  ]);
  await a.lobby.receive(ana, { type: 'here' });
  expect([await after(4000), await after(5001)]).toEqual([
    [2, 0],
    [2, 1],
  ]);
  expect(pairedCounts(ana, await seek(a, 'bob'))).toEqual([0, 0]);
});

test('seeks on two processes make one game, and both players hear of it once, with no bus', async () => {
  const site = await openTimedSite({ players: { ana: { rating: 1500 }, bob: { rating: 1660 } } });
  const [a, b] = [await site.startProcess(), await site.startProcess()];
  const clients = [await seek(a, 'ana'), await seek(b, 'bob')];
  await site.pass(500, a, b);
  for (let round = 0; round < 2; round++) {
    await Promise.all([a, b].map(({ lobby }) => lobby.refresh()));
    await Promise.all([a, b].map(({ lobby }) => lobby.notifier.catchUp()));
  }
  const games = await site.db.selectFrom('games').select('id').execute();
  expect(games).toHaveLength(1);
  for (const client of clients) expect(client.sent('paired')).toEqual([{ type: 'paired', gameId: games[0].id }]);
});

test('nobody is paired with a seek whose process has been silent for a second', async () => {
  const site = await openTimedSite({ players: { ana: {}, bob: {} } });
  const [a, b] = [await site.startProcess(), await site.startProcess()];
  await seek(a, 'ana');
  await site.pass(1000, b);
  const bob = await seek(b, 'bob');
  expect(pairedCounts(bob)).toEqual([0]);
  await site.pass(500, a, b);
  await b.lobby.refresh();
  expect(pairedCounts(bob)).toEqual([1]);
});

test('a seek outlives its process’s lease, and is stored again under the next', async () => {
  const site = await openTimedSite({ players: { ana: {} } });
  const a = await site.startProcess();
  await seek(a, 'ana');
  await site.pass(5000);
  await a.leases.renew();
  await a.lobby.refresh();
  expect(await site.db.selectFrom('seeks').select(['lease', 'since']).execute()).toEqual([
    { lease: a.leases.own, since: START },
  ]);
});
