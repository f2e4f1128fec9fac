// A classroom: the laptop knows the site as localhost, and the phones reach it over plain HTTP.

import { readFileSync } from 'node:fs';
import { INSECURE_HOST } from '../tools/programs/chromium.ts';
import { button, expect, expectAccessible, link, press, test, X_WINS } from './fixtures.ts';
import { bySide, PASSWORD, playBoth, post, submit } from './online.ts';

const insecure = (url) => url.replace('127.0.0.1', INSECURE_HOST);
const heading = (page) => page.getByRole('heading', { level: 1 });

test('a whole Swiss on an insecure origin: by code and nickname, to each game and back, to the podium', async ({
  page,
  phone,
  site,
}) => {
  await post(page, 'signup', { name: 'Teacher', password: PASSWORD });
  await page.goto('/play/online');
  await link(page, 'Tournaments').click();
  await link(page, 'Make a tournament').click();
  await page.getByLabel('Players expected').fill('3');
  await expect(page.getByText('Rounds: 2. Up to about 16 minutes in all.')).toBeVisible();
  await expectAccessible(page);
  await submit(page, 'Make a tournament', { name: '<b>Cup</b>' });
  const code = await page.locator('.joining b').textContent();
  await page.setViewportSize({ width: 1280, height: 800 });
  await link(page, 'Projector').click();

  const phones = [];
  for (const nickname of ['Ana', 'Bob', 'Chloé']) {
    const own = await phone({ baseURL: insecure(site.url) });
    await own.goto('/join');
    await submit(own, 'Go', { code: ` ${code.toLowerCase()}` });
    await expect(heading(own)).toHaveText('<b>Cup</b>');
    await own.getByRole('textbox').first().fill(nickname);
    await press(own, 'Join');
    await expect(own.getByText('You are in.')).toBeVisible();
    phones.push(own);
  }
  expect(await phones[0].evaluate(() => isSecureContext)).toBe(false);
  await expectAccessible(phones[0]);
  // Wherever a player looks, and after a reload too.
  await phones[1].goto('/learn');

  const sockets = [];
  page.on('websocket', (socket) => sockets.push(socket.url()));
  await page.reload();
  for (const start of ['Start', 'Start the next round']) {
    await press(page, start);
    const playing = () => phones.filter((own) => own.url().includes('/game/'));
    await expect.poll(() => playing().length).toBe(2);
    const [x, o] = await bySide(...playing());
    await playBoth(x, o, X_WINS.slice(0, -2));
    await expect(page.locator('.boards li')).toHaveCount(1);
    await playBoth(x, o, 'l8');
    await press(x, 'Standings');
    await expect(o).toHaveURL(/\/tournament\//);
  }
  await expect(page.locator('.podium li').first()).toContainText('1');
  expect(sockets.filter((url) => url.includes('tournaments'))).toHaveLength(1);
  await expectAccessible(page);
  await expect(phones[0].getByText(/Your place: \d/)).toBeVisible();

  await page.goto(page.url().replace('projector', 'results'));
  await page.getByRole('combobox').first().selectOption('draw');
  await expect(page.getByText('corrected', { exact: true })).toBeVisible();
  await expectAccessible(page);
  const [saved] = await Promise.all([page.waitForEvent('download'), link(page, 'CSV').click()]);
  expect(readFileSync(await saved.path(), 'utf8')).toMatch(/,Chloé,/);
});

test('a teacher opens a list, a pupil signs in by their card, and finds the homework and the tournament', async ({
  page,
  phone,
  site,
}) => {
  await post(page, 'signup', { name: 'Teacher', password: PASSWORD });
  await page.goto('/teachers');
  await expectAccessible(page);
  await link(page, 'Make a class').click();
  await submit(page, 'Make a class', { name: '7B' });
  const buffer = Buffer.from('N°;Nom;Prénom\r\n1;Pierre;Chloé\r\n2;<i>Jean</i>;Noël\r\n', 'latin1');
  await page.getByLabel('Open a CSV file').setInputFiles({ name: 'list.csv', mimeType: 'text/csv', buffer });
  await press(page, 'Windows');
  await expect(page.locator('.found li')).toHaveText(['Pierre Chloé', '<i>Jean</i> Noël']);
  await press(page, 'Make their cards');
  await expect(page.locator('.sign-in-cards li')).toHaveCount(2);
  await page.reload();
  await expectAccessible(page);
  await expect(page.locator('.sign-in-cards dd')).toHaveCount(4);
  const [n, p] = await page.locator('.sign-in-cards dd').allTextContents();
  await press(page, 'Done');
  await page.getByLabel('Homework').selectOption({ label: 'Fours' });
  await expect(page.getByText('Homework not done')).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Class tournament' }).click();
  await expect(button(page, 'Start')).toBeVisible();

  const pupil = await phone({ baseURL: insecure(site.url) });
  await pupil.goto(`/join#${new URLSearchParams({ n, p })}`);
  await press(pupil, `Sign in as ${n}`);
  await expect(link(pupil, 'Homework · Fours')).toHaveAttribute('href', '/learn/fours');
  await expect(pupil.locator('body')).not.toContainText(/Chloé|Noël/);
  await expectAccessible(pupil);
  await link(pupil, /Swiss/).click();
  await press(pupil, 'Join');
  await expect(page.locator('.ranking')).toContainText(n);
});
