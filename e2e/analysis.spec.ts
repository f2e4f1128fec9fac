import { readFileSync } from 'node:fs';
import { readBytes } from '../src/notation/read.ts';
import { button, cell, choose, expect, marks, play, press, status, stored, test, X_WINS } from './fixtures.ts';
import { playBoth, sitDown } from './online.ts';

const bestMoves = (page) => page.getByRole('region', { name: 'Best moves' }).getByRole('button', { name: /%/ });

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test('both sides are played, the position is in the address, and variations outlast a reload', async ({ page }) => {
  await page.goto('/analysis#h8i9');
  await expect(bestMoves(page)).toHaveCount(3);
  await play(page, 'j9g7');
  await press(page, 'Previous move', 'Previous move');
  await play(page, 'g9');
  await expect(page).toHaveURL(/\/analysis#h8i9g9$/);
  await page.reload();
  await press(page, '3. j9', 'Go to the last move');
  await expect(page).toHaveURL(/#h8i9j9g7$/);
  await press(page, 'Previous move', 'Delete from move 3');
  await expect(page.locator('.moves li')).toHaveText([/h8/, /i9/, /g9/]);

  await page.goto('/analysis#t20&size=20');
  await expect(cell(page, 't20')).toHaveAccessibleName('t20, Black');
});

test('leaving the page stops the engine', async ({ page }) => {
  const started = page.waitForEvent('worker');
  await page.goto('/analysis#h8h9');
  const ended = (await started).waitForEvent('close');
  await expect(bestMoves(page)).toHaveCount(3);
  await page.getByRole('link', { name: 'Senk, home' }).click();
  await ended;
});

test('a position is set up, its threats are shown, and its forced win is found', async ({ page }) => {
  await page.goto('/analysis');
  await press(page, 'Set up');
  await choose(page, 'Add White');
  await play(page, 'h8i9j10a1a1');
  await choose(page, 'White to move');
  await press(page, 'Done', 'Threats');
  await expect(page).toHaveURL(/#&o=j10i9h8&turn=o$/);
  await expect(status(page)).toContainText('White has an open three at h8–j10.');
  await press(page, 'Find a win');
  await expect(status(page)).toHaveText(/^White wins in 2 by force/);
  await press(page, 'Go to the last move');
  await expect(status(page)).toHaveText(/^White wins with five in a row/);

  await page.goto('/analysis#h8h9');
  await press(page, 'Find a win');
  await expect(status(page)).toContainText('No forced win was found. There may still be one.');
});

test('one tap after a game opens its review, which names the fault and lets it be tried again', async ({ page }) => {
  await page.goto('/play/friend');
  await play(page, 'h8h9i9g9j10f9k11l12g7');
  await press(page, 'Review');
  await expect(page.getByRole('img', { name: /^Graph of the winning chances/ })).toBeVisible();
  const turn = page.getByRole('listitem').filter({ hasText: /White left the open three at h8–j10; \w+ blocks it\./ });
  await expect(turn).toBeVisible();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  const [, block] = /; (\w+) blocks/.exec(await turn.textContent());
  await turn.getByRole('button', { name: 'Try it again' }).click();
  await expect(marks(page)).toHaveCount(5);
  await play(page, 'a1');
  await expect(status(page)).toHaveText(/^a1 does not work/);
  await press(page, 'Try again');
  await play(page, block);
  await expect(status(page)).toHaveText(new RegExp(`^Yes, ${block} is better`));
  await press(page, 'Play on');
  await expect(page).toHaveURL(new RegExp(`#h8h9i9g9j10${block}$`));
});

test('a hint and the threats are free between friends, and make a computer game practice', async ({ page }) => {
  await page.goto('/play/friend');
  await play(page, 'h8g8i8a1j8a3k8');
  await press(page, 'Threats');
  await expect(status(page)).toContainText('Black has a four at h8–k8.');
  await press(page, 'Hint');
  await expect(status(page)).toContainText('Try l8.');

  await page.goto('/play/computer');
  await play(page, 'h8');
  await expect(marks(page)).toHaveCount(2);
  await press(page, 'Threats', 'Cancel');
  expect((await stored(page, 'senk.computer')).practice).toBe(false);
  await press(page, 'Hint', 'Hint');
  await expect(page.locator('.over.ring')).toHaveCount(1);
  expect((await stored(page, 'senk.computer')).practice).toBe(true);
});

test('a live online game offers no help; once over, it is reviewed and exported under any name', async ({
  page,
  phone,
}) => {
  const other = await phone();
  await sitDown(page, other, {}, ['Jòj] 五', 'Ana']);
  await playBoth(page, other, X_WINS.slice(0, -2));
  await expect(
    page.getByRole('button', { name: /Hint|Threats|Review/ }).or(page.locator('[href*=analysis]')),
  ).toHaveCount(0);
  await play(page, 'l8');
  await press(page, 'Review', 'Export');
  const { name, bytes } = await downloaded(page, 'SGF');
  expect([name, readBytes(bytes).record.names]).toEqual(['senk-Jòj_五-Ana.sgf', { x: 'Jòj] 五', o: 'Ana' }]);
  expect(readBytes((await downloaded(page, '.psq')).bytes).record.next).toEqual(readBytes(bytes).record.next);
  expect(String((await downloaded(page, 'Picture')).bytes.subarray(1, 4))).toBe('PNG');
  await expect(page.getByLabel('The moves as text')).toHaveValue(X_WINS);
  await other.goto(await page.getByLabel('Link to this game').inputValue());
  await expect(status(other)).toHaveText('Black wins with five in a row Jòj] 五 – Ana');
});

test('a game opens by paste, file or drop; what is no game is named, and the board is kept', async ({ page }) => {
  await page.goto('/analysis#h8i9');
  await press(page, 'Open');
  await page.getByRole('textbox').fill('aaa');
  await press(page, 'Open the text');
  await expect(page.getByRole('alert')).toHaveText(/^Move 1, “aaa”, is not a point/);
  const file = (buffer) =>
    page.getByLabel('Choose a file').setInputFiles({ name: 'game.txt', mimeType: 'text/plain', buffer });
  await file(Buffer.alloc(6 * 2 ** 20));
  await expect(page.getByRole('alert')).toContainText('larger than 5 MB');
  await expect(marks(page)).toHaveCount(2);

  await file(Buffer.from('\uFEFF(;PB[<b>Ana</b>];B[hh];W[ig];B[jf]C[<i>hi</i>])', 'utf16le'));
  await expect(page).toHaveURL(/#h8i9j10&/);
  await expect(status(page)).toContainText('<b>Ana</b>');
  await expect(page.getByText('<i>hi</i>')).toBeVisible();

  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], 'game'));
    return data;
  }, `${X_WINS}a5`);
  await page.getByRole('grid').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('alert')).toContainText('wins at move 9, so the rest is left out');

  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', 'https://www.gomocalc.com/#/A1B2C3');
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await expect(page).toHaveURL(/#a1b2c3$/);
  await expect(button(page, 'Open the text')).toHaveCount(0);
});
