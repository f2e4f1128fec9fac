import { installedBuild, loadEngine } from '../src/engine/installed.ts';
import { parsePos } from '../src/notation/pos.ts';
import { sideAt } from '../src/rules/board.ts';
import { positionAfter } from '../src/rules/position.ts';
import {
  beatComputer,
  cell,
  choose,
  expect,
  marks,
  openComputerGame,
  play,
  press,
  status,
  stored,
  test,
} from './fixtures.ts';

const WORKER = '**/assets/worker-*.js';
const ID = '0123456789abcdef';

/** Serves the real worker, with `prelude` run before it the first `times` times that it starts. */
const alterWorker = (page, prelude, times) =>
  page.route(
    WORKER,
    async (route) =>
      route.fulfill({
        contentType: 'text/javascript',
        headers: { 'cross-origin-embedder-policy': 'require-corp' },
        body: `${prelude};${await (await route.fetch()).text()}`,
      }),
    { times },
  );

const THINK_FOREVER =
  "addEventListener('message', ({ data }) => { while (data.task) if (Date.now() % 500 === 0) postMessage('working'); })";

for (const side of ['x', 'o']) {
  test(`a win as ${side} earns its points, and is kept with all that a replay needs`, async ({ page }) => {
    await page.goto('/play/computer');
    await expect(page.getByRole('radio', { name: 'Easy' })).toBeChecked();
    if (side === 'o') await choose(page, 'White');
    await beatComputer(page);
    await expect(status(page)).toHaveText(
      /^You won! \+10 points \w+ wins with five in a row\. 10 points in all\. Best: Easy in \d+ turns\./,
    );

    const win = await stored(page, `senk.game.${(await stored(page, 'senk.computer')).id}`);
    expect(win).toMatchObject({ side, level: 'easy', build: await installedBuild(), practice: false });
    const engine = await loadEngine();
    const { moves } = parsePos(win.game.moves);
    for (const [ply, point] of moves.entries()) {
      if (sideAt(ply) === side) continue;
      expect(
        engine.play(positionAfter(moves.slice(0, ply), 15), win.level, { seed: BigInt(`0x${win.seed}`) }).point,
      ).toBe(point);
    }
    expect(await page.content()).not.toContain(win.seed);
    await page.goto('/history');
    await expect(page.getByRole('definition')).toHaveText(['10 points', /^Easy in \d+ turns$/]);
  });
}

test('after five the computer does not move, and the next visit is a new game with the same settings', async ({
  page,
}) => {
  await openComputerGame(page, 'h8a1i8a2j8a3k8a4');
  await play(page, 'l8');
  await expect(status(page)).toContainText('+100 points');
  await expect(marks(page)).toHaveCount(9);
  await page.reload();
  await expect(marks(page)).toHaveCount(0);
  await expect(page.getByRole('radio', { name: 'Expert' })).toBeChecked();
  expect((await stored(page, 'senk.computer')).seed).not.toBe(ID);
});

test('undo warns once, and makes the game practice', async ({ page }) => {
  await openComputerGame(page, 'h8a1i8a2j8a3k8a4b9c9d9e9');
  await press(page, 'Undo');
  await expect(status(page)).toContainText('A practice game earns no points and no tick.');
  await press(page, 'Cancel');
  expect((await stored(page, 'senk.computer')).practice).toBe(false);
  await press(page, 'Undo', 'Undo', 'Undo');
  await expect(marks(page)).toHaveCount(8);
  await play(page, 'l8');
  await expect(status(page)).toHaveText(
    'You won! Black wins with five in a row. A practice game earns no points and no tick.',
  );
  await page.goto('/history');
  await expect(page.getByRole('definition')).toHaveText(['0 points', 'None yet']);
});

test('a hint that is asked for on an earlier move warns, and shows on the present position', async ({ page }) => {
  await openComputerGame(page, 'h8a1i8a2j8a3k8a4');
  await press(page, 'Previous move', 'Hint');
  await expect(status(page)).toHaveText(
    'Use help, and make this game practice? A practice game earns no points and no tick.',
  );
  await press(page, 'Previous move');
  await expect(status(page)).toContainText('A practice game earns no points and no tick.');
  await press(page, 'Hint');
  await expect(status(page)).toHaveText(/Try [gl]8/);
  await expect(marks(page)).toHaveCount(8);
});

test('full strength answers and earns nothing, and a game can be resigned', async ({ page }) => {
  await openComputerGame(page, 'h8a1i8a2j8a3k8a4', { level: 'full' });
  await play(page, 'l8');
  await expect(status(page)).toHaveText('You won! Black wins with five in a row. You get a tick on the ladder.');
  await press(page, 'Play again');
  await play(page, 'h8');
  await expect(marks(page)).toHaveCount(2);
  await press(page, 'Resign', 'Resign');
  await expect(status(page)).toHaveText(/^You lost White wins by resignation/);
});

test('a reload in mid-thought brings the reply that the seed fixes, on a phone without SIMD too', async ({
  page,
  site,
}) => {
  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await openComputerGame(page, 'h8i9i7');
  await expect(marks(page)).toHaveCount(4);
  const { moves } = parsePos((await stored(page, 'senk.computer')).game.moves);
  expect(moves.pop()).toBe(
    (await loadEngine('simd')).play(positionAfter(moves, 15), 'expert', { seed: BigInt(`0x${ID}`) }).point,
  );
  expect(site.sent.map(({ path }) => path).filter((path) => path.endsWith('.wasm'))).toEqual([
    expect.stringMatching(/scalar/),
  ]);
});

for (const [interruption, left] of [
  ['Undo', 2],
  ['New game', 0],
]) {
  test(`while it thinks a second tap does nothing, and ${interruption} ends the thinking`, async ({ page }) => {
    await alterWorker(page, THINK_FOREVER, 1);
    const started = page.waitForEvent('worker');
    await openComputerGame(page, 'h8i9');
    await play(page, 'i7');
    const worker = await started;
    await play(page, 'a1');
    await expect(status(page)).toHaveText(/^White is thinking/);
    await expect(marks(page)).toHaveCount(3);

    const ended = worker.waitForEvent('close');
    await press(page, interruption, interruption);
    await ended;
    await expect(marks(page)).toHaveCount(left);
    await play(page, 'g7');
    await expect(status(page)).toHaveText(/^Your turn/);
    await expect(marks(page)).toHaveCount(left + 2);
  });
}

test('a reply that was ready but not yet shown does not land on the next board', async ({ page }) => {
  await page.clock.install({ time: 0 });
  await openComputerGame(page, 'h8i9', { level: 'easy' });
  await cell(page, 'h8').waitFor();
  await page.clock.pauseAt(3_600_000);
  await play(page, 'i7');
  await press(page, 'New game', 'New game');
  await page.clock.runFor(5000);
  await expect(marks(page)).toHaveCount(0);
});

for (const [death, prelude] of [
  ['crashes', "addEventListener('message', () => { throw new Error('crash'); })"],
  ['dies silently', 'close()'],
]) {
  test(`a worker that ${death} is replaced`, async ({ page }) => {
    await alterWorker(page, prelude, 1);
    await openComputerGame(page, 'h8');
    await expect(marks(page)).toHaveCount(2);
  });
}

for (const [what, pattern, fail] of [
  ['the worker does not load', WORKER, (route) => route.abort()],
  ['the engine does not load', '**/*.wasm', (route) => route.abort()],
  ['the engine arrives damaged', '**/*.wasm', (route) => route.fulfill({ body: '<html>' })],
]) {
  test(`when ${what}, the player is told, and the game is kept`, async ({ page }) => {
    await page.route(pattern, fail);
    await openComputerGame(page, 'h8');
    await expect(status(page)).toHaveText(/^The computer could not play/);
    await expect(marks(page)).toHaveCount(1);
    await page.unroute(pattern);
    await press(page, 'Try again');
    await expect(marks(page)).toHaveCount(2);
  });
}

test('when the engine’s download stalls, the player is told', async ({ page }) => {
  await page.clock.install();
  await page.route('**/*.wasm', () => {});
  await openComputerGame(page, 'h8');
  await expect(async () => {
    await page.clock.fastForward(10_000);
    expect(await status(page).textContent()).toMatch(/^The computer could not play/);
  }).toPass();
  await page.unroute('**/*.wasm');
  await press(page, 'Try again');
  await expect(marks(page)).toHaveCount(2);
});

test('a game whose build is gone goes on as practice', async ({ page }) => {
  await openComputerGame(page, 'h8i9i7', { build: 'f'.repeat(16) });
  await expect(marks(page)).toHaveCount(4);
  await expect(page.getByRole('alert')).toContainText('goes on as practice');
  expect(await stored(page, 'senk.computer')).toMatchObject({ practice: true, build: await installedBuild() });
});
