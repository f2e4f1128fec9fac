// Swap2 and exactly five, in each way of playing.

import {
  button,
  cell,
  choose,
  expect,
  expectAccessible,
  link,
  marks,
  play,
  press,
  status,
  stored,
  test,
} from './fixtures.ts';
import { post, startSlowGame } from './online.ts';

async function chooseTournamentRules(page) {
  await press(page, 'Rules');
  await choose(page, 'Exactly five');
  await choose(page, 'Swap2');
}

test('on one screen each step is guided, the score follows the player, and a six does not win', async ({ page }) => {
  await page.goto('/play/friend');
  await chooseTournamentRules(page);
  await expectAccessible(page);
  await play(page, 'c3c12');
  await expect(status(page)).toHaveText(/^Place Black: mark 3 of 3 Player 1/);
  await play(page, 'd3a1');
  await expect(marks(page)).toHaveCount(3);
  await press(page, 'Take White', 'Undo', 'Two more');
  await play(page, 'd12e3');
  await page.reload();
  await expect(status(page)).toHaveText(/^Choose a side Player 1/);
  await press(page, 'Take White');
  await play(page, 'e12g3a15h3f12f3');
  await expect(status(page)).toContainText('Six or more does not win.');
  await play(page, 'g12');
  await expect(status(page)).toContainText('White wins');
  await expect(page.locator('.seat').first()).toHaveText(/Player 1, White, Score 1/);
  await press(page, 'Review');
  await expect(page).toHaveURL(/f3g12&rule=exact&swap2=two-more-o$/);
  await expect(status(page)).toContainText('White wins');
  await page.goto('/play/friend');
  await expect(status(page)).toHaveText(/^Place Black: mark 1 of 3 Player 2/);
});

test('the computer takes the better side, and opens with three marks; the ladder keeps the rules', async ({ page }) => {
  await page.goto('/play/computer');
  await chooseTournamentRules(page);
  await play(page, 'h8a1h9');
  await expect(status(page)).toHaveText(/^Your turn: White to move The chooser took Black/);
  await press(page, 'Undo', 'New game', 'New game');
  await choose(page, 'Choose');
  await expect(button(page, 'Take Black')).toBeVisible();
  await press(page, 'Level');
  await link(page, 'Ladder').click();
  await link(page, /^1\. /).click();
  await press(page, 'Take Black');
  await expect(marks(page)).toHaveCount(4);
  expect(await stored(page, 'senk.computer')).toMatchObject({ level: 'tipoul', side: 'x', game: { rule: 'exact' } });
});

test('the lobby’s switch pairs a live Swap2 game, and a slow one is opened and chosen', async ({ page, phone }) => {
  const pages = [page, await phone()];
  for (const own of pages) {
    await own.goto('/play/online');
    await own.getByRole('checkbox', { name: 'Tournament rules' }).check();
    await own.getByRole('button', { name: /^5\+3/ }).click();
  }
  for (const own of pages) await expect(status(own)).toHaveText(/^Place Black|^Three marks/);
  const [opener, chooser] = /^Place/.test(await status(page).textContent()) ? pages : pages.toReversed();
  for (const point of ['c3', 'c12', 'd3']) {
    await expect(opener.locator('[data-turn]')).toBeVisible();
    await play(opener, point);
    await expect(cell(chooser, point).locator('.mark')).toBeVisible();
  }
  await expectAccessible(chooser);
  await press(chooser, 'Take Black');
  await expect(status(opener)).toHaveText(/^Your turn: White to move The chooser took Black/);
  await press(opener, 'Resign', 'Resign');
  await expect(status(chooser)).toHaveText(/^You won.*Swap2 · Exactly five/);

  const path = await startSlowGame(opener, chooser, 'a1', { opening: 'swap2' });
  await post(opener, `games/${path.split('/').pop()}/moves`, { ply: 1, point: 'b2' });
  await opener.goto(path);
  await play(opener, 'c3');
  await opener.getByRole('button', { name: /^Send/ }).click();
  await chooser.goto(path);
  await press(chooser, 'Take White', 'Send');
  await expect(status(chooser)).toHaveText(/^Your turn: White to move/);
});
