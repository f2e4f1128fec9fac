// The daily puzzle, puzzles from one's own games, the run, and progress that follows an account.

import { dailyPuzzle } from '../src/web/puzzles/progress.ts';
import {
  button,
  choose,
  expect,
  expectAccessible,
  link,
  marks,
  openComputerGame,
  play,
  press,
  status,
  stored,
  test,
} from './fixtures.ts';
import { PASSWORD, playBoth, post, startGame, submit } from './online.ts';
import { puzzles, shown, win } from './puzzles.ts';

const home = (page) => link(page, 'Senk, home').click();

test('the daily puzzle has the player’s own day, a streak, and a result that names no move', async ({ phone }) => {
  const page = await phone({
    timezoneId: 'America/Port-au-Prince',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  for (const [time, day, before] of [
    ['2027-03-02T01:00:00Z', '2027-03-01', 'Start a streak'],
    ['2027-03-02T05:30:00Z', '2027-03-02', '1 day'],
  ]) {
    await page.clock.setFixedTime(time);
    await page.goto('/');
    await link(page, `Daily puzzle ${before}`).click();
    expect(await shown(page)).toEqual(dailyPuzzle(puzzles, day).position);
    await press(page, 'Hint');
    await win(page);
  }
  await home(page);
  await press(page, 'Share your result');
  await expect(button(page, 'Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^Senk · Daily puzzle · Mar 2, 2027\n🟨🟩 2 days in a row\nhttp\S+\/puzzles\?daily$/,
  );
  await page.clock.setFixedTime('2027-03-04T12:00:00Z');
  await page.reload();
  await expect(link(page, 'Daily puzzle Start a streak')).toBeVisible();
});

test('a daily puzzle whose solution was shown can be begun again, and is untouched for the next player', async ({
  page,
}) => {
  const openAs = async (name) => {
    await post(page, 'signup', { name, password: PASSWORD });
    await page.goto('/account');
    await expect(button(page, 'Sign out')).toBeVisible();
    await home(page);
    await expect(link(page, `${name} Rating`)).toBeVisible();
    await link(page, 'Daily puzzle').click();
  };
  await openAs('Ana');
  await press(page, 'Solution');
  await expect(button(page, 'Start again')).toBeVisible();
  await openAs('Bob');
  await press(page, 'Solution', 'Start again');
  await win(page);
  await expect(page.getByRole('button', { name: /^1 day/ })).toBeVisible();
});

test('a threat that was left comes back the next day, and again until it is solved', async ({ page }) => {
  const openOn = async (day) => {
    await page.clock.setFixedTime(`2027-03-0${day}T12:00:00Z`);
    await page.goto('/puzzles?own');
  };
  await page.clock.setFixedTime('2027-03-01T12:00:00Z');
  await openComputerGame(page, 'a1h8a3i8a5j8a7k8');
  await play(page, 'o15');
  await expect(status(page)).toHaveText(/^You lost/);
  await openOn(1);
  await expect(status(page)).toHaveText('Nothing more today. Tomorrow: 1.');

  await openOn(2);
  await home(page);
  await link(page, 'From your games (1)').click();
  await expect(marks(page)).toHaveCount(6);
  await play(page, 'a7');
  await expect(status(page)).toHaveText(/^a7 does not work/);
  await press(page, 'Next');
  await expect(status(page)).toHaveText('Nothing more today. Tomorrow: 1.');

  await openOn(3);
  await play(page, 'g8');
  await expect(status(page)).toHaveText(/^Solved!/);
  await openOn(4);
  await expect(status(page)).toHaveText('No puzzle is waiting.');
});

test('a run counts solves for three minutes, through a reload, and keeps the best', async ({ page }) => {
  await page.clock.install();
  await page.goto('/puzzles?run');
  await press(page, 'Start');
  for (const score of ['1', '2']) await win(page, () => expect(page.locator('.stats dd').nth(1)).toHaveText(score));
  await page.reload();
  await expect(page.locator('.stats dd')).toHaveText([/^2:\d\d$/, '2', '2']);
  await expect(button(page, 'Hint')).toHaveCount(0);
  await page.clock.fastForward(180_000);
  await expect(status(page)).toHaveText('Time is up: 2 solved That is your new best!');
  await expectAccessible(page);
  await press(page, 'Start again');
  await expect(page.locator('.stats dd')).toHaveText([/:/, '0', '2']);
  await page.clock.fastForward(180_000);
  await expect(status(page)).toHaveText('Time is up: 0 solved Your best: 2');
});

test('what two devices did offline merges in the account, and shows for nobody else', async ({ page, phone }) => {
  const beaten = (device) => device.locator('.ladder li:has(.beaten) b');
  const beat = async (device, level) => {
    await openComputerGame(device, 'h8a1i8a2j8a3k8a4', { level });
    await play(device, 'l8');
    await expect(status(device)).toHaveText(/^You won/);
  };
  // The first win is from before the account.
  await beat(page, 'tipoul');
  await page.goto('/account');
  await choose(page, 'Sign up');
  await submit(page, 'Create the account', { name: 'Ana', password: PASSWORD });
  await page.locator('.recovery-code').waitFor();
  const second = await phone();
  await second.goto('/account');
  await submit(second, 'Sign in', { name: 'Ana', password: PASSWORD });
  await expect(second.getByRole('heading', { level: 1 })).toHaveText('Ana');

  for (const device of [page, second]) await device.route('**/api/**', (route) => route.abort());
  await beat(page, 'toti');
  await page.goto('/learn/which-end');
  await play(page, 'g3');
  await expect(status(page)).toHaveText(/^Solved!/);
  await beat(second, 'chat');
  await second.goto('/puzzles');
  await win(second);
  for (const device of [page, second]) {
    await device.unroute('**/api/**');
    await device.reload();
    await expect
      .poll(async () => Object.values(await stored(device, 'senk.progress')).flatMap(({ unsent }) => unsent))
      .toEqual([]);
  }

  for (const device of [page, second]) {
    await device.goto('/ladder');
    await expect(beaten(device)).toHaveText(['1. Ti Poul', '4. Tòti', '10. Chat']);
    await device.goto('/learn');
    await expect(link(device, /^Finished/)).toHaveCount(1);
    await device.goto('/puzzles');
    await expect(device.locator('.stats dd')).toHaveText(['1', '1', '1']);
  }
  await post(page, 'logout');
  await page.goto('/ladder');
  await expect(page.locator('[aria-current=step]')).toContainText('Bouki');
  await expect(beaten(page)).toHaveCount(0);
});

test('an online game joins Your games, the new players’ list, and the dated chart', async ({ page, phone }) => {
  await openComputerGame(page, 'h8a1i8a2j8a3k8a4');
  await play(page, 'l8');
  const other = await phone();
  await startGame(page, other, { rated: true, side: null }, ['Ana', 'Bob']);
  for (const each of [page, other]) await expect(each.locator('.signal.up')).toBeVisible();
  const isFirst = (await page.locator('[data-turn]').count()) > 0;
  await playBoth(...(isFirst ? [page, other] : [other, page]), 'h8a1i8a3j8a5k8a7l8');

  await page.goto('/history');
  await expect(page.getByRole('listitem')).toHaveText([/Bob/, /^You won.*Expert/]);
  for (const [kind, text] of [
    ['Online', /Bob/],
    ['Computer', /Expert/],
  ]) {
    await choose(page, kind);
    await expect(page.getByRole('listitem')).toHaveText([text]);
  }
  await page.goto('/leaderboard');
  await expect(page.getByRole('heading', { name: 'New players' })).toBeVisible();
  await expect(page.locator('tbody td:last-child')).toHaveText(['1662?', '1338?']);
  await page.goto('/player/Ana');
  await expect(page.locator('.chart > text')).toHaveText([/, 20\d\d$/, /, 20\d\d$/]);
});
