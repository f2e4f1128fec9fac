export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number => sum(values) / values.length;

/** The value that `share` of the values do not exceed. */
export const quantileOfSorted = (values: ArrayLike<number>, share: number): number =>
  values[Math.max(0, Math.ceil(share * values.length) - 1)] ?? Number.NaN;

export const quantile = (values: readonly number[], share: number): number =>
  quantileOfSorted(new Float64Array(values).sort(), share);

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

/** The Elo difference that predicts `score`. Infinite at 0 and 1. */
const eloOf = (score: number): number => 400 * Math.log10(score / (1 - score));

export interface EloEstimate {
  readonly score: number;
  readonly elo: number;
  readonly low: number;
  readonly high: number;
}

/**
 * Elo with a 95% interval, from the scores of each opening's games. The games of one opening are not independent,
 * so the opening is the unit. The interval is Wilson's, which remains valid for one-sided matches.
 */
export function estimateElo(openings: readonly (readonly number[])[]): EloEstimate {
  const games = openings.flat();
  const score = mean(games);
  const variance = sum(openings.map((own) => (own.length * (mean(own) - score)) ** 2)) / games.length ** 2;
  // How many independent games without draws would vary as much as these did.
  const effective = variance > 0 ? (score * (1 - score)) / variance : openings.length;
  const spread = 1.96 ** 2 / effective;
  const centre = (score + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * score * (1 - score) + spread ** 2 / 4) / (1 + spread);
  const low = score === 0 ? 0 : centre - half;
  const high = score === 1 ? 1 : centre + half;
  return { score, elo: eloOf(score), low: eloOf(low), high: eloOf(high) };
}
