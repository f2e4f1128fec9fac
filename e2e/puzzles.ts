import { readFileSync } from 'node:fs';
import { loadEngine } from '../src/engine/installed.ts';
import { solve } from '../src/engine/solver.ts';
import { makePoint } from '../src/notation/pos.ts';
import { parsePuzzles } from '../src/notation/puzzle.ts';
import { resultsOf } from '../src/web/puzzles/entries.ts';
import { cell, expect, play, status, stored } from './fixtures.ts';

export const engine = await loadEngine();
export const puzzles = parsePuzzles(readFileSync('src/web/puzzles/puzzles.txt', 'utf8'));

/** All that a device with nobody signed in has stored about the puzzles. */
export async function puzzleProgress(page) {
  const entries = (await stored(page, 'senk.progress'))?.device.entries ?? {};
  const daily = Object.keys(entries).flatMap((key) => /^daily\.(.*)/.exec(key)?.[1] ?? []);
  return { ...(await stored(page, 'senk.puzzles')), ...resultsOf(entries), daily };
}

/** The position on the page's board, with the side that its status names to move. */
export async function shown(page) {
  await expect(page.locator('[data-turn]')).toBeVisible();
  const names = await page.getByRole('gridcell').evaluateAll((cells) => cells.map((at) => at.ariaLabel.split(', ')[1]));
  const turn = await page.getByRole('grid').getAttribute('data-turn');
  return { size: 15, marks: names.map((name) => ({ Black: 'x', White: 'o' })[name]), turn, rule: 'freestyle' };
}

export async function win(page, isSolved = () => expect(status(page)).toHaveText(/^Solved!/)) {
  for (;;) {
    const line = solve(engine, await shown(page), { maxNodes: 500_000 });
    await play(page, makePoint(line[0], 15));
    if (line.length === 1) return isSolved();
    await expect(cell(page, makePoint(line[0], 15)).locator('.mark')).toBeVisible();
  }
}
