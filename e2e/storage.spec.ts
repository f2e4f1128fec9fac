import { expect, marks, play, press, status, test, X_WINS } from './fixtures.ts';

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
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('', 'SecurityError');
      },
    });
  });
  await expectPlayGoesOn(page, 'blocks storage');
});

test('storage that is really full gives one notice, and play goes on', async ({ page }) => {
  await page.goto('/healthz');
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem('filler', (localStorage.getItem('filler') ?? '') + 'x'.repeat(size));
      } catch {}
    }
  });
  await expectPlayGoesOn(page, 'Storage is full');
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
  expect(await page.evaluate(() => localStorage.getItem('senk.damaged.senk.friend'))).toBe('{"version":1,"data":[');
});

test('a closed browser loses nothing', async ({ playwright, launchOptions, site }, info) => {
  const visit = async (act) => {
    const context = await playwright.chromium.launchPersistentContext(info.outputPath('profile'), launchOptions);
    const page = await context.newPage();
    await page.goto(`${site.url}/play/friend`);
    await act(page).finally(() => context.close());
  };
  await visit((page) => play(page, 'h8i9j10'));
  await visit((page) => expect(marks(page)).toHaveCount(3));
});
