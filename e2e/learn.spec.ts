import { checkPuzzleMove } from '../src/engine/puzzle-move.ts';
import { makePoint } from '../src/notation/pos.ts';
import { GUIDES } from '../src/protocol/pages.ts';
import { pointsOf } from '../src/rules/position.ts';
import { dailyPuzzle, INITIAL_PROGRESS } from '../src/web/puzzles/progress.ts';
import { button, expect, expectAccessible, marks, openWith, play, press, status, test } from './fixtures.ts';
import { engine, puzzleProgress, puzzles, shown, win } from './puzzles.ts';

const progressOf = (page) => expect.poll(() => puzzleProgress(page));
const stats = (page) => page.locator('.stats dd');
const heading = (page) => page.getByRole('heading', { level: 1 });

test('the guides lead from one to the next, and each links to its puzzles', async ({ page }) => {
  await page.goto('/learn/rules');
  for (const guide of GUIDES) {
    await expect(page).toHaveURL(new RegExp(`/learn/${guide}`));
    await expect(page.getByRole('grid')).toBeVisible();
    await expect(page.getByRole('link', { name: 'Puzzles on this' })).toHaveAttribute('href', /^\/puzzles\?theme=\w+$/);
    await page.getByRole('link', { name: /^Next:/ }).click();
  }
  await expect(heading(page)).toHaveText('Glossary');
  await page.goto('/learn/nothing');
  await expect(heading(page)).toHaveText('There is no such page');
});

test('a guide can be read, in any language, with no JavaScript', async ({ phone }) => {
  const page = await phone({ javaScriptEnabled: false });
  await page.goto('/learn/open-three');
  await expect(page.getByRole('figure').first()).toContainText('f5 makes an open three. White must block');
  await expect(page.locator('.mark.x').first()).toBeVisible();
  await page.getByRole('link', { name: 'Kreyòl' }).click();
  await page.getByRole('link', { name: /^Apre sa/ }).click();
  await expect(heading(page)).toHaveText('Kat yo');
});

test('a guide’s position: a wrong move is shown its refutation, and a slower win is not accepted', async ({ page }) => {
  await page.goto('/learn/which-end');
  await play(page, 'c7');
  await expect(status(page)).toHaveText('c7 does not work Black plays g3 and wins in 3.');
  await press(page, 'Try again');
  await play(page, 'g3');
  await expect(status(page)).toHaveText(/^Solved!/);
  await page.getByRole('link', { name: 'Learn', exact: true }).click();
  await expect(page.getByRole('link', { name: /^Finished/ })).toHaveAttribute('href', '/learn/which-end');

  await page.goto('/learn/opening');
  await play(page, 'g8');
  await expect(status(page)).toHaveText('g8 still wins Only the fastest win counts here.');
  await expect(marks(page)).toHaveCount(8);
  await play(page, 'f5');
  await expect(status(page)).toHaveText(/^Black to play and win in 2 Good\. White answers/);
});

test('puzzles: a streak grows and is kept, a hint pauses it, and the solution ends it', async ({ page }) => {
  await page.goto('/puzzles?theme=three');
  await expect(status(page)).toHaveText(/to play and win in \d/);
  await win(page);
  await press(page, 'Next', 'Hint');
  await expect(page.locator('.marker.ring')).toHaveCount(1);
  await win(page);
  await progressOf(page).toMatchObject({ solved: { length: 2 } });
  await page.reload();
  await expect(page.locator('.stats dd')).toHaveText(['1', '1', '2']);
  await press(page, 'Solution');
  await expect(page.locator('.winning')).not.toHaveCount(0);
  await progressOf(page).toMatchObject({ streak: 0, bestStreak: 1, missed: [expect.any(String)] });
});

/** The first free point whose verdict is of that kind; for a win, a slower one. */
function moveThat(kind, { position, moves }) {
  const point = pointsOf(position.marks, undefined).find((free) => {
    const verdict = checkPuzzleMove(engine, position, free, moves);
    return verdict.kind === kind && !(verdict.moves < moves);
  });
  return makePoint(point, 15);
}

const openPuzzle = (page, { id }) =>
  openWith(page, '/puzzles', 'senk.puzzles', { ...INITIAL_PROGRESS, daily: null, open: [id] });

test('a slower win is named as one, and both Go back and Solution return to the short line', async ({ page }) => {
  const puzzle = puzzles.find(({ id }) => id === '12cwo9q');
  const slower = moveThat('wins', puzzle);
  await openPuzzle(page, puzzle);
  await play(page, slower);
  await expect(status(page)).toContainText(`${slower} still wins But you missed a faster win.`);
  await expectAccessible(page);
  await press(page, 'Go back');
  await expect(status(page)).toContainText('win in 3');
  expect(await shown(page)).toEqual(puzzle.position);
  await play(page, slower);
  await expect(button(page, 'Go back')).toBeVisible();
  await press(page, 'Solution');
  await expect(status(page)).toHaveText(/^Solution( [a-o]\d+){5}$/);

  await progressOf(page).toMatchObject({ shown: [puzzle.id] });
  await page.reload();
  await expect(status(page)).toHaveText(/^Solution( [a-o]\d+){5}$/);
  await press(page, 'Next');
  expect(await shown(page)).not.toEqual(puzzle.position);
  await progressOf(page).toMatchObject({ shown: [], missed: [puzzle.id], solved: [] });
});

test('a reload keeps each tab’s puzzle, and its hint', async ({ page, context }) => {
  await page.goto('/puzzles?theme=three');
  const position = await shown(page);
  await press(page, 'Hint');
  await progressOf(page).toMatchObject({ hinted: { length: 1 } });

  const other = await context.newPage();
  await other.goto('/puzzles');
  expect(await shown(other)).toEqual(position);
  await press(other, 'Next');
  await expect.poll(() => shown(other)).not.toEqual(position);
  const next = await shown(other);
  await other.reload();
  await page.reload();
  expect([await shown(page), await shown(other)]).toEqual([position, next]);

  await win(page);
  await expect(stats(page)).toHaveText(['0', '0', '1']);
  await expect(stats(other)).toHaveText(['0', '0', '1']);
  expect(await shown(other)).toEqual(next);
});

test('the daily puzzle counts when solved after a mistake, and for its own day if midnight has passed', async ({
  phone,
}) => {
  const page = await phone({ timezoneId: 'UTC' });
  const puzzle = dailyPuzzle(puzzles, '2027-03-02');
  const link = page.getByRole('link', { name: 'Daily puzzle' });
  await page.clock.setFixedTime('2027-03-02T23:59:00Z');
  await page.goto('/puzzles?daily');
  await play(page, moveThat('fails', puzzle));
  await expect(status(page)).toContainText('does not work');
  await page.clock.setFixedTime('2027-03-03T00:01:00Z');
  await press(page, 'Try again');
  await win(page);
  await progressOf(page).toMatchObject({ daily: ['2027-03-02'], solved: [puzzle.id], missed: [], streak: 0 });
  await expect(link.locator('svg')).toHaveCount(0);
  await link.click();
  await expect.poll(() => shown(page)).toEqual(dailyPuzzle(puzzles, '2027-03-03').position);
});

test('puzzles that fail to arrive are asked for again', async ({ phone }) => {
  const page = await phone();
  await page.route('**/puzzles-*.txt', (route) => route.fulfill({ body: '<html>Sign in to this network' }), {
    times: 1,
  });
  await page.goto('/puzzles');
  await button(page, 'Try again').click();
  await expect(marks(page)).not.toHaveCount(0);
});

for (const [locale, colorScheme, width] of [
  ['fr', 'light', 360],
  ['en', 'dark', 1280],
]) {
  test(`axe finds nothing, and nothing overflows: ${locale}, ${colorScheme}, ${width} wide`, async ({ phone }) => {
    const page = await phone({
      locale,
      colorScheme,
      viewport: { width, height: width === 360 ? 640 : 800 },
    });
    for (const [path, ready] of [
      ['/learn/open-three', '.stepper'],
      ['/puzzles', '.stats'],
      ['/analysis#h8i9j9', '.marker.best'],
      ['/analysis?review#h8h9i9g9j10f9k11', '.review li'],
    ]) {
      await page.goto(path);
      await expect(page.locator(ready).first()).toBeVisible();
      await expectAccessible(page);
    }
    for (const tool of [2, 1, 0]) {
      await page.locator('.actions').nth(1).getByRole('button').nth(tool).click();
      await expectAccessible(page);
    }
  });
}
