// One gesture does one thing: a double tap, a held key, Escape, and the focus afterwards.

import { installedBuild } from '../src/engine/installed.ts';
import { button, cell, expect, marks, openWith, status, test, X_WINS } from './fixtures.ts';
import { PASSWORD, playBoth, post, startGame } from './online.ts';

test.use({ spacedEvents: false, hasTouch: true, isMobile: true });

const ID = '0123456789abcdef';
const FIVE = { winner: 'x', reason: 'five' };

const nextFrame = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

/** The taps bear times 120 ms apart, however slow the machine. `between` runs once the first has been drawn. */
async function doubleTap(page, target, between = async () => {}) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  const session = await page.context().newCDPSession(page);
  const start = Date.now();
  const tap = async (ms, drift) => {
    const touchPoints = [{ x: x + width / 2 + drift, y: y + height / 2 }];
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints, timestamp: (start + ms) / 1000 });
    const timestamp = (start + ms + 30) / 1000;
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp });
    await nextFrame(page);
  };
  await tap(0, 0);
  await between();
  await tap(120, 3);
  await session.detach();
}

async function hold(page, target, key, between = async () => {}) {
  await target.focus();
  await page.keyboard.down(key);
  await nextFrame(page);
  await between();
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down(key).then(() => nextFrame(page));
  await page.keyboard.up(key);
}

const holdEnter = (page, target, between) => hold(page, target, 'Enter', between);

let visits = 0;
const gameOf = (moves, fields) => ({ size: 15, moves, clock: null, drawOffer: null, outcome: null, ...fields });
const freshId = () => String(++visits).padStart(16, '0');

const openFriend = (page, moves, fields = {}) =>
  openWith(page, '/play/friend', 'senk.friend', {
    id: freshId(),
    firstPlayer: 'x',
    score: [1, 0],
    game: gameOf(moves, fields),
  });

const openComputer = async (page, moves) =>
  openWith(page, '/play/computer', 'senk.computer', {
    ...{ id: freshId(), side: 'x', level: 'expert', seed: ID, build: await installedBuild(), practice: false },
    game: gameOf(moves),
  });

/** By keyboard, which leaves no tap for the next one to follow. */
const type = (target) => target.press('Enter');

test('a double tap on Rematch keeps the clock, and on Play again the level', async ({ page }) => {
  const clock = {
    control: { initialMs: 180_000, incrementMs: 2000 },
    spent: Array(8).fill(0),
    elapsed: 0,
    since: null,
  };
  await openFriend(page, X_WINS.slice(0, -2), { clock });
  await type(cell(page, 'l8'));
  await doubleTap(page, button(page, 'Rematch'));
  await expect(page.getByRole('radio', { name: '3+2' })).toBeChecked();

  await openComputer(page, X_WINS.slice(0, -2));
  await type(cell(page, 'l8'));
  await doubleTap(page, button(page, 'Play again'));
  await expect(page.getByRole('radio', { name: 'Expert' })).toBeChecked();
});

test('a double tap neither leaves the lobby, nor plays a stone, nor accepts its own draw', async ({ page }) => {
  await page.goto('/play/online');
  await doubleTap(page, page.getByRole('button', { name: /^5\+3/ }), () => button(page, 'Cancel').waitFor());
  await expect(status(page)).toContainText('Looking for an opponent');

  await page.goto('/settings');
  await page.getByRole('checkbox', { name: 'Tap twice' }).press('Space');
  await page.goto('/');
  await doubleTap(page, page.getByRole('link', { name: 'Play the computer' }), () => cell(page, 'h8').waitFor());
  await expect(page.locator('.crossings .mark')).toHaveCount(0);

  await openFriend(page, 'h8i9');
  await doubleTap(page, button(page, 'Offer draw'));
  await expect(status(page)).toHaveText(/offers a draw/);
});

test('two quick taps still place a mark, and step through the moves', async ({ page }) => {
  await openFriend(page, 'h8i9');
  await doubleTap(page, cell(page, 'j10'));
  await expect(marks(page)).toHaveCount(3);
  await doubleTap(page, button(page, 'Previous move'));
  await expect(marks(page)).toHaveCount(1);
});

test('a held Enter asks, and does not answer; Escape closes the question, and the focus stays', async ({ page }) => {
  await openFriend(page, 'h8i9');
  await hold(page, button(page, 'Resign'), 'Enter');
  await expect(status(page)).toHaveText(/^Resign as Black\?/);
  await page.keyboard.press('Escape');
  await expect(status(page)).toHaveText(/^Black to move/);
  await expect(page.locator('.actions :focus')).toHaveCount(1);
  await type(button(page, 'Offer draw'));
  await expect(status(page)).toHaveText(/offers a draw/);
  await page.keyboard.press('Escape');
  await expect(status(page)).toHaveText(/^Black to move/);
});

test('three quick presses of Enter only ask', async ({ page }) => {
  await openFriend(page, 'h8i9');
  await button(page, 'Resign').focus();
  const session = await page.context().newCDPSession(page);
  const start = Date.now();
  for (const ms of [0, 120, 240]) {
    const key = { key: 'Enter', windowsVirtualKeyCode: 13, timestamp: (start + ms) / 1000 };
    await session.send('Input.dispatchKeyEvent', { ...key, type: 'keyDown', text: '\r' });
    await session.send('Input.dispatchKeyEvent', { ...key, type: 'keyUp' });
    await nextFrame(page);
  }
  await expect(status(page)).toHaveText(/^Resign as Black\?/);
});

const CONTROLS = 'main :is(a, button, summary, input[type=radio], input[type=checkbox]):visible:not([data-repeats])';

const visit = (path, ready) => async (page) => {
  // Going to a fragment of the same page would not load it again.
  if (path.includes('#')) await page.goto('/healthz');
  await page.goto(path);
  await page.getByText(ready).first().waitFor();
};
const then =
  (open, ...names) =>
  async (page) => {
    await open(page);
    for (const name of names) await type(name.match(/^\w\d$/) ? cell(page, name) : button(page, name));
  };
const beforeFive = X_WINS.slice(0, -2);

/** Each opens a screen afresh. */
const SCREENS = {
  home: visit('/', 'Five in a row'),
  settings: visit('/settings', 'Coordinates'),
  'same screen, unstarted': (page) => openFriend(page, ''),
  'same screen, in play': (page) => openFriend(page, 'h8'),
  'same screen, a question': then((page) => openFriend(page, 'h8'), 'Resign'),
  'same screen, a draw offered': (page) => openFriend(page, 'h8', { drawOffer: 'o' }),
  'same screen, over': then((page) => openFriend(page, beforeFive), 'l8'),
  'computer, unstarted': (page) => openComputer(page, ''),
  'computer, in play': (page) => openComputer(page, 'h8i9'),
  'computer, over': then((page) => openComputer(page, beforeFive), 'l8'),
  replay: (page) =>
    openWith(page, `/history/${ID}`, `senk.game.${ID}`, {
      ...{ id: ID, kind: 'friend', endedAt: 0, firstPlayer: 'x', score: [0, 0] },
      game: gameOf(X_WINS, { outcome: FIVE }),
    }),
  lobby: visit('/play/online', 'Nobody else is waiting'),
  'signing in': visit('/account', 'An account is'),
  async account(page) {
    const name = `Ana ${++visits}`;
    await page.goto('/healthz');
    await page.context().clearCookies();
    await post(page, 'signup', { name, password: PASSWORD });
    await visit('/account', name)(page);
  },
  async challenge(page) {
    await page.goto('/healthz');
    await page.context().clearCookies();
    await post(page, 'guest');
    const { id } = await post(page, 'challenges', { rated: false, clock: null });
    await visit(`/challenge/${id}`, 'Copy the link')(page);
  },
  async 'online game'(page, other) {
    await page.goto('/healthz');
    for (const each of [page, other]) await each.context().clearCookies();
    await startGame(page, other);
    await type(cell(page, 'h8').and(page.locator('[data-turn] *')));
    await playBoth(other, page, 'i9');
  },
  puzzles: visit('/puzzles?daily', 'to play and'),
  analysis: visit('/analysis#h8i9', 'Find a win'),
};

for (const [name, open] of Object.entries(SCREENS)) {
  test(`${name}: no button acts on a second tap or a held key, or lets the focus fall`, async ({ page, phone }) => {
    test.setTimeout(300_000);
    await page.addInitScript(() => {
      window.clicks = 0;
      document.addEventListener('click', ({ isTrusted }) => isTrusted && window.clicks++, true);
    });
    const other = name === 'online game' ? await phone() : undefined;
    const clicks = () => page.evaluate(() => window.clicks);
    // Of the numbered moves and of a row of choices, which are all alike, the last stands for the rest.
    const controls = page.locator(`${CONTROLS}:not(.moves li:not(:last-child) *, .choice label:not(:last-child) *)`);
    const show = async () => {
      await open(page, other);
      await controls.first().waitFor();
    };
    await show();
    const count = await controls.count();
    for (let index = 0; index < count; index++) {
      if (index > 0) await show();
      // One guard serves every control, so they take the two gestures by turns. An odd SEED swaps them.
      const gesture = (index + Number(process.env.SEED ?? 0)) % 2 ? holdEnter : doubleTap;
      const control = controls.nth(index);
      const label = await control.evaluate((element) => element.outerHTML);
      let afterFirst = -1;
      await gesture(page, control, async () => {
        afterFirst = await clicks();
      });
      if (gesture === doubleTap) expect(afterFirst, label).toBeGreaterThan(0);
      expect(await clicks(), label).toBe(afterFirst);
      await expect(page.locator('#app :focus'), label).toHaveCount(1);
    }
  });
}
