// The page of release 1, as a phone has it cached, against today's server. The steps are written out here in the
// release's own words, since the shared ones follow today's page.

import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { BUILD, unpackPage } from '../fixtures/release-1/release.fixture.ts';
import { createEngine } from '../src/engine/engine.ts';
import { makePoint, parsePos } from '../src/notation/pos.ts';
import { positionAfter } from '../src/rules/position.ts';
import { Visitor } from '../src/server/testing/visitor.fixture.ts';
import { startSite } from '../tools/site/in-process.ts';

test.use({ serviceWorkers: 'allow' });

const ANA = { name: 'Ana', password: 'a long secret' };

const entryOf = (root) => /<script[^>]* src="([^"]+)"/.exec(readFileSync(join(root, 'index.html'), 'utf8'))[1];
const cell = (page, point) => page.locator(`[role=gridcell][aria-label^="${point},"]`);

async function beatComputer(page, engine) {
  for (;;) {
    await expect(page.getByRole('status')).toHaveText(/Your turn|wins/);
    if (/wins/.test(await page.getByRole('status').textContent())) return;
    const { moves } = parsePos((await page.locator('.moves li').allTextContents()).join(' '));
    const { point } = engine.search(positionAfter(moves, 15), { seed: 0n, maxNodes: 100_000 });
    await cell(page, makePoint(point, 15)).click();
    await expect(page.locator('.moves li').nth(moves.length)).toBeAttached();
  }
}

test('a page cached from release 1 signs in, plays online, sends a win, and then updates', async ({ page }, info) => {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const root = info.outputPath('site');
  unpackPage(root);
  const oldEntry = page.locator(`script[src="${entryOf(root)}"]`);
  const engine = await createEngine(await WebAssembly.compile(readFileSync(join(root, 'engine', BUILD, 'simd.wasm'))));
  const site = await startSite(root);
  try {
    await page.goto(site.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
    rmSync(root, { recursive: true });
    cpSync('dist/web', root, { recursive: true });

    const ana = await new Visitor(site).enter('/api/signup', ANA);
    await page.goto(`${site.url}/account`);
    for (const [name, value] of Object.entries(ANA)) await page.locator(`[name=${name}]`).fill(value);
    await page.getByRole('button', { name: 'Sign in', exact: true }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ana');

    const bob = await new Visitor(site).enter('/api/guest', {});
    const lobby = await bob.connect('/api/lobby/socket');
    lobby.send({ type: 'seek', pool: '3+2', rated: false });
    await page.goto(`${site.url}/play/online`);
    await page.getByRole('button', { name: /Guest \d+ 3\+2 · Casual/ }).click();
    const socket = await bob.join((await lobby.next('paired')).gameId);
    await expect(page.locator('.signal.up')).toBeVisible();
    const anaPlies = socket.game.players.x.id === ana.id ? 0 : 1;
    for (const [ply, point] of 'h8 a1 i8 a2 j8 a3 k8 a4 l8'.split(' ').entries()) {
      if (ply % 2 === anaPlies) {
        await expect(page.locator('[data-turn]')).toBeVisible();
        await cell(page, point).click();
      } else socket.send({ type: 'move', ply, point });
      await socket.state(({ moves }) => moves.length > ply);
      await expect(cell(page, point).locator('.mark')).toBeVisible();
    }
    await expect(page.getByRole('status')).toHaveText(/^Black wins with five in a row/);
    await Promise.all([socket.close(), lobby.close()]);

    await page.goto(`${site.url}/play/computer`);
    await beatComputer(page, engine);
    await expect.poll(async () => (await ana.ok('/api/me')).points).toBe(10);
    await expect(oldEntry).toBeAttached();

    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await page.getByRole('link', { name: 'Senk, home' }).click();
    await page.getByRole('button', { name: 'A new version is ready. Update' }).click();
    await expect(page.locator(`script[src="${entryOf(root)}"]`)).toBeAttached();
    await expect(oldEntry).not.toBeAttached();
    await page.goto(`${site.url}/account`);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ana');
    expect(errors).toEqual([]);
  } finally {
    await site.stop();
  }
});
