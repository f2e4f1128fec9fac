// The study board's lines, edits, saved studies and files of many games.

import { INSECURE_HOST } from '../tools/programs/chromium.ts';
import {
  button,
  cell,
  choose,
  expect,
  expectAccessible,
  link,
  marks,
  play,
  press,
  status,
  stored,
  test,
} from './fixtures.ts';

const openFile = async (page, text) => {
  await press(page, 'Open');
  await page
    .getByLabel('Choose a file')
    .setInputFiles({ name: 'games', mimeType: 'text/plain', buffer: Buffer.from(text) });
};

test('a line is shown as ghosts and stepped into, a win is proved, and the engine thinks until it is stopped', async ({
  page,
}) => {
  await page.goto('/analysis#f8a1g8c1h9o1h10a15');
  await page.getByRole('button', { name: /^wins in 3 · depth \d+ h8/ }).click();
  await expect(page.locator('.marker.ghost')).toHaveCount(5);
  await expectAccessible(page);
  await page.getByRole('button', { name: /^Go to move 2 of the line/ }).click();
  await expect(marks(page)).toHaveCount(10);
  await press(page, 'Go to the last move');
  await expect(status(page)).toContainText('Black wins');

  await page.goto('/analysis#h8i9');
  await page.getByLabel('How many best moves').selectOption('5');
  await press(page, 'Keep thinking');
  await expect(page.locator('.best-moves li')).toHaveCount(5);
  const ended = page.workers()[0].waitForEvent('close');
  await press(page, 'Stop');
  await ended;
  await expect(page.locator('.best-moves li')).toHaveCount(5);
  await press(page, 'Engine', 'Balanced move');
  await expect(status(page)).toHaveText(/is the most even: \d+% for Black/);
});

test('Keep thinking uses every core where memory can be shared, and one where it cannot', async ({ phone, site }) => {
  for (const [baseURL, threads] of [
    [site.url, 3],
    [site.url.replace('127.0.0.1', INSECURE_HOST), 1],
  ]) {
    const page = await phone({ baseURL });
    await page.route('**/worker-engine-*', async (route) => {
      const response = await route.fetch({ url: site.url + new URL(route.request().url()).pathname });
      const cores = "Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 });";
      await route.fulfill({ response, body: cores + (await response.text()) });
    });
    await page.goto('/analysis#h8i9');
    await press(page, 'Keep thinking');
    await expect(page.locator('.best-moves li').first()).toContainText(/depth 1\d/);
    await expect.poll(() => page.workers().length).toBe(threads);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(threads > 1);
    await press(page, 'Stop');
    await expect.poll(() => page.workers().length).toBe(0);
  }
});

test('Stop ends a search on several threads, even if the browser lets its worker run on', async ({ page }) => {
  await page.goto('/analysis#h8i9');
  await press(page, 'Keep thinking');
  await expect(page.locator('.best-moves li').first()).toContainText(/depth 1\d/);
  await page.evaluate(() => {
    Worker.prototype.terminate = function () {
      this.addEventListener('message', ({ data }) => Object.assign(window, { lastReply: data }));
    };
  });
  await press(page, 'Stop');
  await page.waitForFunction(() => window.lastReply === 'failed');
});

test('a study is edited, saved by name, opened again, and played on', async ({ page }) => {
  await page.goto('/analysis#h8i9j9');
  await press(page, 'Previous move');
  await play(page, 'g9');
  await press(page, 'Promote', 'Notes');
  await page.getByLabel('Comment on this position').fill('<b>Mine</b>');
  await play(page, 'a1');
  await press(page, 'Done', 'Board', 'Shift left');
  await expect(page.getByRole('alert')).toContainText('would fall off the board');
  await press(page, 'Rotate', 'Undo', 'Mirror');
  await choose(page, 'Exactly five');
  await expect(page).toHaveURL(/#h8g9i9&rule=exact$/);
  await press(page, 'Studies');
  await page.getByLabel('Name of this study').fill(' Jòj ');
  await press(page, 'Save', 'Delete from move 3', 'Save');
  await expect(page.getByRole('alert')).toContainText('already called “Jòj”');
  await press(page, 'Cancel', 'Clear');

  await page.reload();
  await press(page, 'Studies');
  await page.getByRole('button', { name: /^Jòj/ }).click();
  await press(page, 'Go to the last move');
  await expect(page.getByText('<b>Mine</b>')).toBeVisible();
  await expect(cell(page, 'o1')).toHaveText('A');
  await press(page, 'Play from here');
  await choose(page, 'Black');
  await link(page, 'Play against').click();
  await expect(status(page)).toHaveText(/^Your turn: Black/);
  expect(await stored(page, 'senk.computer')).toMatchObject({
    practice: true,
    game: { rule: 'exact', moves: expect.stringMatching(/^h8g9i9\w+$/) },
  });
});

test('a file of many games is a list, and a game that goes on after a six is offered as exactly five', async ({
  page,
}) => {
  await page.goto('/analysis');
  await openFile(
    page,
    '[Black "Ana"][White "Bob"][Date "2024.05.01"] 1. h8 0-1\n[Black "Cy"] 1. a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1 h8 *',
  );
  await expect(button(page, '1. Ana – Bob Bob (White) won · 2024-05-01 · 1 move')).toHaveAttribute(
    'aria-current',
    'true',
  );
  await page.getByRole('button', { name: /^2\. Cy/ }).click();
  await expect(marks(page)).toHaveCount(11);
  await press(page, 'Read it as exactly five');
  await expect(marks(page)).toHaveCount(12);
  await page.goto('/analysis#a1a15b1c15c1e15e1g15f1i15d1h9');
  await press(page, 'Read it as exactly five');
  await expect(page).toHaveURL(/d1h9&rule=exact$/);
});
