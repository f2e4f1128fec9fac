import { button, cell, choose, expect, marks, play, press, status, test, X_WINS } from './fixtures.ts';

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true, isMobile: true });

  test('the first tap shows the mark, a tap elsewhere moves it, and the second places it', async ({ page }) => {
    await page.goto('/play/friend');
    await cell(page, 'h9').tap();
    await expect(cell(page, 'h9').locator('.mark')).toBeVisible();
    await cell(page, 'h8').tap();
    await expect(status(page)).toContainText('Tap h8 again');
    await expect(cell(page, 'h9').locator('.mark')).toHaveCount(0);
    await expect(marks(page)).toHaveCount(0);
    await cell(page, 'h8').tap();
    await expect(cell(page, 'h8')).toHaveAccessibleName('h8, Black');
  });

  test('with the setting off, one tap places it', async ({ page }) => {
    await page.goto('/play/friend');
    await page.getByRole('link', { name: 'Settings' }).tap();
    await page.getByRole('checkbox', { name: 'Tap twice' }).uncheck();
    await button(page, 'Done').tap();
    await cell(page, 'h8').tap();
    await expect(cell(page, 'h8')).toHaveAccessibleName('h8, Black');
  });
});

test('a whole game, and the start of the next, by keyboard alone', async ({ page }) => {
  const type = async (keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };
  await page.goto('/play/friend');
  await expect(page.getByRole('gridcell')).toHaveCount(225);
  await type('Tab Tab Tab Tab');
  await expect(cell(page, 'h8')).toBeFocused();
  await type('Control+Home ArrowLeft ArrowUp');
  await expect(cell(page, 'a15')).toBeFocused();
  for (let column = 0; column < 4; column++) await type('Enter ArrowDown Space ArrowUp ArrowRight');
  await type('Enter');
  await expect(status(page)).toHaveText('Black wins with five in a row Black played e15.');
  await type('Tab Enter');
  await expect(cell(page, 'e15')).toBeFocused();
  await type('Enter Tab Tab Tab Tab Tab Enter');
  await expect(status(page)).toHaveText(/^Resign as White\?/);
  await expect(button(page, 'Resign')).toBeFocused();
});

for (const viewport of [
  { width: 360, height: 640 },
  { width: 1280, height: 800 },
]) {
  test(`at ${viewport.width} × ${viewport.height} all is in view, and the board never moves or is covered`, async ({
    page,
  }) => {
    await page.setViewportSize(viewport);
    await page.goto('/play/friend');
    const box = await page.getByRole('grid').boundingBox();
    expect(box.width).toBeGreaterThanOrEqual(320);
    const fillStorage = () =>
      page.evaluate(() => {
        IDBObjectStore.prototype.put = () => {
          throw new DOMException('', 'QuotaExceededError');
        };
      });
    for (const step of [
      () => choose(page, '10+5'),
      () => play(page, 'h8'),
      () => press(page, 'Offer draw'),
      () => press(page, 'Refuse', 'Resign'),
      () => fillStorage().then(() => play(page, 'a1')),
      () => play(page, X_WINS.slice(4)),
      () => press(page, 'Previous move'),
      () => press(page, 'Rematch'),
    ]) {
      await step();
      expect(await page.getByRole('grid').boundingBox()).toEqual(box);
      expect(
        await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
      ).toEqual([viewport.width, viewport.height]);
      for (const part of await page.locator('.seat, .status, .actions button, .notice').all()) {
        const { x, y, height } = await part.boundingBox();
        expect(x >= box.x + box.width || y >= box.y + box.height || y + height <= box.y).toBe(true);
      }
    }
    await expect(page.getByRole('alert')).toBeVisible();
  });
}

test('moves make a sound, unless it is muted', async ({ page }) => {
  await page.addInitScript(() => {
    window.notes = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...args) {
      window.notes++;
      start.apply(this, args);
    };
  });
  const settle = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(window.notes)))));
  await page.goto('/play/friend');
  await play(page, 'h8');
  expect(await settle()).toBe(1);
  await press(page, 'Sound');
  await play(page, 'i9');
  expect(await settle()).toBe(1);
  await page.reload();
  await expect(button(page, 'Sound')).toHaveAttribute('aria-pressed', 'false');
});

test('sound is set up while a tap is being handled, as Safari demands', async ({ page }) => {
  await page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.madeDuring = window.event?.type;
      }
    };
  });
  await page.goto('/play/friend');
  await play(page, 'h8');
  await expect.poll(() => page.evaluate(() => window.madeDuring)).toBe('click');
});

test('marks move only for those who have not asked for less motion', async ({ page }) => {
  await page.goto('/play/friend');
  await play(page, 'h8');
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await expect(cell(page, 'h8').locator('.mark')).toHaveCSS('animation-name', 'land');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(cell(page, 'h8').locator('.mark')).toHaveCSS('animation-name', 'none');
});
