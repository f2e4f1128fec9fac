// Tunes the search by simultaneous perturbation (SPSA). For each opening, every parameter is nudged up or down by lot
// for one engine and the other way for its opponent; then all move a little towards the winner's.

import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { numberFlags, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import { STANDARD_SIZE } from '../src/rules/board.ts';
import { compileEngine, NETWORK_FILE } from '../tools/assemblyscript/engine.ts';
import { OWN_BOOK, readBook } from '../tools/games/book.ts';
import { scoreOf } from '../tools/match/report.ts';
import { type Pairing, REFEREE, type Result } from '../tools/match/runner.ts';
import { clearProgress, showProgress } from '../tools/progress.ts';
import { mixSeeds, pick, seededRandom } from '../tools/random.ts';
import { sum } from '../tools/statistics.ts';
import { WorkerPool } from '../tools/worker-pool.ts';
import { PARAMETERS_FILE, parseParameters, withParameters } from './parameters.ts';

/** How many steps a parameter moves when one engine wins both games: at first, and at the end. */
const FIRST_PACE = 0.1;
const LAST_PACE = 0.02;

await reportFailure('tune', async () => {
  const flags = readFlags(process.argv.slice(2), ['games', 'ms', 'nodes', 'seed', 'parallel', 'network', 'out']);
  const number = numberFlags(flags);
  const pairs = Math.ceil(number('games', 4000, 2, 1e7) / 2);
  const nodes = number('nodes', 0, 0, 2e9);
  const limits = { nodes, moveMs: number('ms', nodes > 0 ? 60_000 : 10, 1, 1e7), matchMs: 0, graceMs: 0, pauseMs: 0 };
  const seed = number('seed', 1, 0, 2 ** 31 - 1);
  const parallel = number('parallel', 2, 1, 64);
  const random = seededRandom(seed);
  const openings = await readBook(OWN_BOOK, STANDARD_SIZE);
  const source = await readFile(PARAMETERS_FILE, 'utf8');
  const parameters = parseParameters(source);

  const code = await compileEngine('simd', await readFile(flags.network ?? NETWORK_FILE));
  const folder = await mkdtemp(join(tmpdir(), 'senk-tune-'));
  const engine = join(folder, 'engine.wasm');
  await writeFile(engine, code);
  const pool = new WorkerPool<Pairing, Result[]>(REFEREE, parallel);
  try {
    await pool.forEach(Array(pairs).keys(), async (pair) => {
      const nudges = parameters.map((parameter) => ({ parameter, by: parameter.step * (random() < 0.5 ? 1 : -1) }));
      const entrant = (sign: number) => {
        const words = nudges.map(({ parameter, by }) => `${parameter.name}=${Math.round(parameter.value + sign * by)}`);
        return { command: `"${engine}" ${words.join(' ')}`, ...limits };
      };
      const pairing = { first: entrant(1), second: entrant(-1), opening: pick(random, openings), pair };
      const lead = sum((await pool.run({ ...pairing, seed: mixSeeds(seed, pair) })).map(scoreOf)) - 1;
      const pace = FIRST_PACE + ((LAST_PACE - FIRST_PACE) * pair) / pairs;
      for (const { parameter, by } of nudges) parameter.value += pace * lead * by;
      showProgress(parameters.map(({ value }) => Math.round(value)).join(' '), (pair + 1) / pairs);
    });
  } finally {
    await pool.close();
    await rm(folder, { recursive: true });
  }
  clearProgress();
  await writeFile(flags.out ?? PARAMETERS_FILE, withParameters(source, parameters));
  console.log(parameters.map(({ name, value }) => `${name}=${Math.round(value)}`).join(' '));
});
