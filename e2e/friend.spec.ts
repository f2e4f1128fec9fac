import { makePos } from '../src/notation/pos.ts';
import { fillingMoves } from '../src/rules/games.fixture.ts';
import { cell, choose, expect, marks, openWith, play, press, status, stored, test, X_WINS } from './fixtures.ts';

test('a game from the home page to five in a row, a rematch, and its replay', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('link', { name: 'Two players' }).click();
  await play(page, 'h8h8');
  await expect(status(page)).toHaveText('White to move Black played h8.');
  await play(page, X_WINS.slice(2));
  await expect(status(page)).toHaveText(/^Black wins with five in a row/);
  await play(page, 'a5');
  await expect(marks(page)).toHaveCount(9);
  await expect(page.locator('.seat')).toHaveText([/Player 1, Black, Score 1/, /Player 2, White, Score 0/]);

  await press(page, 'Rematch');
  await expect(marks(page)).toHaveCount(0);
  await play(page, 'h8');
  await press(page, 'Resign', 'Resign');
  await expect(status(page)).toHaveText(/^Black wins by resignation/);
  await page.reload();
  await expect(marks(page)).toHaveCount(0);
  await expect(page.locator('.seat')).toHaveText([/Player 1, Black, Score 1/, /Player 2, White, Score 1/]);

  await page.goto('/history');
  await expect(page.getByRole('listitem')).toHaveText([/by resignation/, /five in a row/]);
  await page.getByRole('link', { name: 'five in a row' }).click();
  await expect(marks(page)).toHaveCount(9);
  await press(page, 'Go to the start', 'Next move');
  await page.keyboard.press('ArrowRight');
  await expect(marks(page)).toHaveCount(2);
});

test('all six marks of a long line glow, and the last has its amber dot', async ({ page }) => {
  await page.goto('/play/friend');
  await play(page, 'a1a15b1c15c1e15e1g15f1i15d1');
  const painted = (part, colour) =>
    page
      .getByRole('gridcell')
      .evaluateAll(
        (cells, [pseudo, rgb]) =>
          cells
            .filter((at) => getComputedStyle(at, pseudo).background.includes(rgb))
            .map((at) => at.ariaLabel.split(',')[0]),
        [part, colour],
      );
  expect(await painted('::before', '255, 171, 0')).toEqual(['a1', 'b1', 'c1', 'd1', 'e1', 'f1']);
  expect(await painted('::after', '255, 171, 0')).toEqual(['d1']);
});

test('a full board is a draw', async ({ page }) => {
  const moves = fillingMoves();
  const game = { size: 15, moves: makePos(moves.slice(0, -1), 15), clock: null, drawOffer: null, outcome: null };
  await openWith(page, '/play/friend', 'senk.friend', { id: '0'.repeat(16), firstPlayer: 'x', score: [0, 0], game });
  await play(page, makePos(moves.slice(-1), 15));
  await expect(status(page)).toHaveText(/^Draw: the board is full/);
});

test('undo, a refused draw, a resignation thought better of, and an accepted draw', async ({ page }) => {
  await page.goto('/play/friend');
  await play(page, 'h8i9j10');
  await press(page, 'Undo');
  await expect(cell(page, 'j10')).toHaveAccessibleName('j10, empty');
  await press(page, 'Offer draw');
  await page.reload();
  await expect(status(page)).toHaveText('Black offers a draw Does White accept?');
  await press(page, 'Refuse', 'Resign', 'Cancel');
  await expect(status(page)).toHaveText(/^Black to move/);
  await press(page, 'Offer draw', 'Accept');
  await expect(status(page)).toHaveText(/^Draw by agreement/);
  await expect(page.locator('.seat')).toHaveText([/Score ½/, /Score ½/]);
});

test('an offer of a draw leaves the board free, and the next move refuses it', async ({ page }) => {
  await page.goto('/play/friend');
  await play(page, 'h8i9');
  await press(page, 'Offer draw');
  await play(page, 'j10');
  await expect(status(page)).toHaveText('Black offers a draw Does White accept?');
  await play(page, 'k11');
  await expect(status(page)).toHaveText('Black to move White played k11.');
});

test('the score of a series is not wiped unasked', async ({ page }) => {
  await page.goto('/play/friend');
  await play(page, X_WINS);
  await press(page, 'New game');
  await expect(status(page)).toHaveText('Start again from zero? The score, 1–0, will be lost.');
  await press(page, 'Cancel', 'Rematch', 'Reset the score');
  await expect(page.locator('.seat').first()).toContainText('Score 1');
  await press(page, 'Reset the score');
  await expect(page.locator('.seat').first()).toContainText('Score 0');
});

test('looking back at earlier moves changes nothing, and a tap returns to the game', async ({ page }) => {
  await page.goto('/play/friend');
  await play(page, 'h8i9j10');
  await press(page, '1. h8');
  await expect(marks(page)).toHaveCount(1);
  await play(page, 'a1');
  await expect(marks(page)).toHaveCount(3);
  await expect(cell(page, 'a1')).toHaveAccessibleName('a1, empty');
});

test('two tabs show one game', async ({ page, context }) => {
  await page.goto('/play/friend');
  await play(page, 'h8');
  const other = await context.newPage();
  await other.goto('/play/friend');
  await play(other, 'i9');
  await expect(cell(page, 'i9')).toHaveAccessibleName('i9, White');
});

test.describe('with clocks', () => {
  const clocks = (page) => page.getByRole('timer');

  test.beforeEach(async ({ page }) => {
    await page.clock.install({ time: new Date('2030-01-01T10:00:00') });
    await page.goto('/play/friend');
    await choose(page, '3+2');
    await page.clock.pauseAt(new Date('2030-01-01T11:00:00'));
    await play(page, 'h8');
    await page.clock.runFor(10_000);
    await play(page, 'i9');
    await page.clock.runFor(5000);
    await expect(clocks(page)).toHaveText(['2:55', '2:52']);
  });

  test('undo turns them back too', async ({ page }) => {
    await press(page, 'Undo');
    await expect(clocks(page)).toHaveText(['3:00', '3:00']);
  });

  test('at zero the game is lost, with nobody touching it', async ({ page }) => {
    await page.clock.fastForward(175_000);
    await expect(status(page)).toHaveText(/^White wins on time/);
    await expect(clocks(page)).toHaveText(['0:00.0', '2:52']);
  });

  test('they wait while the page is closed, and run on when it is back', async ({ page }) => {
    await page.goto('/healthz');
    await page.clock.fastForward(3_600_000);
    await page.goto('/play/friend');
    await expect(clocks(page)).toHaveText(['2:55', '2:52']);
    await page.clock.runFor(3000);
    await expect(clocks(page)).toHaveText(['2:52', '2:52']);
  });

  test('a browser that is killed has stored the clock of at most a second before', async ({ page }) => {
    const { clock } = (await stored(page, 'senk.friend')).game;
    expect(clock.since).toBeNull();
    expect(clock.elapsed).toBeGreaterThanOrEqual(4000);
  });
});
