import type { Review, TurningPoint } from '../../engine/review.ts';
import type { GameTree } from '../../notation/game-tree.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Point } from '../../rules/board.ts';
import { Mark } from '../board/Mark.tsx';
import { analysisMessages } from '../messages/analysis.ts';
import { describeTurningPoint } from './descriptions.ts';
import { Graph } from './Graph.tsx';

interface Props {
  tree: GameTree;
  moves: readonly Point[];
  review: Review | undefined;
  ply: number | undefined;
  onView(ply: number): void;
  onRetry(turningPoint: TurningPoint): void;
}

export function ReviewPanel({ tree, moves, review, ply, onView, onRetry }: Props) {
  const t = analysisMessages().findings;
  const { size } = tree.start;
  const { evaluations, turningPoints, tooLate }: Review = review ?? {
    evaluations: [...moves, 0].map(() => undefined),
    turningPoints: undefined,
  };
  const cards = [...(turningPoints ?? []), ...(tooLate ? [tooLate] : [])].sort((a, b) => a.ply - b.ply);
  /** The number of the move that the `tooLate` card points to, or 0. */
  const earlier = (cards.filter(({ ply, side }) => side === tooLate?.side && ply < tooLate.ply).pop()?.ply ?? -1) + 1;
  return (
    <section class="review" aria-label={analysisMessages().review.title}>
      <Graph tree={tree} review={{ evaluations, turningPoints }} ply={ply} onView={onView} />
      {!turningPoints && (
        <progress aria-label={t.working} max={evaluations.length + 1} value={evaluations.filter(Boolean).length} />
      )}
      {turningPoints && cards.length === 0 && <p class="muted">{t.noTurns}</p>}
      {cards.length > 0 && (
        <ol aria-label={t.turns}>
          {cards.map((turningPoint) => (
            <li key={turningPoint.ply} class="card" aria-current={ply === turningPoint.ply + 1}>
              <button type="button" onClick={() => onView(turningPoint.ply + 1)}>
                <b>
                  <Mark side={turningPoint.side} /> {turningPoint.ply + 1}.{' '}
                  {makePoint(moves[turningPoint.ply] ?? 0, size)}
                  {'better' in turningPoint && turningPoint.isLastChance && ` · ${t.lastChance}`}
                </b>{' '}
                {describeTurningPoint(turningPoint, size)}
              </button>
              {('better' in turningPoint || earlier > 0) && (
                <button
                  type="button"
                  class="button"
                  onClick={() => ('better' in turningPoint ? onRetry(turningPoint) : onView(earlier))}
                >
                  {'better' in turningPoint ? t.retry : t.see(earlier)}
                </button>
              )}
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
