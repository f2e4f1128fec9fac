import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { startPushService } from '../../../tools/site/push-service.fixture.ts';
import { command, newFolder, newStorage, openSite } from '../testing/site.fixture.ts';
import { SLOW, startSlowGame, X_WINS } from '../testing/visitor.fixture.ts';

const service = await startPushService(newFolder());
const site = await openSite(service.env, { second: {} });
afterAll(() => service.close());

async function subscribe(player, choices = {}, ...answers) {
  const device = service.addDevice(...answers);
  await player.ok('/api/me/push', { ...device.subscription, ...choices });
  return device;
}

const receivedBy = ({ received }, count) =>
  vi.waitUntil(() => received.length >= count && received, { timeout: 60_000 });
const subscriptionsOf = async (player) => (await player.ok('/api/me/export')).pushSubscriptions;

test.concurrent('each device is told once, in its language, of the kinds that it wants', async () => {
  const [a, b] = [await site.guest(), await site.visitor().enter('/api/guest', { nickname: 'Ti Jo' })];
  const [all, results] = [await subscribe(a, { language: 'ht' }), await subscribe(a, { kinds: ['result'] })];
  const { id } = await b.ok('/api/challenges', { ...SLOW, toId: a.id });
  const [{ vapid, headers }] = await receivedBy(all, 1);
  expect(vapid).toMatchObject({ isSigned: true, aud: service.origin, publicKey: (await a.ok('/api/push/key')).key });
  expect(headers).toMatchObject({ 'content-encoding': 'aes128gcm', ttl: '604800', topic: id });

  const game = await startSlowGame(a, b);
  await game.play('h8');
  await receivedBy(all, 2);
  await game.play('i9');
  await game.send(b, { type: 'resign' });
  await Promise.all([receivedBy(all, 3), receivedBy(results, 1)]);
  await game.send(b, { type: 'rematch', action: 'offer' });
  expect(await receivedBy(all, 4)).toMatchObject([
    { title: 'Vizitè Ti Jo ba ou yon defi', body: '3 jou pa kou · Amikal', path: `/challenge/${id}`, turns: 0 },
    { title: 'Se tou pa ou', body: 'Vizitè Ti Jo jwe h8.', path: `/game/${game.id}`, turns: 1 },
    { title: 'Ou genyen!', turns: 0 },
    { title: 'Vizitè Ti Jo mande revanj' },
  ]);
  expect(results.received).toMatchObject([{ title: 'You won!', body: 'Your game with Guest Ti Jo' }]);
});

test.concurrent('a failure is tried again, a subscription that is gone is dropped, and no redirect is followed', async () => {
  const [a, b] = [await site.guest(), await site.guest()];
  const target = service.addDevice();
  const redirect = [307, { location: target.subscription.endpoint }];
  const [flaky, gone, moved] = [
    await subscribe(a, {}, [503]),
    await subscribe(a, {}, [410]),
    await subscribe(a, {}, redirect),
  ];
  await (await startSlowGame(a, b)).play('h8');
  expect((await receivedBy(flaky, 2)).map(({ kind }) => kind)).toEqual(['turn', 'turn']);
  await vi.waitUntil(async () => (await subscriptionsOf(a)).length === 2, { timeout: 60_000, interval: 2000 });
  const kept = (await subscriptionsOf(a)).map(({ endpoint }) => endpoint);
  expect(kept).not.toContain(gone.subscription.endpoint);
  expect([gone, moved, target].map(({ received }) => received.length)).toEqual([1, 1, 0]);
});

test.concurrent('a subscription needs a known service and real keys, and ends with its session', async () => {
  const [a, b] = [await site.account(), await site.guest()];
  const { subscription } = service.addDevice();
  const refusal = (change) => a.refusal('/api/me/push', { ...subscription, ...change });
  expect(await refusal({ endpoint: subscription.endpoint.replace('https', 'http') })).toBe('400 unknown-push-service');
  expect(await refusal({ keys: { ...subscription.keys, p256dh: 'B'.repeat(87) } })).toBe('400 malformed');
  expect(await refusal({ keys: { ...subscription.keys, auth: 'AAAA' } })).toBe('400 malformed');

  const second = await site.visitor().enter('/api/login', { name: a.name, password: 'a long secret' });
  const [kept, signedOut, turnedOff] = [await subscribe(a), await subscribe(second), await subscribe(a)];
  await second.ok('/api/logout', {});
  await a.ok('/api/me/push', { ...turnedOff.subscription, kinds: [] });
  await (await startSlowGame(a, b)).play(X_WINS);
  await vi.waitUntil(() => kept.received.some(({ kind }) => kind === 'result'), { timeout: 60_000 });
  expect([signedOut.received, turnedOff.received]).toEqual([[], []]);
  expect(await subscriptionsOf(a)).toHaveLength(1);
});

test.concurrent('a queued message, and the keys, outlive a crash and a restore from a backup', async () => {
  const first = await openSite(service.env);
  const [a, b] = [await first.guest(), await first.guest()];
  const device = await subscribe(a, {}, [429, { 'retry-after': '3600' }]);
  await (await startSlowGame(a, b)).play('h8');
  await receivedBy(device, 1);
  await first.stop();
  await first.query('update notifications set due_at = 0 returning 1');
  const [file, storage] = [join(newFolder(), 'backup.db'), await newStorage()];
  expect((await command(first.storage, 'backup', file)).status).toBe(0);
  expect((await command(storage, 'restore', file)).status).toBe(0);
  await openSite(service.env, { storage });
  const [before, after] = await receivedBy(device, 2);
  expect([after.body, after.vapid.publicKey]).toEqual([before.body, before.vapid.publicKey]);
});
