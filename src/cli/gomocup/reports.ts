// What the brain says of its search, in lines that a manager shows and otherwise ignores.

import type { Advice } from '../../engine/analysis.ts';
import { decidedIn } from '../../engine/score.ts';
import { makePoint } from '../../notation/pos.ts';

/** A forced result is `+M7` or `-M8`, in plies. */
function describeScore(score: number): string {
  const plies = decidedIn(score);
  return plies === null ? String(score) : `${plies > 0 ? '+' : '-'}M${Math.abs(plies)}`;
}

export const describeReport = ({ candidates, nodes }: Advice, size: number): string[] =>
  candidates.map(({ depth, score, line }, index) => {
    const rank = candidates.length > 1 ? `rank ${index + 1} ` : '';
    const points = line.map((point) => makePoint(point, size)).join(' ');
    return `MESSAGE ${rank}depth ${depth} score ${describeScore(score)} nodes ${nodes} line ${points}`;
  });
