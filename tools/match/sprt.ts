// The sequential probability ratio test (SPRT): play until the results favour one of two Elo differences.

import { UsageError } from '../../src/arguments/arguments.ts';
import { mean } from '../statistics.ts';

/** Two Elo differences, the lower first. */
export type Hypotheses = readonly [number, number];

/** α and β: the rates of false positives and of false negatives. */
const ERROR_RATE = 0.05;
export const LLR_BOUND = Math.log((1 - ERROR_RATE) / ERROR_RATE);

const expectedScore = (elo: number) => 1 / (1 + 10 ** (-elo / 400));

export function parseHypotheses(text: string): Hypotheses {
  const [, low, high] = (/^\s*(-?[\d.]+)\s*,\s*(-?[\d.]+)\s*$/.exec(text) ?? []).map(Number);
  if (low !== undefined && high !== undefined && low < high) return [low, high];
  throw new UsageError(`--sprt takes two Elo differences, the lower first, as in 0,20; not ${JSON.stringify(text)}`);
}

/**
 * The logarithm of the likelihood ratio, by the normal approximation, from the scores of each opening's games.
 * One opening won and one lost are added to the variance, so that a few equal results do not pass for certainty.
 */
export function logLikelihoodRatio(openings: readonly (readonly number[])[], [low, high]: Hypotheses): number {
  if (openings.length === 0) return 0;
  const scores = openings.map(mean);
  const score = mean(scores);
  const variance = mean([0, 1, ...scores].map((own) => (own - score) ** 2));
  const [worse, better] = [expectedScore(low), expectedScore(high)];
  return (scores.length * (better - worse) * (2 * score - worse - better)) / (2 * variance);
}

export function describeSprt(ratio: number, [low, high]: Hypotheses): string {
  const verdict = ratio >= LLR_BOUND ? 'passed' : ratio <= -LLR_BOUND ? 'failed' : 'undecided';
  return `SPRT of ${high} Elo against ${low}: ${verdict}, log-likelihood ratio ${ratio.toFixed(2)} of ±${LLR_BOUND.toFixed(2)}`;
}
