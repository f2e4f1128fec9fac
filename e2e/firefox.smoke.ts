// The main paths in a second browser engine. Playwright needs a Firefox of its own making, so Puppeteer drives the
// installed one, by WebDriver BiDi.

import { launch } from 'puppeteer-core';
import { afterAll, afterEach, expect, test } from 'vitest';
import { Visitor } from '../src/server/testing/visitor.fixture.ts';
import { findFirefox } from '../tools/programs/firefox.ts';
import { startSite } from '../tools/site/in-process.ts';
import { spaceOutEvents } from './spaced-events.ts';

const LONG_TIMEOUT = { timeout: 30_000 };

const site = await startSite();
const browser = await launch({
  browser: 'firefox',
  executablePath: findFirefox(),
  timeout: 90_000,
  defaultViewport: { width: 360, height: 640 },
  // No name resolves, so nothing can reach beyond this machine.
  extraPrefsFirefox: { 'network.dns.disabled': true, 'network.proxy.type': 0, 'intl.accept_languages': 'en-US' },
});
afterAll(() => browser.close().finally(site.stop));

const page = await browser.newPage();
await page.evaluateOnNewDocument(spaceOutEvents);
const errors = [];
page.on('pageerror', (error) => errors.push(error.message));
afterEach(() => expect(errors).toEqual([]));

const play = (point) => page.locator(`[data-turn] [role=gridcell][aria-label^="${point},"]`).click();
const marks = () =>
  page.$$eval('[role=gridcell]:not([aria-label$=", empty"])', (cells) =>
    cells.map((cell) => cell.getAttribute('aria-label').split(',')[0]),
  );

test('the computer replies, and the game is there after a reload, through the service worker', async () => {
  await page.goto(`${site.url}/play/computer`);
  await play('h8');
  await expect.poll(marks, LONG_TIMEOUT).toHaveLength(2);
  const before = await marks();
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), LONG_TIMEOUT)
    .toBe('activated');
  await page.reload();
  await expect.poll(marks, LONG_TIMEOUT).toEqual(before);
  await play('a1');
  await expect.poll(marks, LONG_TIMEOUT).toHaveLength(4);
});

test('a move of an online game crosses the socket each way', async () => {
  const other = await new Visitor(site).enter('/api/guest', {});
  const { id } = await other.ok('/api/challenges', { rated: false, clock: null, side: 'o' });
  const lobby = await other.connect('/api/lobby/socket');
  await page.goto(`${site.url}/challenge/${id}`);
  await page.locator('button::-p-text(Accept and play)').click();
  const socket = await other.join((await lobby.next('paired')).gameId);
  await play('h8');
  await socket.state(({ moves }) => moves[0] === 'h8');
  socket.send({ type: 'move', ply: 1, point: 'i9' });
  await expect.poll(marks, LONG_TIMEOUT).toEqual(['i9', 'h8']);
});
