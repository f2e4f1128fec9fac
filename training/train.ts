// For each generation: plays games with the best network, learns from them, and plays the result against the best.
// Run again, it resumes from its last checkpoint.

import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { numberFlags, readFlags, reportFailure, UsageError } from '../src/arguments/arguments.ts';
import { installedBuild } from '../src/engine/installed.ts';
import { enginePath } from '../src/engine/wasm-target.ts';
import { STANDARD_SIZE } from '../src/rules/board.ts';
import { NETWORK_FILE } from '../tools/assemblyscript/engine.ts';
import { DEFAULT_BOOK, readBook } from '../tools/games/book.ts';
import { clearProgress, showProgress } from '../tools/progress.ts';
import { below, mixSeeds, seededRandom } from '../tools/random.ts';
import { estimateElo, percent } from '../tools/statistics.ts';
import { WorkerPool } from '../tools/worker-pool.ts';
import { writeAtomically } from '../tools/write-atomically.ts';
import { checkpointFile, gamesFile, networkFile, openFolder } from './folder.ts';
import { learn } from './learning.ts';
import { compileTrainer, type Losses, Trainer } from './trainer.ts';
import type { Job, Jobs } from './worker-entry.ts';

const FLAGS = [
  ...['folder', 'from', 'out', 'seed', 'parallel'],
  ...['generations', 'positions', 'nodes', 'window', 'examples', 'rate', 'match-games', 'match-nodes'],
] as const;

/** Each generation's games are split into this many files. The first is held out, and is never trained on. */
const SHARDS = 40;

const describe = ({ value, policy, agreement }: Losses) =>
  `value loss ${value.toFixed(5)}, policy loss ${policy.toFixed(3)}, agreement ${percent(agreement)}`;

await reportFailure('train', async () => {
  const flags = readFlags(process.argv.slice(2), FLAGS);
  const number = numberFlags(flags);
  const seed = number('seed', 1, 0, 2 ** 31 - 1);
  const generations = number('generations', 20, 1, 9999);
  const positions = number('positions', 250_000, SHARDS, 1e8);
  const nodes = number('nodes', 2000, 100, 1e8);
  const window = number('window', 3_000_000, 1, 1e9);
  const count = number('examples', 2_000_000, 1, 1e10);
  const peakRate = number('rate', 2000, 1, 1e5) / 1e6;
  const pairs = Math.ceil(number('match-games', 400, 2, 1e6) / 2);
  const matchNodes = number('match-nodes', 3000, 100, 1e8);
  const parallel = number('parallel', 2, 1, 64);

  const folder = await openFolder(flags.folder ?? 'training-data');
  const book = await readBook(DEFAULT_BOOK, STANDARD_SIZE);
  const code = await compileTrainer();
  const engine = await readFile(`dist/${enginePath(await installedBuild(), 'simd')}`);
  const trainer = await Trainer.start(code, seed);
  const last = await folder.lastGeneration();
  try {
    if (flags.from) trainer.network = await readFile(flags.from);
  } catch (error) {
    throw new UsageError(`--from ${flags.from}: ${(error as Error).message}`);
  }
  if (last === 0 || flags.from) await folder.begin(trainer.network);
  if (last > 0) trainer.checkpoint = await folder.read(checkpointFile(last));
  const out = flags.out ?? NETWORK_FILE;
  await mkdir(dirname(out), { recursive: true });
  let best: Uint8Array = await folder.bestNetwork(last);

  const pool = new WorkerPool<Job, unknown>(new URL('worker-entry.ts', import.meta.url), parallel);
  const run = <Name extends keyof Jobs>(name: Name, input: Parameters<Jobs[Name]>[0]) =>
    pool.run({ name, input }) as ReturnType<Jobs[Name]>;

  async function play(generation: number): Promise<void> {
    const job = { engine, network: best, nodes, positions: Math.ceil(positions / SHARDS) };
    const missing = [...Array(SHARDS).keys()].filter((index) => !folder.has(gamesFile(generation, index)));
    let done = SHARDS - missing.length;
    await pool.forEach(missing.values(), async (index) => {
      const games = await run('playShard', { ...job, seed: mixSeeds(seed, generation, index) });
      await folder.write(gamesFile(generation, index), games);
      showProgress(`Generation ${generation}: playing`, ++done / SHARDS);
    });
  }

  async function train(generation: number): Promise<void> {
    const { files, heldOut } = await folder.newestGames(window);
    const before = trainer.validate(heldOut);
    const lesson = { code, files, count, peakRate, replicas: parallel, seed: mixSeeds(seed, generation) };
    trainer.checkpoint = await learn(
      { ...lesson, checkpoint: trainer.checkpoint },
      (round) => run('learnRound', round),
      (done) => showProgress(`Generation ${generation}: learning`, done),
    );
    clearProgress();
    console.log(`Generation ${generation} before: ${describe(before)}`);
    console.log(`Generation ${generation} after: ${describe(trainer.validate(heldOut))}`);
  }

  /** A rejected network plays no games, but the next generation learns on from it. */
  async function promoteOrReject(generation: number): Promise<void> {
    const first = below(seededRandom(mixSeeds(seed, generation)), book.length);
    const openings = Array.from({ length: pairs }, (_, pair) => book[(first + pair) % book.length] ?? []).flat();
    const job = { engine, candidate: trainer.network, best, nodes: matchNodes };
    const shares = Array.from({ length: parallel }, (_, worker) =>
      run('playPromotionPairs', { ...job, openings: openings.filter((_, pair) => pair % parallel === worker) }),
    );
    const { score, elo, low, high } = estimateElo((await Promise.all(shares)).flat());
    const result = `${percent(score)} of ${2 * pairs} games, Elo ${elo.toFixed(0)} (${low.toFixed(0)} to ${high.toFixed(0)})`;
    console.log(`Generation ${generation} is ${score > 0.5 ? 'promoted' : 'rejected'}: ${result}`);
    if (score <= 0.5) return;
    best = job.candidate;
    await folder.write(networkFile(generation), best);
  }

  try {
    for (let generation = last + 1; generation <= generations; generation++) {
      await play(generation);
      await train(generation);
      await promoteOrReject(generation);
      await folder.write(checkpointFile(generation), trainer.checkpoint);
    }
  } finally {
    await pool.close();
  }
  await writeAtomically(out, best);
  const isFirst = (await folder.read(networkFile(0))).equals(best);
  console.log(`Wrote ${out}${isFirst ? ': the network that the run began with, since none was promoted' : ''}`);
});
