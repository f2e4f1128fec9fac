// Slow games, between players who are never online together.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DAY_MS } from '../src/online/fair-play.ts';
import { findHeadlessShell, INSECURE_HOST, launchOptions } from '../tools/programs/chromium.ts';
import {
  button,
  cached,
  cell,
  choose,
  expect,
  expectAccessible,
  link,
  marks,
  offlineReady,
  play,
  press,
  status,
  stored,
  test,
} from './fixtures.ts';
import { PASSWORD, post, startSlowGame, submit } from './online.ts';
import { spaceOutEvents } from './spaced-events.ts';

test.use({ serviceWorkers: 'allow' });

test.use({ env: { SENK_RATE_LIMITS: 'off' } });

const heading = (page, name) => page.getByRole('heading', { name });
const leave = (page) => page.goto('about:blank');
const movesOf = async (page, path) =>
  (await (await page.request.get(`/api${path.replace('game', 'games')}`)).json()).moves;

async function sendMove(page, point) {
  await expect(page.locator('[data-turn]')).toBeVisible();
  await play(page, point);
  await expect(status(page)).toContainText(`Play ${point}?`);
  await press(page, 'Send');
}

test('one link gives each cousin a game, and one is played to five with nobody online together', async ({
  page,
  phone,
}) => {
  const [jo, mari] = [await phone(), await phone()];
  await page.goto('/');
  await link(page, 'Invite a friend').click();
  await expect(page.getByRole('radio', { name: 'Slow game' })).toBeChecked();
  await expectAccessible(page);
  await submit(page, 'Make the link', { nickname: 'Ana' });
  const url = await page.getByRole('textbox', { name: 'Link to the challenge' }).inputValue();
  await leave(page);

  for (const [cousin, nickname] of [
    [jo, 'Ti <b>Jo'],
    [mari, 'Mari'],
  ]) {
    await cousin.goto(url);
    await expect(heading(cousin, 'Guest Ana challenges you')).toBeVisible();
    await expect(link(cousin, 'An account keeps them safe.')).toBeVisible();
    await submit(cousin, 'Accept and play', { nickname });
    await expect(status(cousin)).toContainText('2 days 23 h left, or the game is aborted.');
    await play(cousin, 'a1');
    await press(cousin, 'Cancel');
    await sendMove(cousin, 'h8');
    await expect(status(cousin)).toContainText('You can close this page.');
    await leave(cousin);
  }

  await page.goto('/');
  await expect(heading(page, 'Your turn (2)')).toBeVisible();
  await expect(page).toHaveTitle(/^\(2\) /);
  await expect(page.locator('.turns li')).toHaveText([/^Guest Ti <b>Jo 2 days 23\sh left/, /^Guest Mari/]);
  await expectAccessible(page);
  await link(page, 'Ti <b>Jo').click();
  for (const name of ['Hint', 'Threats', 'Review']) await expect(button(page, name)).toHaveCount(0);
  await sendMove(page, 'a1');
  await press(page, 'Next game');
  await expect(page.locator('.seat').last()).toContainText('Guest Mari');
  await sendMove(page, 'i9');
  await expect(page).toHaveTitle(/^Guest Mari/);
  await press(page, 'Say', 'Good luck');
  await expect(status(page)).toContainText('Good luck');
  await page.goto(url);
  await press(page, 'Withdraw the link');
  await expect(heading(page, 'Play online')).toBeVisible();
  await leave(page);

  for (const [ply, point] of ['i8', 'a2', 'j8', 'a3', 'k8', 'a4', 'l8'].entries()) {
    const mover = ply % 2 ? page : jo;
    await mover.goto('/');
    await link(mover, ply % 2 ? 'Ti <b>Jo' : 'Guest Ana').click();
    await sendMove(mover, point);
    await expect(status(mover)).toContainText(point === 'l8' ? 'You won' : 'You can close this page.');
    if (point === 'l8') await press(jo, 'Rematch');
    if (point === 'l8') await expect(status(jo)).toContainText('You have offered a rematch.');
    await leave(mover);
  }

  await page.goto('/');
  await link(page, 'Your opponent wants a rematch.').click();
  await expect(status(page)).toContainText('You lost');
  await page.goto('/');
  await link(page, 'Your opponent wants a rematch.').click();
  await expect(status(page)).toContainText('You lost');
  await expect(button(page, 'Review')).toBeVisible();
  await press(page, 'Rematch');
  await expect(status(page)).toContainText('Your turn: Black to move');
  await leave(page);

  await mari.goto('/play/slow');
  await expect(link(mari, 'An account keeps them safe.')).toBeVisible();
  await expectAccessible(mari);
  await link(mari, 'Guest Ana').click();
  await expect(status(mari)).toContainText('White: “Good luck”');
  await sendMove(mari, 'j10');
  await press(mari, 'More', 'Offer draw');
  await expect(status(mari)).toContainText('Black offers a draw.');
  const game = mari.url();
  await leave(mari);
  await page.goto(game);
  await press(page, 'Refuse');
  await expect(button(page, 'Offer draw')).toBeVisible();
  await leave(page);
  await mari.goto(game);
  await expect(status(mari)).toContainText('Your offer of a draw was refused.');
  await mari.goto(url);
  await expect(heading(mari, 'This challenge was cancelled')).toBeVisible();
});

test('a move made offline outlives the browser, and is played once; one that comes too late is told of', async ({
  playwright,
  page: friend,
  site,
}) => {
  const profile = mkdtempSync(join(tmpdir(), 'senk-profile-'));
  let context = null;
  const openBrowser = async (offline) => {
    await context?.close();
    const options = { ...launchOptions(findHeadlessShell()), baseURL: site.url, locale: 'en', offline };
    context = await playwright.chromium.launchPersistentContext(profile, options);
    await context.addInitScript(spaceOutEvents);
    return context.newPage();
  };
  try {
    let page = await openBrowser(false);
    await post(page, 'guest');
    await post(friend, 'guest', { nickname: 'Bob' });
    const [long, short] = [
      await startSlowGame(page, friend, 'h8i9', { daysPerMove: 14 }),
      await startSlowGame(page, friend, 'h8i9j9a1', { daysPerMove: 1 }),
    ];
    await page.goto('/play/slow');
    await expect(page.locator('.turns li')).toHaveText([/ 23\sh left/, /13 days 23\sh left/]);
    await offlineReady(page);
    await expect.poll(() => cached(page)).toContainEqual(expect.stringContaining('online-pages'));

    page = await openBrowser(true);
    await page.goto('/');
    await link(page, 'Guest Bob').first().click();
    await expect(marks(page)).toHaveCount(4);
    await expect(status(page)).toContainText('Offline, so this may be out of date.');
    await sendMove(page, 'g7');
    await expect(status(page)).toContainText('Not sent yet');
    await press(page, 'Next game');
    await expect(marks(page)).toHaveCount(2);
    await sendMove(page, 'g8');
    await expect.poll(async () => Object.keys((await stored(page, 'senk.unsent-moves')) ?? {})).toHaveLength(2);

    page = await openBrowser(true);
    await page.goto(long);
    await expect(cell(page, 'g8').locator('.mark')).toBeVisible();
    await expect(status(page)).toContainText('Not sent yet');
    expect(await movesOf(friend, long)).toEqual(['h8', 'i9']);

    // The first answer is lost, so the move is sent again.
    await site.skip(DAY_MS);
    await context.route(
      `**/api${long.replace('game', 'games')}/moves`,
      (route) => route.fetch().then(() => route.abort()),
      { times: 1 },
    );
    await context.setOffline(false);
    await expect(page.getByText('A move of yours came too late')).toBeVisible();
    await page.goto('/');
    await expect.poll(async () => Object.keys(await stored(page, 'senk.unsent-moves'))).toEqual([short.slice(6)]);
    expect(await movesOf(friend, long)).toEqual(['h8', 'i9', 'g8']);
    await link(page, 'You lost · Your move came too late').click();
    await expect(status(page)).toContainText('White wins on time');
    await expect(marks(page)).toHaveCount(4);
  } finally {
    await context?.close();
    rmSync(profile, { recursive: true, force: true });
  }
});

test('a player is found by name, challenged, declines, and blocks', async ({ page, phone }) => {
  const bob = await phone();
  await post(page, 'signup', { name: 'Ana', password: PASSWORD });
  await post(bob, 'signup', { name: 'Bòb & Co', password: PASSWORD });
  await page.goto('/play/invite');
  await page.getByRole('searchbox').fill('bò');
  await press(page, 'Search');
  await link(page, 'Bòb & Co').click();
  await link(page, 'Challenge').click();
  await press(page, 'Send the challenge');
  await expect(status(page)).toContainText('Bòb & Co will find it on the home page.');
  await leave(page);

  await bob.goto('/play/slow');
  await link(bob, 'Ana challenges you').click();
  await expect(button(bob, 'Decline')).toBeVisible();
  await expectAccessible(bob);
  await press(bob, 'Decline');
  await expect(heading(bob, 'Five in a row')).toBeVisible();
  await expect(link(bob, 'Ana challenges you')).toHaveCount(0);
  await page.goto('/');
  await link(page, 'Bòb & Co has declined').click();
  await press(page, 'Dismiss');

  await startSlowGame(page, bob, 'h8a1i8a2j8a3k8a4l8');
  await page.goto('/play/invite');
  await page.getByRole('button', { name: 'Won 1, drawn 0, lost 0' }).click();
  await expect(heading(page, 'Challenge Bòb & Co')).toBeVisible();
  await bob.reload();
  await link(bob, 'Ana challenges you').click();
  await press(bob, 'Block Ana');
  await expect(heading(bob, 'Five in a row')).toBeVisible();
  await page.goto(`/play/invite?to=${encodeURIComponent('Bòb & Co')}`);
  await press(page, 'Send the challenge');
  await expect(page.getByRole('alert')).toContainText('one has blocked the other');
  await bob.goto('/player/Ana');
  await press(bob, 'Unblock Ana');
  await expect(link(bob, 'Challenge')).toBeVisible();
});

test('an open slow game is posted and taken, and over plain HTTP a reminder is copied', async ({
  page,
  phone,
  site,
}) => {
  await page.goto('/play/online');
  await link(page, 'Post a slow game').click();
  await choose(page, '7');
  await submit(page, 'Post it in the lobby', { nickname: 'Ana' });
  await expect(status(page)).toContainText('It is in the lobby');
  await leave(page);

  const taker = await phone();
  const school = site.url.replace('127.0.0.1', INSECURE_HOST);
  await taker.goto(`${school}/play/online`);
  await link(taker, 'Guest Ana 7 days a move').click();
  await press(taker, 'Accept and play');
  await sendMove(taker, 'h8');
  await taker.evaluate(() => addEventListener('copy', ({ target }) => Object.assign(window, { copied: target.value })));
  await press(taker, 'Remind them');
  await expect(status(taker)).toContainText('A message with the link is copied.');
  expect(await taker.evaluate(() => window.copied)).toBe(
    `It’s your turn in our game of five in a row! ${taker.url()}?lang=en`,
  );

  await site.skip(7 * DAY_MS);
  await expect(status(taker)).toContainText('Game aborted');
  await taker.goto(`${school}/play/online`);
  await expect(taker.getByText('Nobody else has posted one.')).toBeVisible();
});
