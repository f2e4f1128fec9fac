// How long a tap takes to show its mark, on a phone-sized page with Chromium's CPU slowed six times.
// The time runs from the finger lifting to the end of the frame that paints the mark.

import { resolve } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { launchOptions } from '../scripts/chromium.ts';
import { createApp } from '../src/server/app.ts';
import { quantile } from './statistics.ts';

const SLOWDOWN = 6;
const VISITS = 10;
const TARGET_MS = 100;
/** Far apart, so that the computer neither takes one nor wins before the last. */
const POINTS = ['c3', 'm13', 'c13', 'm3'];

const NEXT_PAINT = `new Promise((done) => {
  addEventListener('pointerup', ({ timeStamp }) => {
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now() - timeStamp);
        port2.postMessage(0);
      });
    });
    watcher.observe(document.querySelector('[role=grid]'), { subtree: true, attributeFilter: ['class'] });
  }, { once: true, capture: true });
})`;

async function timeTap(page: Page, point: string): Promise<number> {
  await page.evaluate(`void (window.painted = ${NEXT_PAINT})`);
  await page.locator(`[aria-label="${point}, empty"]`).tap();
  return page.evaluate('window.painted');
}

const app = await createApp(resolve('dist/web'));
const url = await app.listen({ port: 0, host: '127.0.0.1' });
const browser = await chromium.launch(launchOptions());
const times = { 'The first tap, which previews': [] as number[], 'The second tap, which places': [] as number[] };

for (let visit = 0; visit < VISITS; visit++) {
  const page = await browser.newPage({
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
    locale: 'en',
  });
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  await page.goto(`${url}/play/computer`);
  await page.getByRole('radio', { name: 'Expert' }).tap();
  for (const point of POINTS) {
    await page.getByText('Your turn').waitFor();
    // A person looks before tapping, and pauses between the two taps.
    for (const list of Object.values(times)) {
      await page.waitForTimeout(300);
      list.push(await timeTap(page, point));
    }
  }
  await page.close();
}
await browser.close();
await app.close();

for (const [name, list] of Object.entries(times)) {
  const [median, p95, longest] = [0.5, 0.95, 1].map((share) => quantile(list, share).toFixed(0));
  console.log(
    `${name}: median ${median} ms, p95 ${p95} ms, longest ${longest} ms, of ${list.length} (target ${TARGET_MS} ms)`,
  );
  if (quantile(list, 1) > TARGET_MS) process.exitCode = 1;
}
