import { readFileSync } from 'node:fs';
import { installedBuild } from '../src/engine/installed.ts';
import { launchOptions } from '../tools/programs/chromium.ts';
import { beatComputer, expect, marks, play, press, status, stored, storedTexts, test, X_WINS } from './fixtures.ts';
import { puzzleProgress } from './puzzles.ts';

async function expectPlayGoesOn(page, notice, games = 1) {
  await page.goto('/play/friend');
  await play(page, X_WINS);
  await expect(status(page)).toHaveText(/^Black wins/);
  await expect(page.getByRole('alert')).toContainText(notice);
  await press(page, 'Dismiss');
  await page.getByRole('link', { name: 'Senk, home' }).click();
  await page.getByRole('link', { name: 'Your games' }).click();
  await expect(page.getByRole('listitem')).toHaveCount(games);
  await expect(page.getByRole('alert')).toHaveCount(0);
}

test('blocked storage gives one notice, and play goes on', async ({ page }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException('', 'SecurityError');
    };
    Object.defineProperty(window, 'localStorage', { get: refuse });
    indexedDB.open = refuse;
  });
  await expectPlayGoesOn(page, 'blocks storage');
});

test('storage that is really full gives one notice, and play goes on', async ({ page, site }) => {
  await page.goto('/healthz');
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: site.url, quotaSize: 1 });
  await expectPlayGoesOn(page, /Storage is full/);
});

test('damaged data gives one notice, is kept aside, and costs nothing else', async ({ page }) => {
  await page.goto('/play/friend');
  await play(page, X_WINS);
  await page.goto('/healthz');
  await page.evaluate(() => {
    for (const key of ['senk.settings', 'senk.friend', 'senk.computer', 'senk.game.1'])
      localStorage.setItem(key, '{"version":1,"data":[');
  });
  await expectPlayGoesOn(page, 'damaged', 2);
  expect((await storedTexts(page))['senk.damaged.senk.friend']).toBe('{"version":1,"data":[');
  await page.reload();
  await expect(page.getByRole('listitem')).toHaveCount(2);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test.describe('in a browser with a profile', () => {
  const launch = async ({ chromium }, info, url) => {
    const context = await chromium.launchPersistentContext(info.outputPath('profile'), launchOptions());
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };

  test('closing it loses nothing', async ({ playwright, site }, info) => {
    const visit = async (act) => {
      const page = await launch(playwright, info, `${site.url}/play/friend`);
      await act(page).finally(() => page.context().close());
    };
    await visit((page) => play(page, 'h8i9j10'));
    await visit((page) => expect(marks(page)).toHaveCount(3));
  });

  test('killing it a second after a win loses nothing', async ({ playwright, site }, info) => {
    const page = await launch(playwright, info, `${site.url}/play/computer`);
    await beatComputer(page);
    const plies = await marks(page).count();
    const session = await page.context().browser().newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const closed = page.context().waitForEvent('close');
    await page.waitForTimeout(1000);
    // Playwright makes the browser the leader of a process group.
    process.kill(-processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
    await closed;

    const again = await launch(playwright, info, `${site.url}/history`);
    try {
      await expect(again.getByRole('definition').first()).toHaveText('10 points');
      await again.getByRole('link', { name: 'You won' }).click();
      await expect(marks(again)).toHaveCount(plies);
    } finally {
      await again.context().close();
    }
  });
});

test('all that release 1 kept in a browser opens whole, and is not brought back over later play', async ({ page }) => {
  const values = JSON.parse(readFileSync('fixtures/release-1/local-storage.json', 'utf8'));
  await page.goto('/healthz');
  await page.evaluate((all) => void Object.assign(localStorage, all), values);
  await page.goto('/history');
  await expect(page.getByRole('definition')).toHaveText(['40 points', 'Normal in 13 turns']);
  await expect(page.getByRole('listitem')).toHaveText([/^Player 1 won/, /^You won.*Normal/, /^You won.*Easy/]);
  await expect(page.locator('html')).toHaveAttribute('data-scheme', 'dark');
  const { 'senk.puzzles': _moved, ...unchanged } = values;
  expect(await storedTexts(page)).toMatchObject(unchanged);

  await page.goto('/play/friend');
  await expect(marks(page)).toHaveCount(3);
  await expect(page.locator('.seat')).toHaveText([/Player 1, White, Score 1/, /Player 2, Black, Score 0/]);
  await page.goto('/puzzles');
  await expect.poll(() => puzzleProgress(page)).toMatchObject({ level: 103, missed: ['3gqlef'] });
  await page.goto('/ladder');
  await expect(page.locator('.ladder li:has(.beaten) b')).toHaveText(['2. Bouki', '7. Krab']);
  await page.goto('/play/computer');
  await expect(marks(page)).toHaveCount(4);
  await play(page, 'i9');
  await expect(marks(page)).toHaveCount(6);
  await page.reload();
  await expect(marks(page)).toHaveCount(6);
  // This site has served no earlier engine, so the game stays ranked only while its own is the current one.
  const practice = (await installedBuild()) !== JSON.parse(values['senk.computer']).data.build;
  expect(await stored(page, 'senk.computer')).toMatchObject({ seed: '673139e2bf98827b', level: 'expert', practice });
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('the browser is asked to keep the site once there is a game to lose', async ({ page }) => {
  await page.addInitScript(() => {
    window.asked = 0;
    navigator.storage.persist = async () => ++window.asked > 0;
  });
  await page.goto('/play/friend');
  await play(page, X_WINS.slice(0, -2));
  expect(await page.evaluate(() => window.asked)).toBe(0);
  await play(page, 'l8');
  expect(await page.evaluate(() => window.asked)).toBe(1);
});

test('Safari’s users, and no others, are told of its seven days until they sign in', async ({ page, phone }) => {
  const userAgent =
    'Mozilla/5.0 (iPhone; CPU iPhone OS 15_0 like Mac OS X) AppleWebKit/605.1.15 Version/15.0 Safari/604.1';
  const safari = await phone({ userAgent });
  for (const each of [page, safari]) {
    await each.goto('/play/friend');
    await play(each, X_WINS);
    await each.getByRole('link', { name: 'Senk, home' }).click();
    await expect(each.locator('.identity')).toBeVisible();
    await expect(each.getByText('seven days')).toHaveCount(Number(each === safari));
  }
  await safari.request.post('/api/signup', { data: { name: 'Ana', password: 'a long secret' } });
  for (const name of ['Play online', 'Ana', 'Senk, home']) await safari.getByRole('link', { name }).click();
  await expect(safari.locator('.identity')).toContainText('Ana');
  await expect(safari.getByText('seven days')).toHaveCount(0);
});
