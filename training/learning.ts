// Learning on several cores, by local SGD: each replica takes a round of steps on examples of its own, and then their
// weights and moments are averaged.

import { below, mixSeeds, pick, seededRandom } from '../tools/random.ts';
import type { Examples } from './examples.ts';
import { readExamples } from './folder.ts';
import { Trainer } from './trainer.ts';

/** The examples in one step of one replica. */
const BATCH_SIZE = 512;
/** Few enough steps that the replicas stay close, and enough that sending their weights takes little of the time. */
const ROUND_STEPS = 48;
/** The share of the steps over which the learning rate warms up. Over the rest it decays linearly to zero. */
const WARM_UP = 0.05;

interface Round {
  readonly code: Uint8Array<ArrayBuffer>;
  readonly checkpoint: Uint8Array;
  /** The paths of the games to learn from. */
  readonly files: readonly string[];
  /** The learning rate of each step. */
  readonly rates: readonly number[];
  readonly seed: number;
}

// What a worker keeps from one round to the next.
let trainer: Trainer | undefined;
const loaded = new Map<string, Examples>();

/** Each file's examples, repeated by their number, so that a pick is all but uniform over examples. */
async function weightedSets(files: readonly string[]): Promise<Examples[]> {
  const wanted = new Set(files);
  for (const file of loaded.keys()) if (!wanted.has(file)) loaded.delete(file);
  const sets: Examples[] = [];
  for (const file of files) {
    const examples = loaded.get(file) ?? (await readExamples(file));
    loaded.set(file, examples);
    sets.push(...Array<Examples>(Math.ceil(examples.searched.length / 100)).fill(examples));
  }
  return sets;
}

/** One replica's round. Returns its checkpoint. */
export async function learnRound({ code, checkpoint, files, rates, seed }: Round): Promise<Uint8Array> {
  trainer ??= await Trainer.start(code, 0);
  trainer.checkpoint = checkpoint;
  const sets = await weightedSets(files);
  const random = seededRandom(seed);
  for (const rate of rates) {
    for (let drawn = 0; drawn < BATCH_SIZE; drawn++) {
      const examples = pick(random, sets);
      trainer.runExample(examples, examples.searched[below(random, examples.searched.length)] ?? 0, true);
    }
    trainer.step(rate);
  }
  return trainer.checkpoint;
}

function average(checkpoints: readonly Uint8Array[]): Uint8Array {
  const mean = new Float32Array((checkpoints[0]?.length ?? 0) / Float32Array.BYTES_PER_ELEMENT);
  for (const checkpoint of checkpoints) {
    // The copy is aligned for floats, which a message from another process need not be.
    const floats = new Float32Array(new Uint8Array(checkpoint).buffer);
    for (let at = 0; at < mean.length; at++) mean[at] = (mean[at] ?? 0) + (floats[at] ?? 0) / checkpoints.length;
  }
  return new Uint8Array(mean.buffer);
}

interface Lesson extends Omit<Round, 'rates'> {
  /** How many examples, over all replicas. */
  readonly count: number;
  readonly peakRate: number;
  readonly replicas: number;
}

/** `run` does a round on a worker. Returns the last checkpoint. */
export async function learn(
  { count, peakRate, replicas, ...round }: Lesson,
  run: (round: Round) => Promise<Uint8Array>,
  onProgress: (done: number) => void,
): Promise<Uint8Array> {
  const steps = Math.ceil(count / BATCH_SIZE / replicas);
  const schedule = Array.from({ length: steps }, (_, step) => {
    const done = (step + 0.5) / steps;
    return peakRate * Math.min(done / WARM_UP, (1 - done) / (1 - WARM_UP));
  });
  let { checkpoint } = round;
  for (let step = 0; step < steps; step += ROUND_STEPS) {
    const rates = schedule.slice(step, step + ROUND_STEPS);
    const rounds = Array.from({ length: replicas }, (_, replica) =>
      run({ ...round, checkpoint, rates, seed: mixSeeds(round.seed, step, replica) }),
    );
    checkpoint = average(await Promise.all(rounds));
    onProgress((step + rates.length) / steps);
  }
  return checkpoint;
}
