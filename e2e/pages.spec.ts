import { INSECURE_HOST } from '../tools/programs/chromium.ts';
import {
  beatComputer,
  button,
  cell,
  choose,
  expect,
  expectAccessible,
  play,
  status,
  stored,
  test,
  X_WINS,
} from './fixtures.ts';

const PATHS = ['/', '/play/computer', '/ladder', '/learn', '/settings', '/nowhere'];

// Each board is checked in each theme, and every page in both themes and at both widths.
for (const [locale, colorScheme, width, paths] of [
  ['en', 'light', 360, []],
  ['en', 'dark', 1280, []],
  ['fr', 'light', 1280, PATHS],
  ['ht', 'dark', 360, PATHS],
]) {
  test.describe(`in ${locale}, ${colorScheme}, ${width} wide`, () => {
    test.use({ locale, colorScheme, viewport: { width, height: width === 360 ? 640 : 800 } });

    test('axe finds nothing on any page, and nothing overflows', async ({ page }) => {
      const check = () => expectAccessible(page);
      await page.goto('/play/friend');
      await choose(page, '10+5');
      await check();
      await play(page, 'h8a1');
      await check();
      await play(page, X_WINS.slice(4));
      await check();
      for (const path of [...paths, '/history']) {
        await page.goto(path);
        await check();
      }
      await page.locator('.games a').click();
      await check();
    });
  });
}

for (const [locale, name, resign] of [
  ['ht', 'h8, X', 'Fè lach'],
  ['fr-HT', 'h8, X', 'Abandonner'],
  ['de', 'h8, Black', 'Resign'],
]) {
  test.describe(`a browser set to ${locale}`, () => {
    test.use({ locale });

    test('gets its language, and that language’s board', async ({ page }) => {
      await page.goto('/play/friend');
      await play(page, 'h8');
      await expect(cell(page, 'h8')).toHaveAccessibleName(name);
      await expect(button(page, resign)).toBeVisible();
    });
  });
}

test('language and board can be switched and are remembered, and the words follow the board', async ({ page }) => {
  await page.goto('/settings');
  await choose(page, 'Notebook');
  await page.goto('/play/friend');
  await play(page, X_WINS);
  await expect(status(page)).toHaveText(/^X wins with five in a row/);
  await page.goto('/');
  await choose(page, 'Kreyòl');
  await expect(page.getByRole('heading')).toHaveText('Mòpyon');
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('lang', 'ht');
  await expect(page).toHaveTitle('Mòpyon · Senk');
});

test('the rules page draws a straight five, a diagonal five and a six', async ({ page }) => {
  await page.goto('/');
  for (const name of ['Learn', /^Rules/]) await page.getByRole('link', { name }).click();
  await expect(page.getByRole('figure')).toHaveCount(3);
  for (const next of await button(page, 'Next step').all()) await next.click();
  const glowing = await page
    .getByRole('figure')
    .evaluateAll((figures) => figures.map((at) => at.querySelectorAll('.winning').length));
  expect(glowing).toEqual([5, 5, 6]);
});

test('over plain HTTP on a local network, a whole game is played and kept', async ({ page, site }) => {
  await page.goto(site.url.replace('127.0.0.1', INSECURE_HOST));
  const withheld = await page.evaluate(() => [
    isSecureContext,
    crypto.subtle,
    crypto.randomUUID,
    navigator.clipboard,
    navigator.share,
    navigator.serviceWorker,
  ]);
  expect(withheld.filter(Boolean)).toEqual([]);
  await page.getByRole('link', { name: 'Play the computer' }).click();
  await beatComputer(page);
  await page.reload();
  await expect(page.locator('.seat').first()).toContainText('10 points');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a language is stored only once it has loaded', async ({ page }) => {
  await page.route('**/assets/fr-*.js', (route) => route.abort());
  await page.goto('/');
  await choose(page, 'Français');
  await expect(page.getByRole('alert')).toContainText('needs a connection');
  await button(page, 'Dismiss').click();
  await Promise.all([page.waitForEvent('load'), choose(page, 'Français')]);
  await expect(page.getByRole('alert')).toContainText('needs a connection');
  expect(await stored(page, 'senk.settings')).toBeUndefined();
  await page.unroute('**/assets/fr-*.js');
  await button(page, 'Dismiss').click();
  await choose(page, 'Français');
  await expect(page.getByRole('heading')).toHaveText('Cinq en ligne');
  expect(await stored(page, 'senk.settings')).toMatchObject({ language: 'fr' });
});
