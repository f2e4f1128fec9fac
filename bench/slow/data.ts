// The bytes that cross the network, headers included, when a returning player opens the app and makes one slow move.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { makePoint } from '../../src/notation/pos.ts';
import { STANDARD_SIZE } from '../../src/rules/board.ts';
import { launchOptions } from '../../tools/programs/chromium.ts';
import { requestJson } from '../../tools/site/client.ts';
import { startSenk } from '../../tools/site/process.ts';
import { startProxy } from '../../tools/site/proxy.ts';
import { scriptedPoint } from '../../tools/site/scripted-games.ts';
import { type Account, seedAccounts, withStorage } from '../../tools/site/storage.ts';

const PLIES = 20;
/** With fifty games, this keeps the player within the limit on moves. */
const MOVE_MS = 1300;
/** Long enough for the browser to ask whether the service worker has changed. */
const LINGER_MS = 6000;

/** Plays up to the opponent's last move, and returns what makes that. */
async function startGame(port: number, own: Account, other: Account) {
  const terms = { rated: false, clock: null, daysPerMove: 3 };
  const { id } = await requestJson<{ id: string }>(port, '/api/challenges', other.cookie, terms);
  const { gameId } = await requestJson<{ gameId: string }>(port, `/api/challenges/${id}/accept`, own.cookie, {});
  const move = (ply: number) => {
    const point = makePoint(scriptedPoint(2 * PLIES, ply), STANDARD_SIZE);
    return requestJson(port, `/api/games/${gameId}/moves`, (ply % 2 ? other : own).cookie, { ply, point });
  };
  for (let ply = 0; ply < PLIES - 1; ply++) {
    await move(ply);
    await sleep(MOVE_MS);
  }
  return () => move(PLIES - 1);
}

/** Each opponent has moved since the player's last visit, which is the most that there can be to fetch. */
export const measureVisit = (games: number): Promise<number> =>
  withStorage('sqlite', async (storage) => {
    const [own, ...others] = (await seedAccounts(storage, 1 + games)) as [Account, ...Account[]];
    const server = await startSenk(storage);
    const proxy = await startProxy(server.port, 0);
    const profile = mkdtempSync(join(tmpdir(), 'senk-profile-'));
    const visit = async (path: string, isMoving: boolean) => {
      const browser = await chromium.launchPersistentContext(profile, { ...launchOptions(), locale: 'en' });
      try {
        await browser.addCookies([{ name: 'senk', value: own.cookie.replace('senk=', ''), url: proxy.url }]);
        const page = await browser.newPage();
        await page.goto(proxy.url + path);
        await page.locator('.turns a').first().click();
        if (isMoving) {
          await page.getByRole('gridcell', { name: 'h8, empty' }).click({ delay: 500 });
          await page.getByRole('button', { name: 'Send' }).click({ delay: 500 });
          await page
            .getByRole('status')
            .getByText(/be told|close this page/i)
            .waitFor();
        }
        await page.waitForTimeout(LINGER_MS);
      } finally {
        await browser.close();
      }
    };
    try {
      const replies = await Promise.all(others.map((other) => startGame(server.port, own, other)));
      await visit('/play/slow', false);
      for (const reply of replies) await reply();
      const before = proxy.bytes();
      await visit('/', true);
      return proxy.bytes() - before;
    } finally {
      proxy.close();
      await server.stop();
      rmSync(profile, { recursive: true });
    }
  });
