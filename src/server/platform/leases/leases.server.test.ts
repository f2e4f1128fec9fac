import { expect, test, vi } from 'vitest';
import { openTimedSite, START } from '../../testing/time.fixture.ts';

test('a lease lasts while it is renewed, and for 2 s after', async () => {
  const site = await openTimedSite();
  const a = await site.startProcess();
  const first = a.leases.own;
  await site.pass(5000, a);
  await site.pass(2000);
  expect(a.leases.own).toEqual(expect.any(String));
  expect(a.leases.own).toBe(first);
  await site.pass(1);
  expect(a.leases.own).toBe(undefined);
});

test('a process that stalls takes a new lease, and the time between counts as downtime', async () => {
  const site = await openTimedSite();
  const a = await site.startProcess();
  const first = a.leases.own;
  await site.pass(1000, a);
  await site.pass(5000);
  await a.leases.renew();
  expect([undefined, first]).not.toContain(a.leases.own);
  expect(a.leases.view.leases.get(first)).toMatchObject({ alive_at: START + 1000, ended_at: START + 6000 });
  expect(a.leases.view.downtimes[0]).toEqual({ from: START + 1000, to: START + 6000 });
});

test('another process ends a silent lease, reports the outage once, and counts no downtime', async () => {
  const site = await openTimedSite();
  const [a, b] = [await site.startProcess(), await site.startProcess()];
  const silent = a.leases.own;
  b.leases.onOutage = vi.fn();
  await site.pass(2000, b);
  expect(b.leases.onOutage).not.toHaveBeenCalled();
  await site.pass(2000, b);
  expect(b.leases.onOutage).toHaveBeenCalledOnce();
  expect(b.leases.view.leases.get(silent)).toMatchObject({ alive_at: START, ended_at: START + 2500 });
  await a.leases.renew();
  expect(a.leases.view.downtimes.filter(({ to }) => to > START)).toEqual([]);
});

test.each([
  { isShared: true, silentMs: 999, downtimeMs: 0 },
  { isShared: true, silentMs: 1000, downtimeMs: 1000 },
  { isShared: false, silentMs: 1, downtimeMs: 1 },
])(
  'a start after a crash counts the downtime that it can be sure of: %j',
  async ({ isShared, silentMs, downtimeMs }) => {
    const site = await openTimedSite({ isShared });
    await site.startProcess();
    await site.pass(silentMs);
    expect((await site.startProcess()).leases.view.downtimeMs).toBe(downtimeMs);
  },
);

test('a lease that is released ends at once for the others', async () => {
  const site = await openTimedSite();
  const [a, b] = [await site.startProcess({ maxGames: 3 }), await site.startProcess({ maxGames: 4 })];
  expect(b.capacity.maxGames).toBe(7);
  await a.leases.release();
  await b.leases.renew();
  expect([a.leases.own, b.capacity.maxGames]).toEqual([undefined, 4]);
});

test('a machine that slept has lost its lease, though the site’s clock stood still', async () => {
  const site = await openTimedSite({ isShared: false });
  let sleptMs = 0;
  const a = await site.startProcess({ machineTime: { ...site.time, wall: () => site.time.wall() + sleptMs } });
  expect(a.leases.own).toBeDefined();
  sleptMs = 2001;
  expect(a.leases.own).toBe(undefined);
});

test('a query that a player waits for holds the lease back, however well it is renewed', async () => {
  const site = await openTimedSite();
  const a = await site.startProcess();
  const first = a.leases.own;
  const finish = vi.fn();
  const slow = a.leases.holdBackDuring(new Promise((resolve) => finish.mockImplementation(resolve)));
  await site.pass(1500, a);
  expect(a.leases.aliveAt).toBe(START);
  finish();
  await slow;
  await site.pass(500, a);
  expect([a.leases.own, a.leases.aliveAt]).toEqual([first, START + 2000]);

  void a.leases.holdBackDuring(new Promise(() => {}));
  await site.pass(3000, a);
  expect(a.leases.view.leases.get(first)).toMatchObject({ alive_at: START + 2000, ended_at: expect.any(Number) });
});

test('after a fault, waiters are refused with its cause, and a new lease is taken at most once a second', async () => {
  const site = await openTimedSite();
  const a = await site.startProcess();
  const waiting = a.leases.nextRenewal();
  a.leases.abandon({ code: 'SQLITE_FULL' });
  await expect(waiting).rejects.toMatchObject({ code: 'disk-full' });
  await site.pass(999, a);
  expect(a.leases.own).toBe(undefined);
  await site.pass(1, a);
  expect(a.leases.own).toBeDefined();
});

test('a lone process with no games renews without writing, until something is stored', async () => {
  const site = await openTimedSite({ isShared: false });
  const a = await site.startProcess();
  const renewIdly = async () => {
    await site.pass(1000);
    await a.leases.renew(false);
    return (await site.db.selectFrom('leases').select('alive_at').executeTakeFirst()).alive_at - START;
  };
  expect([await renewIdly(), await renewIdly(), await renewIdly()]).toEqual([0, 0, 0]);
  a.leases.storeNextRenewal();
  expect([await renewIdly(), await renewIdly()]).toEqual([4000, 4000]);
});
