import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installedBuild } from '../src/engine/installed.ts';
import { launchOptions } from '../tools/programs/chromium.ts';
import { startSite } from '../tools/site/in-process.ts';
import {
  beatComputer,
  button,
  cached,
  choose,
  expect,
  marks,
  offlineReady,
  play,
  status,
  stored,
  test,
} from './fixtures.ts';

test.use({ serviceWorkers: 'allow' });

async function goOffline(page, site) {
  await site.stop();
  await page.context().setOffline(true);
  const session = await page.context().newCDPSession(page);
  await session.send('Network.clearBrowserCache');
}

test('after one visit to the home page, every page works with no network, deep links too', async ({ page, site }) => {
  await page.goto('/');
  await offlineReady(page);
  await goOffline(page, site);
  await page.goto('/play/computer');
  await beatComputer(page);
  const { id } = await stored(page, 'senk.computer');
  for (const [path, title] of [
    [`/history/${id}`, 'Replay'],
    ['/history', 'Your games'],
    ['/play/friend?from=link', 'Two players'],
    ['/ladder', 'Ladder'],
    ['/puzzles?run', 'Three-minute run'],
    ['/learn/rules', 'Rules'],
    ['/learn/open-three', 'The open three'],
    ['/puzzles', 'Puzzles'],
    ['/analysis#h8i9', 'Analysis'],
    ['/settings', 'Settings'],
    ['/nowhere', 'There is no such page'],
    ['/', 'Five in a row'],
  ]) {
    await page.goto(path);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
  }
});

test('a language that was chosen works offline, and one never loaded gives a notice', async ({ page, site }) => {
  await page.goto('/');
  await offlineReady(page);
  await choose(page, 'Kreyòl');
  await expect.poll(() => cached(page)).toContainEqual(expect.stringContaining('/ht-'));
  await goOffline(page, site);
  await page.reload();
  await choose(page, 'Français');
  await expect(page.getByRole('alert')).toContainText('Ou bezwen koneksyon');
  await expect(page.getByRole('radio', { name: 'Kreyòl' })).toBeChecked();
});

test('Chromium finds the app installable', async ({ playwright, site }, info) => {
  // A private window installs nothing, so this needs a profile.
  const context = await playwright.chromium.launchPersistentContext(info.outputPath('profile'), launchOptions());
  const page = await context.newPage();
  await page.goto(site.url);
  await offlineReady(page);
  const { installabilityErrors } = await (await context.newCDPSession(page)).send('Page.getInstallabilityErrors');
  await context.close();
  expect(installabilityErrors).toEqual([]);
});

/** Turns a copy of the site into a later version, with another script and engine build, and without the old ones. */
function release(root, oldBuild, newBuild) {
  const files = readdirSync(root, { recursive: true });
  for (const file of files.filter((name) => /\.(br|gz)$/.test(name))) rmSync(join(root, file));
  const entry = files.find((name) => /index-.*\.js$/.test(name));
  for (const file of [entry, 'index.html', 'service-worker.js']) {
    const text = readFileSync(join(root, file), 'utf8')
      .replaceAll(oldBuild, newBuild)
      .replaceAll(entry, 'assets/index-next.js');
    writeFileSync(join(root, file), text.replace('senk-app-', 'senk-app-next-'));
  }
  renameSync(join(root, entry), join(root, 'assets/index-next.js'));
  renameSync(join(root, 'engine', oldBuild), join(root, 'engine', newBuild));
}

test('an update waits for the player, and the game in progress keeps its engine through it', async ({ page }, info) => {
  const root = info.outputPath('site');
  cpSync('dist/web', root, { recursive: true });
  const site = await startSite(root);
  const [oldBuild, newBuild] = [await installedBuild(), 'e'.repeat(16)];
  await page.goto(`${site.url}/play/computer`);
  await offlineReady(page);
  await play(page, 'h8');
  await expect(marks(page)).toHaveCount(2);

  release(root, oldBuild, newBuild);
  await page.evaluate(async () => {
    window.isSamePage = true;
    await (await navigator.serviceWorker.ready).update();
  });
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state))
    .toBe('installed');
  await play(page, 'a1');
  await expect(marks(page)).toHaveCount(4);
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);

  await goOffline(page, site);
  await page.getByRole('link', { name: 'Senk, home' }).click();
  await button(page, 'A new version is ready. Update').click();
  await expect(page.locator('script[src="/assets/index-next.js"]')).toBeAttached();
  await page.getByRole('link', { name: 'Continue your game' }).click();
  await play(page, 'o15');
  await expect(status(page)).toHaveText(/^Your turn/);
  await expect(marks(page)).toHaveCount(6);
  expect(await stored(page, 'senk.computer')).toMatchObject({ build: oldBuild, practice: false });
});
