// Writes the computer's Swap2 openings: three marks that a long search rates as even under both rules.

import { writeFile } from 'node:fs/promises';
import { numberFlags, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import { makePos } from '../src/notation/pos.ts';
import { type Point, pointAt, STANDARD_SIZE as SIZE } from '../src/rules/board.ts';
import { positionAfter } from '../src/rules/position.ts';
import { canonicalKey } from '../src/rules/symmetry.ts';
import { clearProgress, showProgress } from '../tools/progress.ts';
import { below, seededRandom } from '../tools/random.ts';
import { WorkerPool } from '../tools/worker-pool.ts';

const FILE = 'src/engine/swap2-openings.ts';
/** The second and third marks lie within so many lines of the first. */
const SPREAD = 4;

function* candidates(random: () => number, isEnough: () => boolean): Generator<Point[]> {
  const seen = new Set<string>();
  while (!isEnough()) {
    const [column, row] = [below(random, 8), below(random, 8)];
    const near = (at: number) => at + below(random, 2 * SPREAD + 1) - SPREAD;
    const others = [0, 1].flatMap(() => pointAt(near(column), near(row), SIZE) ?? []);
    const moves = [...new Set([row * SIZE + column, ...others])];
    const key = canonicalKey(positionAfter(moves, SIZE));
    if (moves.length === 3 && !seen.has(key)) yield moves;
    seen.add(key);
  }
}

await reportFailure('swap2-openings', async () => {
  const number = numberFlags(readFlags(process.argv.slice(2), ['count', 'seed', 'parallel']));
  const count = number('count', 24, 1, 500);
  const entry = new URL('swap2-openings-entry.ts', import.meta.url);
  const pool = new WorkerPool<Point[], number[] | undefined>(entry, number('parallel', 2, 1, 64));
  const lines: string[] = [];
  await pool
    .forEach(
      candidates(seededRandom(number('seed', 1, 0, 2 ** 31)), () => lines.length >= count),
      async (moves) => {
        const chances = (await pool.run(moves))?.map((chance) => `${(100 * chance).toFixed(1)}%`);
        if (chances) lines.push(`  [${moves.join(', ')}], // ${makePos(moves, SIZE)}: ${chances.join(', ')}`);
        showProgress('Sifting openings', lines.length / count);
      },
    )
    .finally(() => pool.close());
  clearProgress();
  const head =
    "// `npm run swap2-openings` writes this. Beside each are X's chances by the longest search, in free-style and exactly five.";
  const list = `export const SWAP2_OPENINGS: readonly (readonly number[])[] = [\n${lines.slice(0, count).join('\n')}\n];`;
  await writeFile(FILE, `${head}\n\n${list}\n`);
});
