import { opponent, type Side } from '../../src/rules/board.ts';
import { estimateElo, mean, percent, quantile } from '../statistics.ts';
import type { Played } from './referee.ts';

export interface Result extends Played {
  /** Games with the same number share their opening. */
  readonly pair: number;
  /** The side that the first program had. */
  readonly first: Side;
}

function scoreOf({ game, first }: Result): number {
  const winner = game.outcome?.winner;
  return winner ? Number(winner === first) : 0.5;
}

export function describeTally(results: readonly Result[]): string {
  const scores = results.filter((result) => !result.forfeit).map(scoreOf);
  const count = (score: number) => scores.filter((own) => own === score).length;
  return `${count(1)} won, ${count(0.5)} drawn, ${count(0)} lost, ${results.length - scores.length} forfeited`;
}

function describeElo(results: readonly Result[]): string {
  const pairs = new Map<number, number[]>();
  for (const result of results) {
    if (!result.forfeit) pairs.set(result.pair, [...(pairs.get(result.pair) ?? []), scoreOf(result)]);
  }
  if (pairs.size === 0) return 'No game was played to its end.';
  const { score, elo, low, high } = estimateElo([...pairs.values()]);
  const signed = (value: number) =>
    `${value < 0 ? '-' : '+'}${Number.isFinite(value) ? Math.abs(Math.round(value)) : '∞'}`;
  return `Score ${percent(score)}, Elo ${signed(elo)} (95%: ${signed(low)} to ${signed(high)}), forfeits left out`;
}

function describeProgram(name: string, results: readonly Result[], sideIn: (result: Result) => Side): string {
  const times = results.flatMap((result) => result.times[sideIn(result)]);
  const forfeits = results.filter((result) => result.forfeit?.side === sideIn(result)).length;
  const pace =
    times.length > 0 ? `${mean(times).toFixed(0)} ms a move, longest ${quantile(times, 1).toFixed(0)} ms` : 'no moves';
  return `${name}: ${pace}, forfeits ${forfeits}`;
}

/** From the first program's side. */
export function describeMatch(results: readonly Result[]): string {
  return [
    describeTally(results),
    describeElo(results),
    describeProgram('First', results, (result) => result.first),
    describeProgram('Second', results, (result) => opponent(result.first)),
  ].join('\n');
}
