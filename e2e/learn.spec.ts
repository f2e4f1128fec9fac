import { readFileSync } from 'node:fs';
import { loadEngine } from '../src/engine/installed.ts';
import { solve } from '../src/engine/solver.ts';
import { makePoint } from '../src/notation/pos.ts';
import { parsePuzzles } from '../src/notation/puzzle.ts';
import { GUIDES } from '../src/protocol/pages.ts';
import { dailyPuzzle } from '../src/web/puzzles/progress.ts';
import { button, cell, expect, expectSound, marks, play, press, status, stored, test } from './fixtures.ts';

const engine = await loadEngine();
const heading = (page) => page.getByRole('heading', { level: 1 });

/** The position on the page's board, with the side that its status names to move. */
async function shown(page) {
  await expect(page.locator('[data-turn]')).toBeVisible();
  const names = await page.getByRole('gridcell').evaluateAll((cells) => cells.map((at) => at.ariaLabel.split(', ')[1]));
  const turn = await page.getByRole('grid').getAttribute('data-turn');
  return { size: 15, marks: names.map((name) => ({ Black: 'x', White: 'o' })[name]), turn };
}

async function win(page) {
  for (;;) {
    const line = solve(engine, await shown(page), { maxNodes: 500_000 });
    await play(page, makePoint(line[0], 15));
    if (line.length === 1) return expect(status(page)).toHaveText(/^Solved!/);
    await expect(cell(page, makePoint(line[0], 15)).locator('.mark')).toBeVisible();
  }
}

test('the guides lead from one to the next, and each links to its puzzles', async ({ page }) => {
  await page.goto('/learn/rules');
  for (const guide of GUIDES) {
    await expect(page).toHaveURL(new RegExp(`/learn/${guide}`));
    await expect(page.getByRole('grid')).toBeVisible();
    await expect(page.getByRole('link', { name: 'Puzzles on this' })).toHaveAttribute('href', /^\/puzzles\?theme=\w+$/);
    await page.getByRole('link', { name: /^Next:/ }).click();
  }
  await expect(heading(page)).toHaveText('Glossary');
  await page.goto('/learn/nothing');
  await expect(heading(page)).toHaveText('There is no such page');
});

test('a guide can be read, in any language, with no JavaScript', async ({ phone }) => {
  const page = await phone({ javaScriptEnabled: false });
  await page.goto('/learn/open-three');
  await expect(page.getByRole('figure').first()).toContainText('f5 makes an open three. White must block');
  await expect(page.locator('.mark.x').first()).toBeVisible();
  await page.getByRole('link', { name: 'Kreyòl' }).click();
  await page.getByRole('link', { name: /^Apre sa/ }).click();
  await expect(heading(page)).toHaveText('Kat yo');
});

test('a guide’s position: a wrong move is shown its refutation, and another winning move than the stored one is accepted', async ({
  page,
}) => {
  await page.goto('/learn/which-end');
  await play(page, 'c7');
  await expect(status(page)).toHaveText('c7 does not work Black plays g3 and wins in 3.');
  await press(page, 'Try again');
  await play(page, 'g3');
  await expect(status(page)).toHaveText(/^Solved!/);

  await page.goto('/learn/opening');
  await play(page, 'g8');
  await expect(status(page)).toHaveText(/^Black to play and win in \d Good\. White answers/);
});

test('puzzles: a streak grows and is kept, a hint pauses it, and the solution ends it', async ({ page }) => {
  await page.goto('/puzzles?theme=three');
  await expect(status(page)).toHaveText(/to play and win in \d/);
  await win(page);
  await press(page, 'Next', 'Hint');
  await expect(page.locator('.over.ring')).toHaveCount(1);
  await win(page);
  await page.reload();
  await expect(page.locator('.standing dd')).toHaveText([/\d+/, '1', '1', '2']);
  await press(page, 'Solution');
  await expect(page.locator('.winning')).not.toHaveCount(0);
  expect(await stored(page, 'senk.puzzles')).toMatchObject({ streak: 0, bestStreak: 1, missed: [expect.any(String)] });
});

test('the daily puzzle is that of the date in Greenwich, wherever the player is', async ({ phone }) => {
  const page = await phone({ timezoneId: 'America/Port-au-Prince' });
  await page.clock.setFixedTime('2027-03-02T01:00:00Z');
  await page.goto('/puzzles');
  await page.getByRole('link', { name: 'Daily puzzle' }).click();
  await expect(heading(page)).toHaveText('Daily puzzle');
  const puzzles = parsePuzzles(readFileSync('src/web/puzzles/puzzles.txt', 'utf8'));
  expect(await shown(page)).toEqual(dailyPuzzle(puzzles, '2027-03-02').position);
  await win(page);
  expect((await stored(page, 'senk.puzzles')).daily).toBe('2027-03-02');
});

test('puzzles that fail to arrive are asked for again', async ({ phone }) => {
  const page = await phone({ serviceWorkers: 'block' });
  await page.route('**/puzzles-*.txt', (route) => route.fulfill({ body: '<html>Sign in to this network' }), {
    times: 1,
  });
  await page.goto('/puzzles');
  await button(page, 'Try again').click();
  await expect(marks(page)).not.toHaveCount(0);
});

for (const [locale, colorScheme, width] of [
  ['fr', 'light', 360],
  ['en', 'dark', 1280],
]) {
  test(`axe finds nothing, and nothing overflows: ${locale}, ${colorScheme}, ${width} wide`, async ({ phone }) => {
    const page = await phone({
      locale,
      colorScheme,
      reducedMotion: 'reduce',
      viewport: { width, height: width === 360 ? 640 : 800 },
    });
    for (const [path, ready] of [
      ['/learn/open-three', '.stepper'],
      ['/puzzles', '.standing'],
      ['/analysis#h8i9j9', '.over.best'],
      ['/analysis?review#h8h9i9g9j10f9k11', '.review li'],
    ]) {
      await page.goto(path);
      await expect(page.locator(ready).first()).toBeVisible();
      await expectSound(page);
    }
    for (const tool of [2, 1, 0]) {
      await page.locator('.actions').nth(1).getByRole('button').nth(tool).click();
      await expectSound(page);
    }
  });
}
