// Back finds a page as it was left.

import { beatComputer, button, choose, expect, marks, play, press, status, test, X_WINS } from './fixtures.ts';

for (const [path, finish] of [
  ['/play/friend', (page) => play(page, X_WINS)],
  ['/play/computer', beatComputer],
]) {
  test(`the result at ${path} is there after the review and the settings, and a link starts a new game`, async ({
    page,
  }) => {
    await page.goto(path);
    await finish(page);
    await expect(status(page)).toContainText('wins');
    const result = await status(page).textContent();
    await press(page, 'Review');
    await expect(page).toHaveURL(/analysis/);
    await page.reload();
    await page.goBack();
    await expect(status(page)).toHaveText(result);
    await page.getByRole('link', { name: 'Settings' }).click();
    await press(page, 'Done');
    await expect(status(page)).toHaveText(result);
    await page.getByRole('link', { name: 'Senk, home' }).click();
    await page.locator(`a[href="${path}"]`).click();
    await expect(status(page)).toContainText('Choose a crossing to begin');
    await expect(marks(page)).toHaveCount(0);
  });
}

test('a long history keeps its length and its scroll, and the leaderboard its choice', async ({ page }) => {
  await page.goto('/healthz');
  await page.evaluate((moves) => {
    const game = { size: 15, moves, clock: null, drawOffer: null, outcome: { winner: 'x', reason: 'five' } };
    for (let endedAt = 0; endedAt < 50; endedAt++) {
      const id = String(endedAt).padStart(16, '0');
      const data = { id, kind: 'friend', endedAt, firstPlayer: 'x', score: [0, 0], game };
      localStorage.setItem(`senk.game.${id}`, JSON.stringify({ version: 1, data }));
    }
  }, X_WINS);
  await page.goto('/history');
  await press(page, 'Show more');
  const entry = page.locator('.games a').nth(40);
  for (const goBack of [() => page.goBack(), () => press(page, 'Your games')]) {
    await entry.click();
    await button(page, 'Review').waitFor();
    await goBack();
    await expect(entry).toBeInViewport();
  }

  await page.goto('/leaderboard');
  await choose(page, 'Points');
  await page.getByRole('link', { name: 'Sign in to see your place' }).click();
  await page.goBack();
  await expect(page.getByRole('radio', { name: 'Points' })).toBeChecked();
});
