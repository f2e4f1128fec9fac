// Writes balanced openings to standard output: a few random marks close together that the engine rates as even.
// X wins from the empty board, so a match from there would measure little.

import { numberFlags, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import { loadEngine } from '../src/engine/installed.ts';
import { makePos } from '../src/notation/pos.ts';
import { STANDARD_SIZE as SIZE } from '../src/rules/board.ts';
import { positionAfter } from '../src/rules/position.ts';
import { randomOpening } from '../tools/games/random-opening.ts';
import { clearProgress, showProgress } from '../tools/progress.ts';
import { seededRandom } from '../tools/random.ts';

/** Searches of increasing length: the nodes, and the largest score allowed. The last is a chance of 43% to 57%. */
const FILTERS = [
  [300, 120],
  [5000, 80],
  [100_000, 56],
] as const;

await reportFailure('openings', async () => {
  const number = numberFlags(readFlags(process.argv.slice(2), ['count', 'seed']));
  const count = number('count', 600, 1, 1e5);
  const random = seededRandom(number('seed', 1, 0, 2 ** 31));
  const engine = await loadEngine();
  const found = new Set<string>();
  while (found.size < count) {
    const moves = randomOpening(random, found.size % 2 === 1, 3, 9);
    const isEven = FILTERS.every(([maxNodes, maxScore]) => {
      const { score, depth } = engine.search(positionAfter(moves, SIZE), { seed: 0n, maxNodes, tableMegabytes: 1 });
      return depth > 0 && Math.abs(score) <= maxScore;
    });
    if (isEven) found.add(makePos(moves, SIZE));
    showProgress('Sifting openings', found.size / count);
  }
  clearProgress();
  console.log([...found].join('\n'));
});
