import { SENK, start } from '../tools/programs/senk.fixture.ts';
import { button, choose, expect, expectAccessible, link, marks, play, press, status, test } from './fixtures.ts';
import { PASSWORD, submit } from './online.ts';

test('a bot is signed up and given a token on the page, and is one tap from a game in the lobby', async ({
  page,
  phone,
  site,
}) => {
  await page.goto('/account');
  await choose(page, 'Sign up');
  await page.getByRole('checkbox', { name: 'This account is for a bot' }).check();
  await submit(page, 'Create the account', { name: 'Tisenk', password: PASSWORD });
  await press(page, 'I have written it down', 'Make a token');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('BOT Tisenk');
  const token = await page.getByRole('textbox', { name: 'Tokens for programs' }).inputValue();
  await expectAccessible(page);
  await page.reload();
  const revoke = page.getByRole('button', { name: /^Revoke/ });
  await expect(revoke).toBeVisible();
  expect(await page.content()).not.toContain(token);

  const bot = start([...SENK, 'bot', '--site', site.url, '--', ...SENK, 'brain', '--level', 'easy'], {
    env: { ...process.env, SENK_TOKEN: token },
    stdio: 'pipe',
  });
  try {
    await expect.poll(async () => (await (await page.request.get('/api/lobby/bots')).json()).bots).toHaveLength(1);
    const visitor = await phone();
    await visitor.goto('/play/online');
    await visitor.getByRole('button', { name: /^BOT Tisenk/ }).click();
    await expect(status(visitor)).toHaveText(/^Your turn/);
    await expect(visitor.locator('.seat').last()).toContainText('BOT Tisenk');
    await page.reload();
    const before = await marks(visitor).count();
    await play(visitor, 'a1');
    await expect(marks(visitor)).toHaveCount(before + 2);
    await press(visitor, 'Resign', 'Resign');
    await expect(button(visitor, 'Rematch')).toBeVisible();
    await visitor.goto('/player/Tisenk');
    await expect(link(visitor, 'SGF')).toHaveAttribute('href', '/api/players/Tisenk/games.sgf');
    await revoke.click();
    expect(await bot.exited).toBe(2);
  } finally {
    await bot.stop();
  }
});
