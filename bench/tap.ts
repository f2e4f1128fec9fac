// How long a tap takes to show its mark, on a phone-sized page with Chromium's CPU slowed six times.
// The time is the browser's own (Event Timing, in steps of 8 ms): from the finger lifting until the frame is presented.

import { chromium, type Page } from '@playwright/test';
import { launchOptions } from '../tools/programs/chromium.ts';
import { startSite } from '../tools/site/in-process.ts';
import { quantile } from '../tools/statistics.ts';

const SLOWDOWN = 6;
const VISITS = 10;
const TARGET_MS = 100;
/** Far apart, so that the computer neither takes one nor wins before the last. */
const POINTS = ['c3', 'm13', 'c13', 'm3'];

/** Resolves with the longest event of the next tap. The browser reports none under 16 ms. */
const NEXT_TAP = `new Promise((done) => {
  let longest = 16;
  const observer = new PerformanceObserver((list) => {
    for (const { name, duration } of list.getEntries()) if (/pointerup|click/.test(name)) longest = Math.max(longest, duration);
  });
  observer.observe({ type: 'event', durationThreshold: 16 });
  addEventListener('click', ({ target }) => requestAnimationFrame(() => {
    const isShown = target.closest('[role=gridcell]').matches(window.expected);
    setTimeout(() => { observer.disconnect(); done(isShown ? longest : Infinity); }, 700);
  }), { once: true, capture: true });
})`;

/** The tap counts only if its first frame shows the crossing with the class `look`. */
async function timeTap(page: Page, point: string, look: string): Promise<number> {
  const box = await page.locator(`[aria-label="${point}, empty"]`).boundingBox();
  if (!box) throw new Error(`${point} is not on the screen`);
  await page.evaluate(`window.expected = '.${look}'; void (window.tapped = ${NEXT_TAP})`);
  await page.waitForTimeout(300);
  await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  return page.evaluate('window.tapped');
}

const { url, stop } = await startSite();
const browser = await chromium.launch(launchOptions());
const times = { preview: [] as number[], last: [] as number[] };
const NAMES = { preview: 'The first tap, which previews', last: 'The second tap, which places' };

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
    for (const [look, list] of Object.entries(times)) list.push(await timeTap(page, point, look));
  }
  await page.close();
}
await browser.close();
await stop();

for (const look of ['preview', 'last'] as const) {
  const [name, list] = [NAMES[look], times[look]];
  const [median, p95, longest] = [0.5, 0.95, 1].map((share) => quantile(list, share).toFixed(0));
  console.log(
    `${name}: median ${median} ms, p95 ${p95} ms, longest ${longest} ms, of ${list.length} (target ${TARGET_MS} ms)`,
  );
  if (quantile(list, 1) > TARGET_MS) process.exitCode = 1;
}
