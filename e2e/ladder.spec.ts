import { readFileSync } from 'node:fs';
import { LEVELS } from '../src/engine/levels.ts';
import {
  button,
  cell,
  expect,
  expectAccessible,
  link,
  marks,
  openComputerGame,
  play,
  press,
  status,
  test,
} from './fixtures.ts';

const ONE_FROM_FIVE = 'h8a1i8a2j8a3k8a4';
const opponent = (page) => page.locator('.seat').last();

test('a win ticks the ladder, leads to the next opponent, and has a picture', async ({ page }) => {
  await openComputerGame(page, ONE_FROM_FIVE, { level: 'kabrit' });
  const board = await page.getByRole('grid').boundingBox();
  await play(page, 'l8');
  await expect(page.locator('.status.won')).toHaveText(/^You won! .* tick on the ladder/);
  expect(await page.getByRole('grid').boundingBox()).toEqual(board);
  expect((await status(page).boundingBox()).y).toBeGreaterThanOrEqual(board.y + board.height);

  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Share')]);
  expect(readFileSync(await download.path()).toString('latin1', 1, 4)).toBe('PNG');
  await press(page, 'Next: Tòti');
  await expect(opponent(page)).toHaveText('Tòti, White, Rung 4');
  await expect(marks(page)).toHaveCount(0);

  await page.goto('/');
  await expect(link(page, 'Try next Tòti')).toBeVisible();
  await link(page, 'Ladder').click();
  await expect(page.getByRole('listitem')).toHaveCount(LEVELS.length);
  await expect(link(page, /beaten/)).toHaveAccessibleName('Kabrit beaten as Black. Play again');
  await expect(page.locator('[aria-current=step]')).toContainText('4. Tòti');
  await expectAccessible(page);
});

test('any rung can be played from either side, and a game in play is not ended unasked', async ({ page }) => {
  await page.goto('/ladder');
  await link(page, 'Play Malfini as White').click();
  await expect(marks(page)).toHaveCount(1);
  await play(page, 'a1');
  await expect(marks(page)).toHaveCount(3);
  await page.reload();
  await expect(opponent(page)).toHaveText('Malfini, Black, Rung 11');

  await page.goto('/play/computer?level=malfini');
  await expect(status(page)).toHaveText(/^Your turn/);
  await page.goto('/play/computer?level=tipoul&side=x');
  await expect(status(page)).toHaveText(/^Start a new game against Ti Poul\?/);
  await press(page, 'Cancel');
  await expect(page).toHaveURL('/play/computer');
  await expect(marks(page)).toHaveCount(3);
  await page.goto('/play/computer?level=tipoul&side=x');
  await press(page, 'New game');
  await expect(opponent(page)).toHaveText('Ti Poul, White, Rung 1');
});

test('help on a rung without points warns that it costs the tick, and it does', async ({ page }) => {
  await openComputerGame(page, ONE_FROM_FIVE, { level: 'kok' });
  await press(page, 'Threats');
  await expect(status(page)).toContainText('no points and no tick');
  await press(page, 'Threats');
  await play(page, 'l8');
  await page.goto('/ladder');
  await expect(link(page, 'Play Kòk as Black')).toBeVisible();
});

test('the third loss in a row offers the guide about it, and the rung below', async ({ page }) => {
  for (const id of ['1', '2', '3']) {
    await openComputerGame(page, 'a1h8a3i8a5j8a7k8', { level: 'normal', id: id.repeat(16) });
    await play(page, 'o15');
    await expect(page.locator('.status.lost')).toHaveText(/^You lost/);
    await expect(button(page, 'Try Krapo')).toHaveCount(id === '3' ? 1 : 0);
  }
  await press(page, 'Read the guide');
  await expect(page).toHaveURL('/learn/open-three');
});

test('move numbers can be shown on the marks', async ({ page }) => {
  await page.goto('/settings');
  await page.getByLabel('Move numbers').check();
  await page.goto('/play/friend');
  await play(page, 'h8i9a1');
  await expect(cell(page, 'i9')).toHaveText('2');
  await expect(cell(page, 'a1')).toHaveText('3');
});
