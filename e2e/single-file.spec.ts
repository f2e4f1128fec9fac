// The app as one file, saved from the settings page and opened with no server.

import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { choose, expect, link, marks, play, status, test, X_WINS } from './fixtures.ts';

const goHome = (page) => link(page, 'Senk, home').click();

async function saveFile(page, path) {
  await page.goto('/settings');
  const [saved] = await Promise.all([page.waitForEvent('download'), page.locator('a[download]').click()]);
  await saved.saveAs(path);
  await page.context().setOffline(true);
  return pathToFileURL(path).href;
}

test('from file:// it has the ladder, same-screen play, guides and puzzles, in three languages', async ({
  page,
}, testInfo) => {
  const path = testInfo.outputPath('senk.html');
  const url = await saveFile(page, path);
  expect(statSync(path).size).toBeLessThanOrEqual(1_500_000);
  const requests = [];
  await page.goto(url);
  page.on('request', (request) => /^https?:/.test(request.url()) && requests.push(request.url()));
  await expect(link(page, 'Play online')).toHaveCount(0);

  await link(page, 'Play the computer').click();
  await play(page, 'h8');
  await expect(marks(page)).toHaveCount(2);
  await page.reload();
  await expect(marks(page)).toHaveCount(2);
  await page.goto(`${url}#/ladder`);
  await expect(page.locator('a[href*="level="]').first()).toBeVisible();
  await page.goto(`${url}#/play/friend`);
  await play(page, X_WINS);
  await expect(status(page)).toContainText('wins');
  await goHome(page);
  await link(page, 'Puzzles').click();
  await expect(marks(page).first()).toBeVisible();
  for (const [language, title] of [
    ['Français', 'Les quatre'],
    ['Kreyòl', 'Kat'],
    ['English', 'Fours'],
  ]) {
    await page.goto(`${url}#/`);
    await choose(page, language);
    await page.goto(`${url}#/learn/fours`);
    await expect(page.getByRole('heading', { level: 1 })).toContainText(title);
  }
  expect(requests).toEqual([]);
});

test('where the file gets no storage, it says so and plays on', async ({ page }, testInfo) => {
  const url = await saveFile(page, testInfo.outputPath('senk.html'));
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('Access is denied for this document.', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) Object.defineProperty(window, name, { get });
  });
  await page.goto(url);
  await expect(page.getByText('This browser blocks storage.')).toBeVisible();
  await link(page, 'Play the computer').click();
  await play(page, 'h8');
  await expect(marks(page)).toHaveCount(2);
});
