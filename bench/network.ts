// How soon play resumes on a bad network, and what a game costs in data.

import { chromium } from '@playwright/test';
import { launchOptions } from '../tools/programs/chromium.ts';
import { startSite } from '../tools/site/in-process.ts';
import { MOVES, playPatchyGame } from '../tools/site/patchy-game.ts';
import { quantile } from '../tools/statistics.ts';

const site = await startSite();
const browser = await chromium.launch(launchOptions());
for (const cuts of [
  { how: 'reset', ms: 2000 },
  { how: 'silent', ms: 6000 },
] as const) {
  const { stored, resumedMs, bytes } = await playPatchyGame(browser, site.url, cuts);
  const [median, longest] = [0.5, 1].map((share) => quantile(resumedMs, share).toFixed(0));
  const isWhole = String(stored.moves) === String(MOVES);
  console.log(`${resumedMs.length} ${cuts.how} cuts of ${cuts.ms} ms: the game is ${isWhole ? 'whole' : 'NOT WHOLE'}`);
  console.log(
    `  resumed after ${median} ms, at most ${longest} ms (target 3000); ${bytes.join(' and ')} bytes (target 60000)`,
  );
  if (!isWhole || quantile(resumedMs, 1) > 3000 || quantile(bytes, 1) > 60_000) process.exitCode = 1;
}
await browser.close();
await site.stop();
