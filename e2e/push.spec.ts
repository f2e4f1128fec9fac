// The page's side of Web Push. A browser subscribes only through its maker's service, so that one call is replaced.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchOptions } from '../tools/programs/chromium.ts';
import { startPushService } from '../tools/site/push-service.fixture.ts';
import { test as base, expect, offlineReady, play, press, status } from './fixtures.ts';
import { post, startSlowGame } from './online.ts';

const test = base.extend({
  serviceWorkers: 'allow',
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  service: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'senk-push-'));
    const service = await startPushService(folder);
    await use(service);
    service.close();
    rmSync(folder, { recursive: true });
  },
  env: ({ service }, use) => use(service.env),
});

// The headless shell shows no notifications.
test.use({ launchOptions: launchOptions(), permissions: ['notifications'] });

function replaceSubscribing(subscription) {
  const made = (key) => ({
    ...subscription,
    options: { applicationServerKey: Uint8Array.from(key).buffer },
    toJSON: () => subscription,
  });
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    sessionStorage.key64 = JSON.stringify([...applicationServerKey]);
    return made(applicationServerKey);
  };
  PushManager.prototype.getSubscription = async () =>
    sessionStorage.key64 ? made(JSON.parse(sessionStorage.key64)) : null;
}

test('notifications are offered after the first slow move, chosen by kind, and shown until their page is', async ({
  page,
  phone,
  site,
  service,
}) => {
  const friend = await phone();
  await page.addInitScript(replaceSubscribing, service.addDevice().subscription);
  for (const player of [page, friend]) await post(player, 'guest');
  const path = await startSlowGame(page, friend);
  const kinds = async () =>
    (await site.services.db.selectFrom('push_subscriptions').select('kinds').execute()).map((row) =>
      row.kinds.match(/\w+/g),
    );
  await page.goto('/play/slow');
  await expect(page.getByText('You can turn them on after your first slow move.')).toBeVisible();
  await offlineReady(page);
  await page.goto(path);
  await play(page, 'h8');
  await press(page, 'Send');
  await expect(status(page)).toContainText('A notification keeps you from missing a deadline.');
  expect(await kinds()).toEqual([]);
  await press(page, 'Notify me');
  await expect.poll(kinds).toEqual([['turn', 'challenge', 'deadline', 'result']]);
  await page.goto('/settings');
  await page.getByRole('link', { name: 'Notifications' }).click();
  await page.getByRole('checkbox', { name: 'Your turn' }).click();
  await expect.poll(kinds).toEqual([['challenge', 'deadline', 'result']]);

  await post(friend, `games/${path.slice(6)}/moves`, { ply: 1, point: 'i9' });
  const session = await page.context().newCDPSession(page);
  const registered = new Promise((done) => session.on('ServiceWorker.workerRegistrationUpdated', done));
  await session.send('ServiceWorker.enable');
  const [{ registrationId }] = (await registered).registrations;
  const data = JSON.stringify({ kind: 'turn', title: 'Your turn', body: 'Bob played i9.', path, turns: 1 });
  await session.send('ServiceWorker.deliverPushMessage', { origin: site.url, registrationId, data });
  await expect(page.getByRole('heading', { name: 'Your turn (1)' })).toBeVisible();
  const shown = () =>
    page.evaluate(async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(({ body }) => body));
  await expect.poll(shown).toEqual(['Bob played i9.']);
  await page.locator('.turns a').click();
  await expect.poll(shown).toEqual([]);
});
