// Ranking points on a second device, and on a phone that two accounts share.

import { readFileSync } from 'node:fs';
import { installedBuild } from '../src/engine/installed.ts';
import { beatComputer, expect, openWith, play, press, status, stored, test } from './fixtures.ts';
import { PASSWORD, post, submit } from './online.ts';

const home = (page) => page.getByRole('link', { name: 'Senk, home' }).click();
const expectPoints = (page, text) =>
  expect(page.locator('.stats dd, .identity small').first()).toHaveText(RegExp(`(^|· )${text}$`));

async function signIn(page, name) {
  await page.goto('/account');
  await submit(page, 'Sign in', { name, password: PASSWORD });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
}

test.beforeEach(async ({ request }) => {
  for (const name of ['Ana', 'Bob']) await request.post('/api/signup', { data: { name, password: PASSWORD } });
});

test('signed in, the figures are the account’s on every device, and nobody else’s', async ({ page, phone }) => {
  await signIn(page, 'Ana');
  await page.goto('/play/computer');
  await beatComputer(page);
  await expect(status(page)).toHaveText(/\+10 points .* 10 points in all/);
  await expect.poll(async () => Object.values((await stored(page, 'senk.online')).wins)[0].state).toBe('counted');
  await expect(status(page)).toHaveText(/\+10 points .* 10 points in all/);

  const second = await phone();
  await signIn(second, 'Ana');
  await second.goto('/');
  await expect(second.locator('.identity')).toContainText('Ana Rating 1500? · 10 points');
  for (const path of ['/history', '/player/Ana']) {
    await second.goto(path);
    await expect(second.locator('.stats')).toHaveText(/10 points.*Easy in \d+ turns/);
  }
  await second.route('**/api/**', (route) => route.abort());
  await second.goto('/play/computer');
  await expect(second.locator('.seat').first()).toContainText('10 points');

  await page.goto('/account');
  await press(page, 'Sign out');
  await page.getByText('An account is a name').waitFor();
  await page.goto('/history');
  await expectPoints(page, '0 points');
  await expect(page.getByText('show when it is signed in')).toBeVisible();
  await signIn(page, 'Bob');
  await page.goto('/history');
  await expectPoints(page, '0 points');
  await expect(page.getByText('No finished game yet.')).toBeVisible();
});

test('a win made offline counts at once, and waits for the account that made it', async ({ page }) => {
  await signIn(page, 'Ana');
  await page.route('**/api/wins', (route) => route.abort());
  await page.goto('/play/computer');
  await beatComputer(page);
  await home(page);
  await expectPoints(page, '10 points');

  await post(page, 'logout');
  await page.unroute('**/api/wins');
  await signIn(page, 'Bob');
  await home(page);
  await expectPoints(page, '0 points');
  await post(page, 'logout');
  await signIn(page, 'Ana');
  await expect.poll(async () => (await (await page.request.get('/api/me')).json()).points).toBe(10);
  await home(page);
  await expectPoints(page, '10 points');
});

test('the very same game, mirrored, says that it counts once', async ({ page }) => {
  for (const [id, moves, last, says] of [
    ['1', 'h8a1i8a2j8a3k8a4', 'l8', /\+100 points .* 100 points in all/],
    ['2', 'h8o1g8o2f8o3e8o4', 'd8', 'It counts once'],
  ]) {
    const game = { size: 15, moves, clock: null, drawOffer: null, outcome: null };
    const fields = { id: id.repeat(16), seed: id.repeat(16), side: 'x', level: 'expert', practice: false };
    await openWith(page, '/play/computer', 'senk.computer', { ...fields, build: await installedBuild(), game });
    await play(page, last);
    await expect(status(page)).toContainText(says);
  }
  await home(page);
  await expectPoints(page, '100 points');
});

test('a win that release 1 sent is shown as the points of the account that was signed in, and of no other', async ({
  page,
}) => {
  const values = JSON.parse(readFileSync('fixtures/release-1/local-storage.json', 'utf8'));
  const sentSeeds = Object.keys(values).flatMap(
    (key) => (key.startsWith('senk.game.') && JSON.parse(values[key]).data.seed) || [],
  );
  await post(page, 'login', { name: 'Ana', password: PASSWORD });
  await page.goto('/healthz');
  await page.evaluate((all) => void Object.assign(localStorage, all), values);
  await openWith(page, '/history', 'senk.online', { hasSession: true, sentSeeds });
  await expect(page.locator('.games strong')).toHaveText(['+30', '+10']);
  await post(page, 'logout');
  await signIn(page, 'Bob');
  await page.goto('/history');
  await expect(page.getByRole('listitem')).toHaveCount(3);
  await expect(page.locator('.games strong')).toHaveCount(0);
});
