// The lobby and challenges, beside the main path: offline, frozen, reopened, used and cancelled.

import { Visitor } from '../src/server/testing/visitor.fixture.ts';
import { button, expect, link, offlineReady, press, setHidden, status, test } from './fixtures.ts';
import { PASSWORD, playBoth, post, startGame } from './online.ts';

test.use({ serviceWorkers: 'allow' });

const heading = (page) => page.getByRole('heading', { level: 1 });

async function challengeFrom(page) {
  await post(page, 'guest');
  return (await post(page, 'challenges', { rated: false, clock: null, side: 'x' })).id;
}

test('offline, the lobby knows the player, and claims neither a search nor an empty site', async ({ page }) => {
  await post(page, 'signup', { name: 'Ana', password: PASSWORD });
  await page.goto('/play/online');
  await offlineReady(page);
  await page.getByRole('button', { name: /^3\+2/ }).click();
  await expect(status(page)).toContainText('Looking for an opponent');
  await page.context().setOffline(true);
  await expect(status(page)).toContainText('Not connected');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await expect(link(page, 'Ana')).toBeVisible();
  await expect(page.getByText(/No game is being played|Nobody else|Sign in/)).toHaveCount(0);
  await page.context().setOffline(false);
  await expect(page.getByText('No game is being played')).toBeVisible();
});

test('a frozen page seeks no game until it is resumed', async ({ page, phone }) => {
  const other = await phone();
  await Promise.all([page, other].map((each) => each.goto('/play/online')));
  await page.getByRole('button', { name: /^3\+2/ }).click();
  const seek = other.getByRole('button', { name: /^Guest \d+/ });
  await expect(seek).toBeVisible();
  await page.evaluate(() => document.dispatchEvent(new Event('freeze')));
  await expect(seek).toHaveCount(0);
  await page.evaluate(() => document.dispatchEvent(new Event('resume')));
  await expect(seek).toBeVisible();

  // With no warning, as when its process is stopped. The browser still answers the socket's own pings.
  const session = await page.context().newCDPSession(page);
  await session.send('Debugger.enable');
  await session.send('Debugger.pause');
  await expect(seek).toHaveCount(0);
  await session.send('Debugger.resume');
  await expect(seek).toBeVisible();
});

test('every live game can be reached', async ({ page, site }) => {
  for (let count = 0; count < 23; count++) {
    const [x, o] = await Promise.all([0, 1].map(() => new Visitor(site).enter('/api/guest', {})));
    const { id } = await x.ok('/api/challenges', { rated: false, clock: null, side: 'x' });
    const socket = await x.join((await o.ok(`/api/challenges/${id}/accept`, {})).gameId);
    socket.send({ type: 'move', ply: 0, point: 'h8' });
    await socket.state(({ moves }) => moves.length > 0);
  }
  await page.goto('/play/online');
  for (const count of [8, 20]) {
    await expect(page.locator('.games a')).toHaveCount(count);
    await press(page, 'Show more');
  }
  await expect(page.locator('.games a')).toHaveCount(23);
  await expect(button(page, 'Show more')).toHaveCount(0);
});

test('a challenger who reopens the app is taken to the game, whether the friend accepts after or before', async ({
  page,
  phone,
}) => {
  const friend = await phone();
  await post(friend, 'guest');
  const id = await challengeFrom(page);
  await page.goto(`/challenge/${id}`);
  await button(page, 'Copy the link').waitFor();
  const listening = page.waitForEvent('websocket');
  await page.goto('/');
  await listening;
  await setHidden(page, true);
  const { gameId } = await post(friend, `challenges/${id}/accept`);
  await expect(page).toHaveURL(`/game/${gameId}`);
  await expect(page).toHaveTitle(/^Your game is ready/);
  await page.goto('/history');
  await expect(page).toHaveURL(`/game/${gameId}`);
});

test('a link that is used or cancelled says so, also while its page is open', async ({ page, phone }) => {
  const [sender, friend] = [await phone(), await phone()];
  const [taken, cancelled] = [await challengeFrom(sender), await challengeFrom(sender)];
  await page.goto(`/challenge/${cancelled}`);
  await button(page, 'Accept and play').waitFor();
  await post(sender, `challenges/${cancelled}/cancel`);
  await press(page, 'Accept and play');
  await expect(heading(page)).toHaveText('This challenge was cancelled, or has expired');

  await page.goto(`/challenge/${taken}`);
  await button(page, 'Accept and play').waitFor();
  await post(friend, 'guest');
  const { gameId } = await post(friend, `challenges/${taken}/accept`);
  await press(page, 'Accept and play');
  await expect(heading(page)).toHaveText('Someone else has accepted this challenge');
  await page.reload();
  await link(page, 'See their game').click();
  await expect(page).toHaveURL(`/game/${gameId}`);
});

test('a player in a game cannot accept another, and is told when their own challenge makes one', async ({
  page,
  phone,
}) => {
  const [other, third] = [await phone(), await phone()];
  const [own, theirs] = [await challengeFrom(page), await challengeFrom(third)];
  await startGame(page, other);
  await playBoth(page, other, 'h8i9');
  await page.goto(`/challenge/${theirs}`);
  await expect(page.getByRole('alert')).toHaveText('Finish the game that you are in first.');
  await expect(button(page, 'Accept and play')).toHaveCount(0);
  // The page that was opened afresh keeps the player in their game.
  await expect(link(page, 'Back to game')).toBeVisible();
  await expect(status(other)).not.toContainText('away');
  await link(page, 'Continue your game').click();

  const { gameId } = await post(third, `challenges/${own}/accept`);
  await expect(page.getByRole('alert')).toContainText('A second game');
  await press(page, 'Dismiss');
  await playBoth(page, other, 'j10');
  await expect(link(page, 'Your other game')).toHaveAttribute('href', `/game/${gameId}`);
});
