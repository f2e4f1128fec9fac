// The module that a WorkerPool runs for training.

import { learnRound } from './learning.ts';
import { playPromotionPairs } from './promotion.ts';
import { playShard } from './self-play.ts';

const JOBS = { playShard, learnRound, playPromotionPairs };

export type Jobs = typeof JOBS;
export interface Job {
  readonly name: keyof Jobs;
  readonly input: unknown;
}

export default function run({ name, input }: Job): Promise<unknown> {
  return JOBS[name](input as never);
}
