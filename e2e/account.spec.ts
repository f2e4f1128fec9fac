import { beatComputer, button, choose, expect, expectAccessible, press, setHidden, test, X_WINS } from './fixtures.ts';
import { bySide, PASSWORD, playBoth, post, startGame, submit } from './online.ts';

test('a win from before sign-up reaches the leaderboard; the account is recovered, downloaded and deleted', async ({
  page,
}) => {
  await page.goto('/play/computer');
  await beatComputer(page);
  await page.goto('/account');
  await choose(page, 'Sign up');
  await submit(page, 'Create the account', { name: 'Jòj', password: 'short' });
  await expect(page.getByRole('alert')).toHaveText('A password needs 8 to 200 characters.');
  await submit(page, 'Create the account', { password: PASSWORD });
  const code = await page.getByRole('code').textContent();
  await press(page, 'I have written it down');
  await expect.poll(async () => (await (await page.request.get('/api/me')).json()).points).toBe(10);
  await page.goto('/leaderboard');
  await choose(page, 'Points');
  await expect(page.getByText('Your place: 1')).toBeVisible();
  await expect(page.getByRole('row').last()).toHaveText('1Jòj10');
  await expectAccessible(page);

  await page.goto('/account');
  await press(page, 'Sign out everywhere');
  await choose(page, 'Forgot');
  await submit(page, 'Set the new password', { name: 'JÒJ', code, password: 'a second secret' });
  await press(page, 'I have written it down');
  await page.getByText('Change the password').click();
  await submit(page, 'Save the new password', { password: 'a second secret', newPassword: 'a third secret' });
  await press(page, 'Dismiss');
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download your data' }).click();
  expect(JSON.parse((await (await (await download).createReadStream()).toArray()).join('')).wins).toHaveLength(1);
  await page.getByText('Delete the account').click();
  await submit(page, 'Delete for good', { password: 'a third secret' });
  await submit(page, 'Sign in', { name: 'Jòj', password: 'a third secret' });
  await expect(page.getByRole('alert')).toHaveText('The name or the password is wrong.');
});

test('signing in for a rated challenge leads back to it, and accepting takes the sender to the game', async ({
  page,
  phone,
}) => {
  const sender = await phone();
  await post(sender, 'signup', { name: 'Ana', password: PASSWORD });
  const { id } = await post(sender, 'challenges', { rated: true, clock: null });
  await Promise.all([sender, page].map((each) => each.goto(`/challenge/${id}`)));
  await page.getByRole('link', { name: 'Sign in to accept' }).click();
  await choose(page, 'Sign up');
  await submit(page, 'Create the account', { name: 'Bob', password: PASSWORD });
  await press(page, 'I have written it down', 'Accept and play');
  await playBoth(...(await bySide(page, sender)), 'h8');
});

test('a sender who is in another app when the friend accepts is waited for', async ({ page, phone }) => {
  const friend = await phone();
  await post(page, 'guest');
  const { id } = await post(page, 'challenges', { rated: false, clock: null, side: 'x' });
  await Promise.all([page, friend].map((each) => each.goto(`/challenge/${id}`)));
  await button(page, 'Copy the link').waitFor();
  await setHidden(page, true);
  await press(friend, 'Accept and play');
  await page.getByText('Loading…').waitFor();
  await expect(friend.getByRole('status')).toContainText('Waiting for both players');
  await setHidden(page, false);
  await playBoth(page, friend, 'h8');
});

test('a player who looks at another game stays connected to their own', async ({ page, phone }) => {
  const [other, third, fourth] = [await phone(), await phone(), await phone()];
  await startGame(third, fourth, { clock: { initialMs: 420_000, incrementMs: 0 } });
  await playBoth(third, fourth, 'a1');
  await startGame(page, other);
  await playBoth(page, other, 'h8i9');
  const gameNow = async () => (await other.request.get(other.url().replace('/game/', '/api/games/'))).json();
  const { version } = await gameNow();
  for (const name of ['Senk, home', 'Play online', '7+0', 'Back to game'])
    await page.getByRole('link', { name }).click();
  await playBoth(page, other, 'j10');
  expect((await gameNow()).version).toBe(version + 1);
});

test('a guest who signs in during a game plays on', async ({ page, phone }) => {
  const other = await phone();
  await post(await phone(), 'signup', { name: 'Ana', password: PASSWORD });
  await startGame(page, other);
  await playBoth(page, other, 'h8i9');
  await page.getByRole('link', { name: 'Senk, home' }).click();
  await page.getByRole('link', { name: 'Play online' }).click();
  await page.getByRole('link', { name: 'Sign in' }).click();
  await submit(page, 'Sign in', { name: 'Ana', password: PASSWORD });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ana');
  await page.getByRole('link', { name: 'Back to game' }).click();
  await playBoth(page, other, 'j10k11');
  await expect(other.locator('.seat').last()).toContainText('Ana');
});

test.describe('in French', () => {
  test.use({ locale: 'fr' });

  test('axe finds nothing on any online page, and nothing overflows', async ({ page, phone }) => {
    const other = await phone();
    await startGame(page, other, { rated: true, clock: { initialMs: 600_000, incrementMs: 5000 } }, [
      'W'.repeat(30),
      'Ana',
    ]);
    const [x, o] = await bySide(page, other);
    await playBoth(x, o, 'h8a1');
    await press(page, 'Message');
    await expectAccessible(page);
    await playBoth(x, o, X_WINS.slice(4));
    await press(page, 'Merci');
    await expectAccessible(page);
    const own = await post(page, 'challenges', { rated: false, clock: null });
    const theirs = await post(other, 'challenges', { rated: false, clock: null });
    for (const [path, ready] of [
      ['/play/online', 'Votre défi ouvert'],
      [`/challenge/${own.id}`, 'Copier le lien'],
      [`/challenge/${theirs.id}`, 'Accepter et jouer'],
      ['/player/Ana', 'cinq en ligne'],
      ['/account', 'Votre profil'],
      ['/learn/fair-play', 'Le début'],
      ['/game/nothing', 'rien à cette adresse'],
    ]) {
      await page.goto(path);
      await expect(page.getByText(ready)).toBeVisible();
      await expectAccessible(page);
    }
  });
});
