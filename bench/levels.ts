// Measures each level against its target, and exits non-zero if one is missed. Only the times depend on the machine.

import { oneOf, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import { loadEngine } from '../src/engine/installed.ts';
import type { Level } from '../src/engine/levels.ts';
import { STANDARD_SIZE } from '../src/rules/board.ts';
import { DEFAULT_BOOK, readBook } from '../tools/games/book.ts';
import { levelPlayer, playSeries } from '../tools/games/play.ts';
import { percent, quantile } from '../tools/statistics.ts';
import { beginnerPlayer } from './levels/beginner.ts';
import { converts, forcedWins } from './levels/forced-wins.ts';

const engine = await loadEngine();
const level = (name: Level, times?: number[]) => (seed: number) => levelPlayer(engine, name, seed, times);

function report(what: string, figure: string, target: string, isMet: boolean): void {
  console.log(`${what}: ${figure} (target ${target})${isMet ? '' : ' MISSED'}`);
  if (!isMet) process.exitCode = 1;
}

function reportShare(what: string, share: number, minimum: number): void {
  report(what, percent(share), `${percent(minimum)} or more`, share >= minimum);
}

const PARTS = {
  easy() {
    const { won } = playSeries(200, beginnerPlayer, level('easy'));
    report('The beginner wins against Easy, 200 games', percent(won), '40% to 70%', won >= 0.4 && won <= 0.7);
  },
  normal() {
    reportShare('Normal scores against Easy, 200 games', playSeries(200, level('normal'), level('easy')).score, 0.85);
    const { won } = playSeries(200, beginnerPlayer, level('normal'));
    report('The beginner wins against Normal, 200 games', percent(won), 'under 10%', won < 0.1);
  },
  expert() {
    const times: number[] = [];
    reportShare(
      'Expert scores against Normal, 100 games',
      playSeries(100, level('expert', times), level('normal')).score,
      0.85,
    );
    const [median, longest] = [quantile(times, 0.5), quantile(times, 1)];
    report(`Expert's median move, of ${times.length}`, `${median.toFixed(0)} ms`, '250 ms or less', median <= 250);
    report("Expert's longest move", `${longest.toFixed(0)} ms`, '800 ms or less', longest <= 800);
  },
  async conversion() {
    const results: boolean[] = [];
    for (const start of forcedWins(engine, await readBook(DEFAULT_BOOK, STANDARD_SIZE), 13)) {
      if (results.push(converts(engine, level('expert')(results.length), start)) === 100) break;
    }
    reportShare(
      `Expert converts forced wins, ${results.length} positions`,
      results.filter(Boolean).length / results.length,
      0.97,
    );
  },
  beatable() {
    reportShare(
      'Full strength wins as X against Expert, 50 games',
      playSeries(50, level('full'), level('expert'), 'x').won,
      0.8,
    );
  },
};

await reportFailure('levels', async () => {
  const { only } = readFlags(process.argv.slice(2), ['only']);
  const names = Object.keys(PARTS) as (keyof typeof PARTS)[];
  for (const name of only ? only.split(',').map((part) => oneOf('--only', part, names)) : names) await PARTS[name]();
});
