// For each generation: plays games, trains on them, and writes a checkpoint. Run again, it resumes from the last one.

import { readFile } from 'node:fs/promises';
import { numberFlags, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import { compileEngine, NETWORK_FILE } from '../tools/assemblyscript/engine.ts';
import { clearProgress, showProgress } from '../tools/progress.ts';
import { mixSeeds, pick, seededRandom } from '../tools/random.ts';
import { percent } from '../tools/statistics.ts';
import { WorkerPool } from '../tools/worker-pool.ts';
import type { Examples } from './examples.ts';
import { checkpointFile, gamesFile, networkFile, openFolder, writeAtomically } from './folder.ts';
import type { SelfPlayJob } from './self-play.ts';
import { type Losses, Trainer } from './trainer.ts';

const FLAGS = [
  ...['folder', 'from', 'out', 'seed', 'parallel'],
  ...['generations', 'positions', 'nodes', 'window', 'examples', 'rate'],
] as const;

/** Each generation's games are split into this many files. The first is the validation set, and is never trained on. */
const SHARDS = 40;

const describe = ({ value, policy, agreement }: Losses) =>
  `value loss ${value.toFixed(4)}, policy loss ${policy.toFixed(3)}, agreement ${percent(agreement)}`;

await reportFailure('train', async () => {
  const flags = readFlags(process.argv.slice(2), FLAGS);
  const number = numberFlags(flags);
  const seed = number('seed', 1, 0, 2 ** 31 - 1);
  const generations = number('generations', 20, 1, 9999);
  const positions = number('positions', 250_000, SHARDS, 1e8);
  const nodes = number('nodes', 2000, 100, 1e8);
  const window = number('window', 3_000_000, 1, 1e9);
  const count = number('examples', 2_000_000, 1, 1e10);
  const rate = number('rate', 2000, 1, 1e5) / 1e6;
  const parallel = number('parallel', 2, 1, 64);

  const folder = await openFolder(flags.folder ?? 'training-data');
  const trainer = await Trainer.start(seed);
  const last = await folder.lastGeneration();
  if (last > 0) trainer.checkpoint = await folder.read(checkpointFile(last));
  else if (flags.from) trainer.network = await readFile(flags.from);
  const engine = await compileEngine('simd', trainer.network);
  const pool = new WorkerPool<SelfPlayJob, Uint8Array>(new URL('self-play-entry.ts', import.meta.url), parallel);
  const loaded = new Map<string, Examples>();

  async function play(generation: number): Promise<void> {
    const job = { engine, network: trainer.network, nodes, positions: Math.ceil(positions / SHARDS) };
    const missing = [...Array(SHARDS).keys()].filter((index) => !folder.has(gamesFile(generation, index)));
    let done = SHARDS - missing.length;
    await pool.forEach(missing.values(), async (index) => {
      await folder.write(
        gamesFile(generation, index),
        await pool.run({ ...job, seed: mixSeeds(seed, generation, index) }),
      );
      showProgress(`Generation ${generation}: playing`, ++done / SHARDS);
    });
  }

  /** The newest games that fill the window, newest first. */
  async function recentExamples(): Promise<Examples[]> {
    const sets: Examples[] = [];
    let held = 0;
    for (const name of (await folder.games()).reverse()) {
      if (held >= window) loaded.delete(name);
      if (held >= window || name === gamesFile(Number.parseInt(name, 10), 0)) continue;
      const examples = loaded.get(name) ?? (await folder.examples(name));
      loaded.set(name, examples);
      sets.push(examples);
      held += examples.searched.length;
    }
    return sets;
  }

  try {
    for (let generation = last + 1; generation <= generations; generation++) {
      await play(generation);
      const validation = await folder.examples(gamesFile(generation, 0));
      const before = trainer.validate(validation);
      const random = seededRandom(mixSeeds(seed, generation));
      const sets = await recentExamples();
      const weightedSets = sets.flatMap((set) => Array<Examples>(Math.ceil(set.searched.length / 100)).fill(set));
      const draw = () => pick(random, weightedSets);
      trainer.train(draw, count, rate, random, (done) => showProgress(`Generation ${generation}: learning`, done));
      await folder.write(networkFile(generation), trainer.network);
      await folder.write(checkpointFile(generation), trainer.checkpoint);
      clearProgress();
      console.log(`Generation ${generation} before: ${describe(before)}`);
      console.log(`Generation ${generation} after: ${describe(trainer.validate(validation))}`);
    }
  } finally {
    await pool.close();
  }
  await writeAtomically(flags.out ?? NETWORK_FILE, trainer.network);
  console.log(`Wrote ${flags.out ?? NETWORK_FILE}`);
});
