// Every page on the narrowest phones.

import { cell, choose, clippedOn, expect, openComputerGame, play, test } from './fixtures.ts';
import { bySide, playBoth, startGame, startSlowGame } from './online.ts';

const PAGES = [
  ['/', '.turns'],
  ['/ladder', '.face'],
  ['/history', '.games'],
  ['/settings', '.toggle'],
  ['/learn', '.contents'],
  ['/puzzles', '.modes'],
  ['/puzzles?run', '.modes'],
  ['/puzzles?own', '.modes'],
  ['/analysis#h8i9g9i7i8g8f10j8', '.best-moves :text("100")'],
  ['/play/online', '.pools'],
  ['/play/invite', '.blocking'],
  ['/play/slow', '.turns'],
  ['/leaderboard', '.choice'],
  ['/account', 'summary'],
  ['/player/Ana', '.stats'],
];

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

for (const locale of ['en', 'fr', 'ht']) {
  test(`no page scrolls sideways or clips a label at 320 or 360 px, in ${locale}`, async ({ phone }) => {
    const [page, other] = [await phone({ locale }), await phone()];
    const faults = [];
    const check = async (ready) => {
      await page.locator(ready).first().waitFor();
      for (const width of [320, 360]) {
        await page.setViewportSize({ width, height: 640 });
        await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
        faults.push(...(await clippedOn(page)));
      }
    };
    await page.goto('/play/computer?level=full');
    await check('.beside');
    await openComputerGame(page, 'h10a10i10a12j10a14k10b15', { level: 'expert' });
    await check('.assist');
    await play(page, 'l10');
    await check('.status.won');
    for (const id of ['1', '2', '3']) {
      await openComputerGame(page, 'a1h8a3i8a5j8a7k8', { level: 'bourik', id: id.repeat(16) });
      await play(page, 'o15');
      await check('.status.lost');
    }
    await page.goto('/play/friend');
    await choose(page, '10+5');
    await play(page, 'h8a1i8a2j8a3k8a4');
    await check('.assist');
    await play(page, 'l8');
    await check('.status.won');

    const clock = { initialMs: 600_000, incrementMs: 0 };
    await startGame(page, other, { rated: true, side: null, clock }, ['Ana', 'Bob']);
    const [x, o] = await bySide(page, other);
    await playBoth(x, o, 'h8a1i8a3j8a5k8a7');
    await check('.actions');
    await play(x, 'l8');
    await check('.status.ended');
    await startSlowGame(page, other, '', { daysPerMove: 14 });
    await page.goto(await startSlowGame(page, other, 'h8i9', { daysPerMove: 14 }));
    await play(page, 'j10');
    await check('.actions .primary');
    await page.locator('.actions .primary').click();
    await check('.actions button:nth-child(4)');
    await page.locator('.actions button').last().click();
    await check('.actions [data-dismisses]');
    // English is checked in games, where its names for the sides are the longest.
    for (const [path, ready] of locale === 'en' ? [] : PAGES) {
      await page.goto(path);
      await check(ready);
    }

    await page.goto('/analysis?review#h8h9i9g9j10f9k11');
    await check('.review li');
    await expect(page.locator('.review li').first()).toBeInViewport({ ratio: 0.9 });
    expect(faults).toEqual([]);
  });
}

test('no mark covers a coordinate, and none touches the screen’s edge', async ({ page }) => {
  await page.goto('/play/friend');
  await play(page, 'a1a10h1');
  for (const width of [320, 360]) {
    await page.setViewportSize({ width, height: 640 });
    const boxOf = (at) => at.getBoundingClientRect().toJSON();
    const labels = await Promise.all((await page.locator('.grid text').all()).map((text) => text.evaluate(boxOf)));
    expect(Math.min(...labels.map(({ x }) => x))).toBeGreaterThanOrEqual(2);
    for (const point of ['a1', 'a10', 'h1']) {
      const mark = await cell(page, point).locator('.mark').evaluate(boxOf);
      const inside = { x: mark.x + 1, y: mark.y + 1, width: mark.width - 2, height: mark.height - 2 };
      expect(labels.filter((label) => overlap(label, inside))).toEqual([]);
    }
  }
});
