import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { readBytes } from '../src/notation/read.ts';
import { movesOf } from '../src/rules/games.fixture.ts';
import { launchOptions } from '../tools/programs/chromium.ts';
import {
  button,
  cell,
  choose,
  expect,
  expectAccessible,
  marks,
  play,
  press,
  status,
  stored,
  test,
  X_WINS,
} from './fixtures.ts';
import { playBoth, startGame } from './online.ts';

const bestMoves = (page) => page.getByRole('region', { name: 'Best moves' }).getByRole('button', { name: /%/ });

const moveList = (page) => page.locator('.moves li');
const variations = (page) => page.getByRole('region', { name: 'Variations' }).getByRole('button', { name: /^3\./ });
const openFile = (page, buffer) =>
  page.getByLabel('Choose a file').setInputFiles({ name: 'game.txt', mimeType: 'text/plain', buffer });

async function follow(page, ...links) {
  for (const name of links) await page.getByRole('link', { name }).click();
}

/** h8 i9, and then j9 g7 or g9. The board stands on g9. */
async function makeVariations(page) {
  await page.goto('/analysis#h8i9j9g7');
  await press(page, 'Previous move', 'Previous move');
  await play(page, 'g9');
}

async function expectVariations(page) {
  await expect(page).toHaveURL(/#h8i9g9$/);
  await expect(variations(page)).toHaveText(['3. j9', '3. g9']);
}

/** Reads what the device keeps, after replacing it with `value` if there is one. */
const savedBoards = (page, value) =>
  page.evaluate(async (given) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await done(indexedDB.open('senk-analysis'));
    const values = database.transaction('values', 'readwrite').objectStore('values');
    if (given) values.put(given, 'boards');
    return done(values.get('boards'));
  }, value);

async function expectSaved(page, link) {
  // Once the board is drawn, the page has asked for its database, and the test will not make an empty one.
  await expect(page.getByRole('grid')).toBeVisible();
  await expect.poll(async () => (await savedBoards(page))?.boards.map((board) => board?.link)).toContain(link);
}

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
  await expect(page.locator('.marker.ring')).toHaveCount(1);
  expect((await stored(page, 'senk.computer')).practice).toBe(true);
});

test('a live online game offers no help; once over, it is reviewed and exported under any name', async ({
  page,
  phone,
}) => {
  const other = await phone();
  await startGame(page, other, {}, ['Jòj] 五', 'Ana']);
  await playBoth(page, other, X_WINS.slice(0, -2));
  await expect(
    page.getByRole('button', { name: /Hint|Threats|Review/ }).or(page.locator('[href*=analysis]')),
  ).toHaveCount(0);
  await play(page, 'l8');
  await press(page, 'Review', 'Export');
  const { name, bytes } = await downloaded(page, 'SGF');
  expect([name, readBytes(bytes).tree.names]).toEqual(['senk-Jòj_五-Ana.sgf', { x: 'Jòj] 五', o: 'Ana' }]);
  expect(readBytes((await downloaded(page, '.psq')).bytes).tree.next).toEqual(readBytes(bytes).tree.next);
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
  await openFile(page, Buffer.alloc(6 * 2 ** 20));
  await expect(page.getByRole('alert')).toContainText('larger than 5 MB');
  await expect(marks(page)).toHaveCount(2);

  await openFile(page, Buffer.from('\uFEFF(;PB[<b>Ana</b>];B[hh];W[ig];B[jf]C[<i>hi</i>])', 'utf16le'));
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

test('the work outlasts a visit home, the review of another game, and closing the browser', async ({ site }, info) => {
  const launch = () =>
    chromium.launchPersistentContext(info.outputPath('profile'), {
      ...launchOptions(),
      baseURL: site.url,
      locale: 'en-US',
    });
  let browser = await launch();
  try {
    let page = await browser.newPage();
    await makeVariations(page);
    await follow(page, 'Senk, home', 'Analysis');
    await expectVariations(page);
    await press(page, 'Previous move');
    await play(page, 'a1');
    // The first entry of the history has what was played since.
    await page.goBack();
    await page.goBack();
    await expect(variations(page)).toHaveText(['3. j9', '3. g9', '3. a1']);
    await page.goto('/analysis?review#c3');
    await expectSaved(page, 'c3');
    await browser.close();

    browser = await launch();
    page = await browser.newPage();
    await page.goto('/analysis');
    await expect(page).toHaveURL(/#c3$/);
    await press(page, 'Earlier board', '3. j9');
    await expect(moveList(page)).toHaveText([/h8/, /i9/, /j9/, /g7/]);
    await expect(variations(page)).toHaveCount(3);
  } finally {
    await browser.close();
  }
});

test('a set-up that changes nothing loses nothing, and whatever replaces the work has an undo', async ({ page }) => {
  await makeVariations(page);
  await press(page, 'Set up', 'Clear');
  await expect(marks(page)).toHaveCount(0);
  await press(page, 'Undo', 'Done');
  await expectVariations(page);

  for (const [replace, count] of [
    [() => press(page, 'Delete from move 3'), 2],
    [() => press(page, 'Clear'), 0],
    [
      () =>
        press(page, 'Set up')
          .then(() => play(page, 'a1'))
          .then(() => press(page, 'Done')),
      4,
    ],
    [() => press(page, 'Open').then(() => openFile(page, Buffer.from('c3'))), 1],
  ]) {
    await replace();
    await expect(marks(page)).toHaveCount(count);
    await press(page, 'Undo');
    await expectVariations(page);
  }
  await press(page, 'Later board');
  await page.reload();
  await expect(page).toHaveURL(/#c3$/);
  await press(page, 'Earlier board');
  await expectVariations(page);
});

test('two tabs on one board lose none of each other’s moves', async ({ page, context }) => {
  await page.goto('/analysis#h8i9');
  await expectSaved(page, 'h8i9');
  const other = await context.newPage();
  await other.goto('/analysis');
  await expect(marks(other)).toHaveCount(2);
  await play(other, 'j9');
  await expectSaved(other, 'h8i9j9');
  await other.close();
  await play(page, 'g9');
  await page.reload();
  await expect(variations(page)).toHaveText(['3. g9', '3. j9']);
});

test('the variations that release 1 kept in the history still open', async ({ page }) => {
  await page.goto('/healthz');
  const sgf = '(;FF[4]GM[4]CA[UTF-8]SZ[15];B[hh];W[ig]\n(;B[jg];W[gi])\n(;B[gg]C[Mine]))\n';
  await page.evaluate((state) => history.replaceState(state, '', '/analysis#h8i9g9'), { sgf });
  await page.reload();
  await expectVariations(page);
  await expect(page.getByText('Mine')).toBeVisible();
});

test('with IndexedDB blocked, the board, its undo and a reload still work', async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('', 'SecurityError');
    };
  });
  await makeVariations(page);
  await expect(page.getByRole('alert')).toContainText('blocks storage');
  await press(page, 'Dismiss', 'Clear', 'Undo');
  await follow(page, 'Senk, home', 'Analysis');
  await expectVariations(page);
  await page.reload();
  await expectVariations(page);
});

test('damaged boards are set aside, and those of a newer version are left untouched', async ({ page }) => {
  await page.goto('/analysis#a1');
  await expectSaved(page, 'a1');
  for (const [value, notice] of [
    [{ version: 1, boards: [null] }, 'damaged'],
    [{ version: 1, current: 1, boards: [{ id: 1, sgf: '(;B[' }] }, 'damaged'],
    [{ version: 2, boards: 'other' }, 'newer version'],
  ]) {
    await page.goto('/healthz');
    await savedBoards(page, value);
    await page.goto('/analysis');
    await expect(page.getByRole('alert')).toContainText(notice);
    await play(page, 'h8');
    await expect(page).toHaveURL(/#h8$/);
    if (value.version === 1) await expectSaved(page, 'h8');
    else expect(await savedBoards(page)).toEqual(value);
  }
});

test('the link is the position on the board, and "Copied" goes when it changes', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('/analysis#h8i9j10');
  await press(page, 'Previous move', 'Export', 'Copy the link');
  await expect(button(page, 'Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/\/analysis#h8i9$/);
  await press(page, 'Next move');
  await expect(button(page, 'Copy the link')).toBeVisible();

  await press(page, 'Go to the start');
  const emptyBoard = await page.getByLabel('Link to this game').inputValue();
  await page.goto('/analysis#c3');
  await expect(marks(page)).toHaveCount(1);
  await page.goto(emptyBoard);
  await expect(marks(page)).toHaveCount(0);
});

test('a reload on a variation reviews that variation, even from before the fork', async ({ page }) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.task === 'review') window.reviewed = message.input.moves;
      postMessage.call(this, message);
    };
  });
  await makeVariations(page);
  await press(page, 'Review', 'Previous move', 'Previous move');
  await page.reload();
  await expect(moveList(page)).toHaveText([/h8/, /i9/, /g9/]);
  await expect.poll(() => page.evaluate(() => window.reviewed)).toEqual(movesOf('h8i9g9'));
});

test('labels, event, date and result are shown and exported, and choosing the encoding gives the names', async ({
  page,
}) => {
  await page.goto('/analysis');
  await press(page, 'Open');
  const sgf = '(;PB[Jòj]PW[René]EV[Cup]DT[2024-05-01]RE[W+R];B[hh]LB[ig:A][hg:loses])';
  await openFile(page, Buffer.from(sgf, 'latin1'));
  await expect(page.getByRole('alert')).toContainText('Choose the file’s encoding');
  await expect(cell(page, 'i9')).toHaveText('A');
  await expectAccessible(page);
  await page.getByRole('combobox', { name: 'The file’s encoding' }).selectOption('Windows-1252');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await page.reload();
  await expect(page.getByText('i9: A · h9: loses')).toBeVisible();
  await expect(page.getByText('Cup · 2024-05-01 · Result in the file: René (White) won')).toBeVisible();
  await press(page, 'Export');
  expect(String((await downloaded(page, 'SGF')).bytes)).toContain(sgf.slice(2));
});
