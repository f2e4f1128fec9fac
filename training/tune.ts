// Tunes the search by simultaneous perturbation (SPSA). For each opening, every parameter is moved one step up or down
// at random for one engine, and the other way for its opponent. Then each moves a little towards the winner's value.
// The values never settle, so the result is their mean over the later games (Polyak averaging).

import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { numberFlags, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import { STANDARD_SIZE } from '../src/rules/board.ts';
import { compileEngine, NETWORK_FILE } from '../tools/assemblyscript/engine.ts';
import { DEFAULT_BOOK, readBook } from '../tools/games/book.ts';
import { scoreOf } from '../tools/match/report.ts';
import { type GameResult, MATCH_WORKER, type Pairing } from '../tools/match/runner.ts';
import { clearProgress, showProgress } from '../tools/progress.ts';
import { mixSeeds, pick, seededRandom } from '../tools/random.ts';
import { mean, sum } from '../tools/statistics.ts';
import { WorkerPool } from '../tools/worker-pool.ts';
import { PARAMETERS_FILE, parseParameters, withParameters } from './parameters.ts';

/** How many steps a parameter moves when one engine wins both games: at first, and at the end. */
const FIRST_RATE = 0.08;
const LAST_RATE = 0.03;
/** The share of the games that the mean leaves out. */
const BURN_IN = 0.35;

await reportFailure('tune', async () => {
  const flags = readFlags(process.argv.slice(2), ['games', 'ms', 'nodes', 'seed', 'parallel', 'network', 'out']);
  const number = numberFlags(flags);
  const pairs = Math.ceil(number('games', 4000, 2, 1e7) / 2);
  const nodes = number('nodes', 0, 0, 2e9);
  const limits = { nodes, moveMs: number('ms', nodes > 0 ? 60_000 : 10, 1, 1e7), matchMs: 0, graceMs: 0, pauseMs: 0 };
  const seed = number('seed', 1, 0, 2 ** 31 - 1);
  const parallel = number('parallel', 2, 1, 64);
  const random = seededRandom(seed);
  const openings = await readBook(DEFAULT_BOOK, STANDARD_SIZE);
  const source = await readFile(PARAMETERS_FILE, 'utf8');
  const parameters = parseParameters(source);
  const path: number[][] = [];

  const code = await compileEngine('simd', await readFile(flags.network ?? NETWORK_FILE));
  const folder = await mkdtemp(join(tmpdir(), 'senk-tune-'));
  const engine = join(folder, 'engine.wasm');
  await writeFile(engine, code);
  const pool = new WorkerPool<Pairing, GameResult[]>(MATCH_WORKER, parallel);
  try {
    await pool.forEach(Array(pairs).keys(), async (pair) => {
      const perturbations = parameters.map((parameter) => ({
        parameter,
        by: parameter.step * (random() < 0.5 ? 1 : -1),
      }));
      const config = (sign: number) => {
        const words = perturbations.map(
          ({ parameter, by }) => `${parameter.name}=${Math.round(parameter.value + sign * by)}`,
        );
        return { command: `"${engine}" ${words.join(' ')}`, ...limits };
      };
      const pairing = { first: config(1), second: config(-1), opening: pick(random, openings), pair };
      const lead = sum((await pool.run({ ...pairing, seed: mixSeeds(seed, pair) })).map(scoreOf)) - 1;
      const rate = FIRST_RATE + ((LAST_RATE - FIRST_RATE) * pair) / pairs;
      for (const { parameter, by } of perturbations) parameter.value += rate * lead * by;
      path.push(parameters.map(({ value }) => value));
      showProgress(parameters.map(({ value }) => Math.round(value)).join(' '), (pair + 1) / pairs);
    });
  } finally {
    await pool.close();
    await rm(folder, { recursive: true });
  }
  clearProgress();
  const later = path.slice(Math.floor(BURN_IN * path.length));
  for (const [index, parameter] of parameters.entries())
    parameter.value = mean(later.map((values) => values[index] ?? 0));
  await writeFile(flags.out ?? PARAMETERS_FILE, withParameters(source, parameters));
  console.log(parameters.map(({ name, value }) => `${name}=${Math.round(value)}`).join(' '));
});
