import { sql } from 'kysely';
import { INSECURE_HOST } from '../tools/programs/chromium.ts';
import { MOVES, playPatchyGame } from '../tools/site/patchy-game.ts';
import { button, cell, choose, expect, link, marks, play, press, setHidden, status, test, X_WINS } from './fixtures.ts';
import { bySide, expectOnBoth, playBoth, startGame } from './online.ts';

test('a whole game over a slow network that keeps going down loses no move, and costs under 60 KB', async ({
  browser,
  site,
}) => {
  test.setTimeout(300_000);
  const { stored, bytes } = await playPatchyGame(browser, site.url, { how: 'reset', ms: 1000 });
  expect(stored).toMatchObject({ moves: MOVES, result: { winner: 'o', reason: 'five' } });
  expect(Math.max(...bytes)).toBeLessThanOrEqual(60_000);
});

test('two guests are paired, one while playing the computer; they play to five, and then a rematch', async ({
  page,
  phone,
}) => {
  await page.goto('/');
  await link(page, 'Play online').click();
  await page.getByRole('button', { name: /^3\+2/ }).click();
  await link(page, 'Play the computer meanwhile').click();
  await play(page, 'h8');
  await expect(link(page, 'Searching…')).toBeVisible();

  const other = await phone();
  await other.goto('/play/online');
  const requests = [];
  page.on('request', (request) => requests.push(new URL(request.url()).pathname));
  await other.getByRole('button', { name: /Guest \d+ 3\+2 · Casual/ }).click();
  const [x, o] = await bySide(page, other);
  // The load benchmark's page relies on this.
  expect(requests.filter((path) => path.startsWith('/api/'))).toEqual([]);
  await expect(status(o)).toHaveText(/Black must make a first move within \d+ s/);
  await playBoth(x, o, X_WINS);
  await expect(status(x)).toHaveText(/^You won! Black wins with five in a row/);
  await expect(status(o)).toHaveText(/^You lost Black wins with five in a row/);
  const [picture] = await Promise.all([x.waitForEvent('download'), press(x, 'Share')]);
  expect(picture.suggestedFilename()).toBe('senk.png');
  await press(o, 'Say', 'Good game');
  await expect(status(x)).toContainText('White: “Good game”');

  await Promise.all([press(x, 'Rematch'), press(o, 'Rematch')]);
  await expect(status(o)).toHaveText(/^Your turn: Black/);
  await playBoth(o, x, 'h8');
  await press(x, 'Abort', 'Abort');
  await expectOnBoth(x, o, /^Game aborted/);
  await press(o, 'Rematch');
  await expect(status(x)).toContainText('Your opponent wants a rematch');
  await o.close();
  await expect(status(x)).toContainText('Your opponent has left');
});

test('over plain HTTP, a challenge by link waits for its sender, and a third person watches', async ({
  page,
  phone,
  site,
}) => {
  const school = site.url.replace('127.0.0.1', INSECURE_HOST);
  await page.goto(`${school}/play/online`);
  await page.getByRole('link', { name: 'Invite a friend' }).click();
  await choose(page, 'Live game');
  await expect(page.getByText('Whoever closes the page, or is offline for 20 seconds, loses.')).toBeVisible();
  await choose(page, 'Other');
  await choose(page, 'White');
  await press(page, 'Make the link', 'Copy the link');
  await expect(button(page, 'Copied')).toBeVisible();
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible();
  const url = await page.getByRole('textbox').inputValue();
  await page.goto('about:blank');

  const friend = await phone();
  await friend.goto(url);
  await expect(friend.getByText('15+10 · Casual · You play Black')).toBeVisible();
  await press(friend, 'Accept and play');
  await expect(status(friend)).toContainText('Waiting for both players');
  await page.goto(url);
  await playBoth(friend, page, 'h8i9');

  const watcher = await phone();
  await watcher.goto(`${school}/play/online`);
  await link(watcher, '15+10').click();
  await play(watcher, 'a1');
  await playBoth(friend, page, 'j10');
  await expect(marks(watcher)).toHaveCount(3);
  await expect(button(watcher, 'Resign')).toHaveCount(0);
});

test('the first move’s countdown hides neither the second tap nor a greeting', async ({ page, phone }) => {
  const newcomer = await phone({ hasTouch: true, isMobile: true });
  await startGame(newcomer, page);
  await expect(status(newcomer)).toContainText('first move within');
  await cell(newcomer, 'h8').tap();
  await press(page, 'Say', 'Hello');
  await expect(status(newcomer)).toHaveText(
    /^Tap h8 again to play there. White: “Hello” · Black must make a first move/,
  );
  await cell(newcomer, 'h8').tap();
  await expect(marks(page)).toHaveCount(1);
});

test('in a hidden tab, the opponent’s move makes a sound and changes the title', async ({ page, phone }) => {
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...args) {
      window.lastNote = this.frequency.value;
      start.apply(this, args);
    };
  });
  const other = await phone();
  await startGame(page, other);
  await playBoth(page, other, 'h8');
  await expect(page).not.toHaveTitle(/Your turn/);
  await setHidden(page, true);
  await play(other, 'i9');
  await expect(page).toHaveTitle(/^Your turn · Guest/);
  await expect.poll(() => page.evaluate(() => window.lastNote)).toBe(350);
});

test('a draw is refused, cannot be offered again at once, and is accepted from the other side', async ({
  page,
  phone,
}) => {
  const other = await phone();
  await startGame(page, other);
  await playBoth(page, other, 'h8i9');
  await press(page, 'Offer draw');
  await press(other, 'Refuse');
  await expect(status(page)).toContainText('Your offer of a draw was refused');
  await press(page, 'Offer draw');
  await expect(status(page)).toContainText('Play five more moves');
  await press(other, 'Offer draw');
  await press(page, 'Accept draw');
  await expectOnBoth(page, other, /^It’s a draw Draw by agreement/);
});

test('a move that the server cannot store stays on the board, and goes through when it can', async ({
  page,
  phone,
  site,
}) => {
  const other = await phone();
  await startGame(page, other);
  await playBoth(page, other, 'h8i9');
  await sql`pragma query_only = on`.execute(site.services.db);
  await play(page, 'j10');
  await expect(status(page)).toContainText('cannot save moves');
  await expect(marks(page)).toHaveCount(3);
  await expect(marks(other)).toHaveCount(2);
  await sql`pragma query_only = off`.execute(site.services.db);
  await expect(marks(other)).toHaveCount(3);
  await expect(status(page)).not.toContainText('cannot save');
});

test('a rated game: resigning asks first, the ratings change, and the profile shows it', async ({ page, phone }) => {
  const other = await phone();
  await startGame(page, other, { rated: true }, ['Jòj] 五', '<b>Ana/100%']);
  const [x, o] = await bySide(page, other);
  await playBoth(x, o, 'h8i9');
  await press(page, 'Resign');
  await expect(status(page)).toHaveText(/^Resign as/);
  await press(page, 'Resign');
  await expect(status(other)).toHaveText(/wins by resignation\. Your rating is now 1662 \(\+162\)/);
  await expect(status(page)).toContainText('1338 (−162)');
  await link(page, '<b>Ana/100%').click();
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('<b>Ana/100%');
  await expect(page.getByRole('img', { name: 'Rating chart, from 1500 to 1662' })).toBeVisible();
  await link(page, 'wins by resignation').click();
  await press(page, 'Previous move');
  await expect(marks(page)).toHaveCount(1);
});

test('a clock shows tenths and rings when low, and its game is lost at zero', async ({ page, phone }) => {
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...args) {
      window.hasRung ||= this.frequency.value === 880;
      start.apply(this, args);
    };
  });
  const other = await phone();
  await startGame(page, other, { clock: { initialMs: 3000, incrementMs: 0 } });
  await playBoth(page, other, 'h8i9');
  await expectOnBoth(page, other, /^You \S+ White wins on time/);
  await expect(page.getByRole('timer')).toHaveText(['0:00.0', '0:03.0']);
  expect(await page.evaluate(() => window.hasRung)).toBe(true);
});

test.describe('where the operator allows 5 s a move', () => {
  test.use({ env: { SENK_STALL_SECONDS: '5' } });

  test('stalling is counted down, and loses', async ({ page, phone }) => {
    const other = await phone();
    await startGame(page, other);
    await playBoth(page, other, 'h8i9');
    await expect(status(other)).toHaveText(/Black must move within \d s|stalled/);
    await expectOnBoth(page, other, /^You \S+ White wins: Black stalled/);
  });
});

test('a move made offline shows at once and is played once on return, and one missed offline is there too', async ({
  page,
  phone,
}) => {
  const other = await phone();
  await startGame(page, other);
  await playBoth(page, other, 'h8i9');
  await page.context().setOffline(true);
  await expect(status(page)).toHaveText(/^Reconnecting… +You may lose unless the network is back within \d+ s/);
  await play(page, 'j10');
  await expect(cell(page, 'j10')).toHaveAccessibleName('j10, Black');
  await expect(status(page)).toContainText('Your move will be sent');
  await page.context().setOffline(false);
  await expect(status(other)).toHaveText(/^Your turn/);

  await page.context().setOffline(true);
  await expect(status(page)).toHaveText(/^Reconnecting/);
  await play(other, 'k11');
  await page.context().setOffline(false);
  await expectOnBoth(page, other, /Black to move White played k11/);
  for (const each of [page, other]) await expect(marks(each)).toHaveCount(4);
});

test('a reload, a second tab and another page keep the game; leaving is counted down, and loses', async ({
  page,
  phone,
}) => {
  const other = await phone();
  await other.addInitScript(() => {
    navigator.wakeLock.request = async () => {
      window.isAwake = true;
      return { release: () => Object.assign(window, { isAwake: false }) };
    };
  });
  await startGame(page, other, { clock: { initialMs: 300_000, incrementMs: 0 } });
  await playBoth(page, other, 'h8i9');
  await page.reload();
  await expect(page.getByRole('timer').last()).toHaveText('5:00');
  const tab = await page.context().newPage();
  await tab.goto('/learn/rules');
  await link(tab, 'Back to game').click();
  await playBoth(tab, other, 'j10k11');
  await tab.close();
  await link(page, 'Senk, home').click();
  await link(page, 'Back to game').click();
  await playBoth(page, other, 'a1');
  expect(await other.evaluate(() => window.isAwake)).toBe(true);

  await page.close();
  await expect(status(other)).toHaveText(/Black is away, and must be back within \d+ s/);
  await expect(status(other)).toHaveText(/^You won! White wins: Black left/, { timeout: 60_000 });
  await expect.poll(() => other.evaluate(() => window.isAwake)).toBe(false);
});
