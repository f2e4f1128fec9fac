// The recovery code, signing out, and a session that has ended.

import { button, choose, expect, expectAccessible, link, press, status, test } from './fixtures.ts';
import { bySide, PASSWORD, playBoth, post, startGame, submit } from './online.ts';

const ANA = { name: 'Ana', password: PASSWORD };

test('a lost answer at sign-up, and a reload, lose no recovery code for good', async ({ page, request }) => {
  await page.goto('/account');
  await choose(page, 'Sign up');
  const loseAnswer = (route) => request.post('/api/signup', { data: ANA }).then(() => route.abort());
  await page.route('**/api/signup', loseAnswer, { times: 1 });
  await submit(page, 'Create the account', ANA);
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await press(page, 'Create the account');
  const first = await page.getByRole('code').textContent();
  await link(page, 'Senk, home').click();
  await link(page, 'Do you have your recovery code?').click();
  await expect(page.getByRole('code')).toHaveText(first);

  await page.reload();
  await page.getByText('Get a new recovery code').click();
  await expectAccessible(page);
  await submit(page, 'Make the new code', { password: PASSWORD });
  const code = await page.getByRole('code').textContent();
  await press(page, 'I have written it down');
  await link(page, 'Play online').click();
  await expect(link(page, 'Ana')).toBeVisible();
  await expect(link(page, 'Do you have your recovery code?')).toHaveCount(0);
  expect(await post(page, 'recover', { ...ANA, code: first })).toMatchObject({ code: 'wrong-code' });
  expect(await post(page, 'recover', { ...ANA, code })).toMatchObject({ name: 'Ana' });
});

test('a code that another device has replaced cannot be confirmed', async ({ page }) => {
  await page.goto('/account');
  await choose(page, 'Sign up');
  await submit(page, 'Create the account', ANA);
  await page.getByRole('code').waitFor();
  await post(page, 'me/recovery-code', { password: PASSWORD });
  await press(page, 'I have written it down');
  await expect(page.getByRole('alert')).toContainText('no longer works');
  await expect(page.getByText('Do you have your recovery code?')).toBeVisible();
});

test('a lost answer to a new code, or to a new password, says what may have changed', async ({ page }) => {
  await post(page, 'signup', ANA);
  await page.goto('/account');
  await page.route(/api\/me\/(recovery-code|password)$/, (route) => route.fetch().then(() => route.abort()));
  await page.getByText('Get a new recovery code').click();
  await submit(page, 'Make the new code', { password: PASSWORD });
  await expect(page.locator('.notice')).toContainText('may no longer work');
  await press(page, 'Dismiss');
  await page.getByText('Change the password').click();
  await submit(page, 'Save the new password', { password: PASSWORD, newPassword: 'a second secret' });
  await expect(page.locator('.notice')).toContainText('may already be the new one');
});

test('signing out in a game asks first', async ({ page, phone }) => {
  const other = await phone();
  await startGame(page, other, { rated: true }, ['Ana', 'Bob']);
  await playBoth(...(await bySide(page, other)), 'h8i9');
  for (const name of ['Senk, home', 'Play online', /^Ana$/]) await link(page, name).click();
  await press(page, 'Sign out');
  await expect(page.getByRole('alert')).toContainText('You are in a game');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await press(page, 'Sign out everywhere');
  await button(page, 'Stay signed in').waitFor();
  await press(page, 'Sign out everywhere');
  await expect(status(other)).toContainText('is away');
});

for (const action of ['Sign out everywhere', 'Download your data']) {
  test(`with an ended session, “${action}” says that nothing was done`, async ({ page }) => {
    await post(page, 'signup', ANA);
    await page.goto('/account');
    await page.getByText(action).waitFor();
    await post(page, 'logout');
    await page.getByText(action).click();
    await expect(page.getByRole('alert')).toContainText('nothing was done');
    await expect(button(page, 'Sign in')).toBeVisible();
  });
}
