import { opponent, type Side } from '../../src/rules/board.ts';
import { estimateElo, mean, percent, quantile, sum } from '../statistics.ts';
import type { GameResult } from './runner.ts';

export function scoreOf({ game, first }: GameResult): number {
  const winner = game.outcome?.winner;
  return winner ? Number(winner === first) : 0.5;
}

/** The first player's scores, opening by opening, with forfeits left out. */
export function scoresByPair(results: readonly GameResult[]): number[][] {
  const pairs = new Map<number, number[]>();
  for (const result of results) {
    if (!result.forfeit) pairs.set(result.pair, [...(pairs.get(result.pair) ?? []), scoreOf(result)]);
  }
  return [...pairs.values()];
}

export function describeTally(results: readonly GameResult[]): string {
  const scores = results.filter((result) => !result.forfeit).map(scoreOf);
  const count = (score: number) => scores.filter((own) => own === score).length;
  return `${count(1)} won, ${count(0.5)} drawn, ${count(0)} lost, ${results.length - scores.length} forfeited`;
}

function describeElo(results: readonly GameResult[]): string {
  const pairs = scoresByPair(results);
  if (pairs.length === 0) return 'No game was played to its end.';
  const { score, elo, low, high } = estimateElo(pairs);
  const signed = (value: number) =>
    `${value < 0 ? '-' : '+'}${Number.isFinite(value) ? Math.abs(Math.round(value)) : '∞'}`;
  return `Score ${percent(score)}, Elo ${signed(elo)} (95%: ${signed(low)} to ${signed(high)}), forfeits left out`;
}

function describePlayer(name: string, results: readonly GameResult[], sideIn: (result: GameResult) => Side): string {
  const replies = results.flatMap((result) => result.replies[sideIn(result)]);
  const times = replies.map(({ ms }) => ms);
  const counted = replies.filter(({ nodes }) => nodes);
  const speed = sum(counted.map(({ nodes = 0 }) => nodes)) / sum(counted.map(({ ms }) => ms));
  const parts = [
    times.length > 0 ? `${mean(times).toFixed(0)} ms a move, longest ${quantile(times, 1).toFixed(0)} ms` : 'no moves',
    ...(counted.length > 0 ? [`${Math.round(speed) * 1000} nodes a second`] : []),
    `forfeits ${results.filter((result) => result.forfeit?.side === sideIn(result)).length}`,
  ];
  return `${name}: ${parts.join(', ')}`;
}

/** From the first player's side. */
export function describeMatch(results: readonly GameResult[]): string {
  return [
    describeTally(results),
    describeElo(results),
    describePlayer('First', results, (result) => result.first),
    describePlayer('Second', results, (result) => opponent(result.first)),
  ].join('\n');
}
