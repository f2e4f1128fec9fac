// A whole game between two browsers, each behind a network that is slow and keeps going down.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import type { Snapshot } from '../../src/protocol/game.ts';
import { startProxy } from './proxy.ts';

const DELAY_MS = 400;
const CUT_EVERY = 5;

/** Forty moves, of which O's last makes the first five. */
export const MOVES = [
  ...[...'acegikmo'].flatMap((column) => [`${column}1`, `${column}3`, `${column}5`, `${column}7`]).slice(0, 30),
  ...['a15', 'f10', 'c15', 'g10', 'e15', 'h10', 'g15', 'i10', 'i15', 'j10'],
];

export async function playPatchyGame(browser: Browser, siteUrl: string, cuts: { how: 'reset' | 'silent'; ms: number }) {
  const openPlayer = async () => {
    const proxy = await startProxy(Number(new URL(siteUrl).port), DELAY_MS);
    const page = await browser.newPage({
      baseURL: proxy.url,
      locale: 'en',
      viewport: { width: 360, height: 640 },
      serviceWorkers: 'allow',
    });
    // The online pages are downloaded once, like the rest of the app, and are no part of a game's cost.
    await page.goto('/account');
    await page.locator('form').waitFor();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const post = async (path: string, data = {}) =>
      (await page.request.post(`${siteUrl}/api/${path}`, { data })).json();
    await post('guest');
    return { proxy, page, post, before: proxy.bytes() };
  };
  const players = await Promise.all([openPlayer(), openPlayer()]);
  const [x, o] = players;
  try {
    const { id } = await x.post('challenges', {
      rated: false,
      side: 'x',
      clock: { initialMs: 600_000, incrementMs: 5000 },
    });
    const { gameId } = await o.post(`challenges/${id}/accept`);
    await Promise.all(players.map(({ page }) => page.goto(`/game/${gameId}`)));

    // From the network's return until the move that it held up is on the other board.
    const resumedMs: number[] = [];
    for (const [ply, point] of MOVES.entries()) {
      const [mover, other] = ply % 2 === 0 ? [x, o] : [o, x];
      await mover.page.getByText('Your turn').waitFor();
      // By turns: the mover's network as the move leaves, and the opponent's as it is on its way.
      const victim = ply % CUT_EVERY !== CUT_EVERY - 2 ? undefined : resumedMs.length % 4 < 2 ? mover : other;
      await mover.page.locator(`[aria-label="${point}, empty"]`).click();
      const arrived = other.page.waitForFunction(
        (name) => document.querySelector(`[aria-label^="${name},"] .mark`),
        point,
      );
      if (victim) {
        victim.proxy.cut(cuts.how);
        await sleep(cuts.ms);
        victim.proxy.restore();
      }
      const restoredAt = performance.now();
      await arrived;
      if (victim) resumedMs.push(performance.now() - restoredAt);
    }
    await Promise.all(players.map(({ page }) => page.getByText('White wins').waitFor()));
    const stored: Snapshot = await (await fetch(`${siteUrl}/api/games/${gameId}`)).json();
    return { stored, resumedMs, bytes: players.map(({ proxy, before }) => proxy.bytes() - before) };
  } finally {
    for (const { page, proxy } of players) await page.close().finally(proxy.close);
  }
}
