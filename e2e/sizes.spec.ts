// The download budgets, counted at the server's sockets: Brotli bodies and their headers.

import { expect, marks, offlineReady, play, test } from './fixtures.ts';

test.use({ serviceWorkers: 'allow' });

const KB = 1000;

const total = (sent) => sent.reduce((sum, { bytes }) => sum + bytes, 0);
const isAnalysis = ({ path }) => path.includes('analysis-page');
const isEngine = ({ path }) => path.endsWith('.wasm');

for (const start of ['/', '/play/computer']) {
  test(`a first visit that begins at ${start} keeps to its budgets, and fetches nothing twice`, async ({
    page,
    site,
  }) => {
    const elsewhere = [];
    page.context().on('request', (request) => request.url().startsWith(site.url) || elsewhere.push(request.url()));
    await page.goto(start);
    if (start === '/') await page.getByRole('link', { name: 'Play the computer' }).click();
    // Waiting for the offline cache first counts it against every budget, which is the worst case. The analysis board
    // is left out of the first two, since it is fetched only once the whole engine has arrived.
    await offlineReady(page);
    expect(site.sent.findIndex(isAnalysis)).toBeGreaterThan(site.sent.findIndex(isEngine));
    const scripts = total(site.sent.filter((sent) => sent.path.endsWith('.js') && !isAnalysis(sent)));
    await play(page, 'h8');
    await expect(marks(page)).toHaveCount(2);
    await expect.poll(() => site.sent.map(({ path }) => path)).toContainEqual(expect.stringContaining('online-pages'));
    const firstReply = total(site.sent.filter((sent) => !isAnalysis(sent)));
    const engine = total(site.sent.filter(isEngine));
    for (const name of ['Learn', 'Puzzles', 'Analysis', 'Settings']) {
      for (const link of ['Senk, home', name]) await page.getByRole('link', { name: link }).click();
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
    }
    const visit = total(site.sent);
    console.log(
      `From ${start}: scripts ${scripts} B, to the first reply ${firstReply} B, whole visit ${visit} B, engine ${engine} B`,
    );

    expect(scripts).toBeLessThanOrEqual(80 * KB);
    expect(engine).toBeLessThanOrEqual(300 * KB);
    expect(firstReply).toBeLessThanOrEqual(400 * KB);
    expect(visit).toBeLessThanOrEqual(600 * KB);
    const paths = site.sent.map(({ path }) => path);
    expect(paths).toEqual([...new Set(paths)]);
    expect(site.sent.filter(isEngine)).toHaveLength(1);
    expect(paths.flatMap((path) => /\/(en|fr|ht)-/.exec(path)?.[1] ?? [])).toEqual(['en', 'en']);
    expect(elsewhere).toEqual([]);
  });
}
