import { expect, expectAccessible, marks, play, press, status, test } from './fixtures.ts';

const cards = (page) => page.getByRole('list', { name: 'Turning points' }).getByRole('listitem');

test('a game lost to two open threes names them, and points to the last chance', async ({ page }) => {
  await page.goto('/analysis?review#h9g8i9f9h7h8i8e8j9g6k9g9l9');
  await expect(cards(page)).toHaveText([
    /4\. f9 · Last chance White let Black attack from h7\. j9 was better\./,
    /8\. e8 White allowed two open threes at j9\. Every move lost by then\./,
  ]);
  await expect(cards(page).last().getByRole('button', { name: 'Try it again' })).toHaveCount(0);
  await expectAccessible(page);
  await press(page, 'See move 4');
  await expect(marks(page)).toHaveCount(4);
  await expect(status(page)).toContainText('j9 was better');
});

test('the retry refuses a block that loses, and takes the one that holds', async ({ page }) => {
  await page.goto('/analysis?review#i8i7j8h8j6k7j7j5k6h9i6h6h7j9k8i9l9h5m10');
  const three = cards(page).filter({ hasText: 'open three' });
  await expect(three).toHaveText([/16\. i9 · Last chance White left the open three at i6–k8; l9 blocks it\./]);
  await three.getByRole('button', { name: 'Try it again' }).click();
  await play(page, 'h5');
  await expect(status(page)).toHaveText(/^h5 does not work/);
  await press(page, 'Try again');
  await play(page, 'l9');
  await expect(status(page)).toHaveText(/^Yes, l9 is better/);
  await expect(status(page)).not.toContainText('0%');
});
