import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { installedBuild, loadEngine } from '../src/engine/installed.ts';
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
  phone: async ({ browser, contextOptions, site, locale, viewport, colorScheme, serviceWorkers }, use) => {
    const contexts = [];
    const errors = [];
    await use(async (options = {}) => {
      const context = await browser.newContext({
        ...contextOptions,
        baseURL: site.url,
        locale,
        viewport,
        colorScheme,
        serviceWorkers,
        reducedMotion: 'reduce',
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
export const link = (page, name) => page.getByRole('link', { name });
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

/** Opens a game against the computer at `moves`, with the player to move as X. */
export async function openComputerGame(page, moves, fields = {}) {
  const id = fields.id ?? '0123456789abcdef';
  const game = { size: 15, moves, clock: null, drawOffer: null, outcome: null };
  const saved = { id, side: 'x', level: 'expert', seed: id, build: await installedBuild(), practice: false, game };
  await openWith(page, '/play/computer', 'senk.computer', { ...saved, ...fields });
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

/** The paths in the offline caches. */
export const cached = (page) =>
  page.evaluate(async () => {
    const lists = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return lists.flat().map(({ url }) => new URL(url).pathname);
  });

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
  expect(await clippedOn(page)).toEqual([]);
}

/** What scrolls sideways, is cut, touches its button's edge, or is a move shown in part. */
export function clippedOn(page) {
  return page.evaluate(() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter((at) => at.clientWidth > 0);
    // Only a name as long as names may be is meant to end in an ellipsis.
    const isClipped = (at) => at.scrollWidth > at.clientWidth && !/^W{30}$/.test(at.textContent);
    const textBoxes = (parent) => {
      const texts = document.createTreeWalker(parent, NodeFilter.SHOW_TEXT);
      const boxes = [];
      while (texts.nextNode()) {
        if (texts.currentNode.parentElement.closest('bdi, .visually-hidden') || !texts.currentNode.data.trim())
          continue;
        const range = document.createRange();
        range.selectNode(texts.currentNode);
        boxes.push(...range.getClientRects());
      }
      return boxes;
    };
    const isCrowded = (at, margin) => {
      const { left, right, top, bottom } = at.getBoundingClientRect();
      return textBoxes(at).some(
        (box) => box.left < left + margin || box.right > right - margin || box.top < top - 1 || box.bottom > bottom + 1,
      );
    };
    const isHalfShown = (entry) => {
      const [own, strip] = [entry, entry.parentElement].map((at) => at.getBoundingClientRect());
      return [strip.left, strip.right].some((edge) => own.left < edge - 2 && own.right > edge + 2);
    };
    return [
      ...all('html, .button, .status, .segment, .seat small, .seat b, .moves li button, .header nav').filter(isClipped),
      ...all('.button, .segment').filter((at) => isCrowded(at, 3)),
      ...all('.status').filter((at) => isCrowded(at, 0)),
      ...all('.moves li').filter(isHalfShown),
    ].map(
      (at) =>
        `${innerWidth} ${location.pathname}${location.search} ${at.className}: ${at.textContent.trim().slice(0, 60)}`,
    );
  });
}
