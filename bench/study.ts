// Opens a library of 30,000 moves on the study board in Chromium, and steps through it.

import { chromium } from '@playwright/test';
import { reportFailure } from '../src/arguments/arguments.ts';
import { columnOf, type Point, rowOf, STANDARD_SIZE as SIZE } from '../src/rules/board.ts';
import { launchOptions } from '../tools/programs/chromium.ts';
import { below, seededRandom } from '../tools/random.ts';
import { startSite } from '../tools/site/in-process.ts';

const MOVES = 30_000;
const DEPTH = 9;
const STEPS = 40;

/** A RenLib file with a label on every move. Lines are too short to hold more than one five, at their very end. */
function makeLibrary(): Buffer {
  const random = seededRandom(1);
  const bytes = [...Buffer.from(`\xffRenLib\xff\x03\x04${'\xff'.repeat(10)}`, 'latin1')];
  function write(path: readonly Point[], moves: number): void {
    const children = new Set<Point>();
    const count = path.length + 1 === DEPTH ? moves : Math.min(moves, 3 + below(random, 2));
    while (children.size < count) {
      const point = below(random, SIZE * SIZE);
      if (!path.includes(point)) children.add(point);
    }
    for (const [index, point] of [...children].entries()) {
      const rest = Math.floor((moves + index) / count) - 1;
      const flags = (index < count - 1 ? 0x80 : 0) | (rest === 0 ? 0x40 : 0) | 1;
      bytes.push(16 * rowOf(point, SIZE) + columnOf(point, SIZE) + 1, flags, 0, 1, 97 + (index % 26), 0);
      if (rest > 0) write([...path, point], rest);
    }
  }
  write([], MOVES);
  return Buffer.from(bytes);
}

await reportFailure('study', async () => {
  const site = await startSite();
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({
      viewport: { width: 360, height: 640 },
      locale: 'en',
      serviceWorkers: 'block',
    });
    /** From a press until the next frame has been drawn. */
    const timePress = (selector: string) =>
      page
        .locator(selector)
        .last()
        .evaluate(async (target: HTMLElement) => {
          const began = performance.now();
          target.click();
          await new Promise((done) => Reflect.get(globalThis, 'requestAnimationFrame')(() => setTimeout(done)));
          return performance.now() - began;
        });
    const medians: number[] = [];
    for (const [name, buffer] of [
      ['A game of 9 moves', Buffer.from('(;B[aa];W[cc];B[ee];W[gg];B[ii];W[kk];B[mm];W[ab](;B[ac])(;B[ad]))')],
      [`A library of ${MOVES} moves`, makeLibrary()],
    ] as const) {
      await page.goto(`${site.url}/analysis#h8`);
      await page.getByRole('button', { name: 'Open', exact: true }).click();
      const began = performance.now();
      await page
        .getByLabel('Choose a file')
        .setInputFiles({ name: 'file', mimeType: 'application/octet-stream', buffer });
      await page.locator('.tree').waitFor();
      const openMs = performance.now() - began;
      const times: number[] = [];
      for (let step = 0; step < STEPS; step++)
        times.push(await timePress(`.moves .${step % 10 < 5 ? 'previous' : 'next'}`));
      times.sort((a, b) => a - b);
      medians.push(times[STEPS / 2] ?? 0);
      const editMs = await timePress('.edit-bar button:nth-child(2)');
      const figures = [openMs, times[STEPS / 2] ?? 0, times[STEPS - 1] ?? 0, editMs].map((ms) => ms.toFixed(0));
      console.log(
        `${name}: opens in ${figures[0]} ms; a step takes ${figures[1]} ms, and at most ${figures[2]}; a deletion ${figures[3]}`,
      );
    }
    console.log(`A step in the library takes ${((medians[1] ?? 0) / (medians[0] ?? 1)).toFixed(2)} times as long`);
  } finally {
    await browser.close();
    await site.stop();
  }
});
