// Writes balanced openings to standard output: a few random marks close together that the engine rates as even.
// X wins from the empty board, so a match from there would measure little.

import { readFlags, reportFailure, wholeNumber } from '../src/cli/arguments.ts';
import { positionAfter } from '../src/engine/engine.ts';
import { loadEngine } from '../src/engine/installed.ts';
import { makePos } from '../src/notation/pos.ts';
import { type Point, pointAt, STANDARD_SIZE as SIZE } from '../src/rules/board.ts';
import { below, type Random, seededRandom } from './random.ts';

const EVEN = 25;

function scatter(random: Random, nearEdge: boolean): Point[] {
  const central = () => 5 + below(random, 5);
  const edge = () => (random() < 0.5 ? 1 + below(random, 3) : SIZE - 2 - below(random, 3));
  const [column, row] = !nearEdge ? [central(), central()] : random() < 0.5 ? [edge(), central()] : [central(), edge()];
  const moves = new Set<Point>();
  for (const length = 3 + below(random, 4); moves.size < length; ) {
    const point = pointAt(column + below(random, 7) - 3, row + below(random, 7) - 3, SIZE);
    if (point !== undefined) moves.add(point);
  }
  return [...moves];
}

await reportFailure('openings', async () => {
  const flags = readFlags(process.argv.slice(2), ['count', 'seed']);
  const count = Number(wholeNumber('--count', flags.count ?? '200', 1, 1e5));
  const random = seededRandom(Number(wholeNumber('--seed', flags.seed ?? '1', 0, 2 ** 31)));
  const engine = await loadEngine();
  const found = new Set<string>();
  while (found.size < count) {
    const moves = scatter(random, found.size % 2 === 1);
    const score = (maxNodes: number) =>
      Math.abs(engine.search(positionAfter(moves, SIZE), { seed: 0n, maxNodes }).score);
    if (score(10_000) <= 2 * EVEN && score(200_000) <= EVEN) found.add(makePos(moves, SIZE));
  }
  console.log([...found].join('\n'));
});
