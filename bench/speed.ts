// The engine's speed with SIMD and without, in Node and in Chromium, in one run.

import { readFile } from 'node:fs/promises';
import { brotliCompressSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { build, type Rolldown } from 'vite';
import { installedBuild, loadEngine } from '../src/engine/installed.ts';
import { enginePath } from '../src/engine/wasm-target.ts';
import { STANDARD_SIZE } from '../src/rules/board.ts';
import { DEFAULT_BOOK, readBook } from '../tools/games/book.ts';
import { finishGame, levelPlayer } from '../tools/games/play.ts';
import { launchOptions } from '../tools/programs/chromium.ts';
import { measure } from './speed/measure.ts';

/** Forty moves by each side. */
const REVIEWED_PLIES = 80;

/** A long and even game, since decided positions are quick to review. */
async function longGame(): Promise<number[]> {
  const expert = levelPlayer(await loadEngine(), 'expert', 1);
  for (const opening of await readBook(DEFAULT_BOOK, STANDARD_SIZE)) {
    const { moves } = finishGame({ x: expert, o: expert }, opening);
    if (moves.length >= REVIEWED_PLIES) return moves.slice(0, REVIEWED_PLIES);
  }
  throw new Error('no game was long enough');
}

const [bundle] = (await build({
  configFile: false,
  logLevel: 'warn',
  build: { write: false, lib: { entry: 'bench/speed/measure.ts', name: 'speed', formats: ['iife'] } },
})) as Rolldown.RolldownOutput[];
const game = await longGame();
const browser = await chromium.launch(launchOptions());
let fastest = 0;

for (const target of ['simd', 'scalar'] as const) {
  const file = await readFile(`dist/${enginePath(await installedBuild(), target)}`);
  // A byte of padding in a section of its own, so that no runtime finds this module already compiled.
  const code = [...file, 0, 2, 0, 0];
  const page = await browser.newPage();
  await page.addScriptTag({ content: bundle?.output[0].code ?? '' });
  const inNode = await measure(code, game);
  const inChromium: typeof inNode = await page.evaluate(`speed.measure([${code}], [${game}])`);
  fastest ||= inNode.perSecond;
  console.log(`${target}: ${brotliCompressSync(file).length} bytes with Brotli`);
  for (const [where, { nodes, perSecond, readyMs, reviewMs, memory }] of Object.entries({
    Node: inNode,
    Chromium: inChromium,
  })) {
    const speed = `${nodes} nodes, ${perSecond} a second, ${(perSecond / fastest).toFixed(2)} of the first`;
    const rest = `ready in ${readyMs.toFixed(0)} ms, ${(memory / 1e6).toFixed(1)} MB, review in ${reviewMs.toFixed(0)} ms`;
    console.log(`  ${where}: ${speed}; ${rest}`);
  }
}
await browser.close();
