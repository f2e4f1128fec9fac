import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { loadEngine } from '../src/engine/installed.ts';
import { makePoint, parsePos } from '../src/notation/pos.ts';
import { positionAfter } from '../src/rules/position.ts';
import { startSite } from '../tools/site/in-process.ts';
import { spaceOutEvents } from './spaced-events.ts';

export { expect };

export const X_WINS = 'h8a1i8a2j8a3k8a4l8';

/** Each test has a server of its own, and fails on any uncaught error or breach of the security policy. */
export const test = base.extend({
  env: [{}, { option: true }],
  spacedEvents: [true, { option: true }],
  context: async ({ context, spacedEvents }, use) => {
    if (spacedEvents) await context.addInitScript(spaceOutEvents);
    await use(context);
  },
  site: async ({ env }, use) => {
    const site = await startSite(undefined, env);
    await use(site);
    await site.stop();
  },
  /** Opens a page in a browser context of its own, as on another phone. */
  phone: async ({ browser, contextOptions, site, locale, viewport, colorScheme }, use) => {
    const contexts = [];
    const errors = [];
    await use(async (options = {}) => {
      const context = await browser.newContext({
        ...contextOptions,
        baseURL: site.url,
        locale,
        viewport,
        colorScheme,
        ...options,
      });
      contexts.push(context);
      await context.addInitScript(spaceOutEvents);
      context.on('weberror', (error) => errors.push(error.error().message));
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors).toEqual([]);
  },
  baseURL: ({ site }, use) => use(site.url),
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.text().includes('Content Security Policy') && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const cell = (page, point) => page.locator(`[role=gridcell][aria-label^="${point},"]`);
export const marks = (page) =>
  page.locator('[role=gridcell]:not([aria-label$=", empty"]):not([aria-label$=", vid"]):not([aria-label$=", vide"])');
export const status = (page) => page.getByRole('status');
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const choose = (page, name) => page.getByRole('radio', { name }).click();

/** Every text in the app's database, by key. The app must have opened it. */
export const storedTexts = (page) =>
  page.evaluate(async () => {
    const result = (request) =>
      new Promise((done) => Object.assign(request, { onsuccess: () => done(request.result) }));
    const database = await result(indexedDB.open('senk'));
    const values = database.transaction('values').objectStore('values');
    const [keys, texts] = await Promise.all([result(values.getAllKeys()), result(values.getAll())]);
    database.close();
    return Object.fromEntries(keys.map((key, index) => [key, texts[index]]));
  });

export async function stored(page, key) {
  await page.locator('#app h1').waitFor({ state: 'attached' });
  return JSON.parse((await storedTexts(page))[key] ?? 'null')?.data;
}

/** As when the player goes to another tab or app, and comes back. A hidden page is given no frames. */
export const setHidden = (page, isHidden) =>
  page.evaluate((value) => {
    window.framesWhenVisible ??= requestAnimationFrame;
    window.requestAnimationFrame = value ? () => 0 : window.framesWhenVisible;
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, isHidden);

export async function press(page, ...names) {
  for (const name of names) await button(page, name).click();
}

export async function play(page, pos) {
  for (const point of pos.match(/[a-z]\d+/g)) await cell(page, point).click();
}

/** Stores a value as the first release did, and opens `path` on it. */
export async function openWith(page, path, key, data) {
  await page.goto('/healthz');
  await page.evaluate(([name, text]) => localStorage.setItem(name, text), [key, JSON.stringify({ version: 1, data })]);
  await page.goto(path);
}

/** Plays the player's side with the engine's help until the game is over. */
export async function beatComputer(page) {
  const engine = await loadEngine();
  for (;;) {
    await expect(status(page)).toHaveText(/Your turn|wins/);
    if (/wins/.test(await status(page).textContent())) return;
    const listed = await page.locator('.moves li').allTextContents();
    const { moves } = parsePos(listed.join(' '));
    await play(page, makePoint(engine.search(positionAfter(moves, 15), { seed: 0n, maxNodes: 100_000 }).point, 15));
    await expect(page.locator('.moves li').nth(moves.length)).toBeAttached();
  }
}

export const offlineReady = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');

/** axe finds nothing on the page, and nothing on it overflows. */
export async function expectAccessible(page) {
  await expect(page.getByRole('heading', { level: 1 })).toBeAttached();
  // The app has no frames, so axe needs no second page to gather its results in. Nor need it describe what passes.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ rules: { 'target-size': { enabled: true } }, resultTypes: ['violations'] })
    .analyze();
  expect(violations.map(({ id, nodes }) => `${page.url()} ${id} ${nodes[0].html}`)).toEqual([]);
  const overflowing = await page
    .locator('html, .button, .status, .segment, .seat small')
    .evaluateAll((all) => all.filter((at) => at.scrollWidth > at.clientWidth).map((at) => at.textContent));
  expect(overflowing).toEqual([]);
}
