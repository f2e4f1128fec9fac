import type { Review, Turn } from '../../engine/review.ts';
import type { GameTree } from '../../notation/game-tree.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Point } from '../../rules/board.ts';
import { Mark } from '../board/Mark.tsx';
import { messages } from '../messages/language.ts';
import { describeTurn } from './descriptions.ts';
import { Graph } from './Graph.tsx';

interface Props {
  record: GameTree;
  moves: readonly Point[];
  review: Review | undefined;
  ply: number | undefined;
  onView(ply: number): void;
  onRetry(turn: Turn): void;
}

export function ReviewPanel({ record, moves, review, ply, onView, onRetry }: Props) {
  const t = messages().review;
  const { size } = record.start;
  const { ratings, turns, tooLate }: Review = review ?? {
    ratings: [...moves, 0].map(() => undefined),
    turns: undefined,
  };
  const cards = [...(turns ?? []), ...(tooLate ? [tooLate] : [])].sort((a, b) => a.ply - b.ply);
  /** The number of the move that the `tooLate` card points to, or 0. */
  const earlier = (cards.filter(({ ply, side }) => side === tooLate?.side && ply < tooLate.ply).pop()?.ply ?? -1) + 1;
  return (
    <section class="review" aria-label={t.title}>
      <Graph record={record} review={{ ratings, turns }} ply={ply} onView={onView} />
      {!turns && <progress aria-label={t.working} max={ratings.length + 1} value={ratings.filter(Boolean).length} />}
      {turns && cards.length === 0 && <p class="muted">{t.noTurns}</p>}
      {cards.length > 0 && (
        <ol aria-label={t.turns}>
          {cards.map((turn) => (
            <li key={turn.ply} class="card" aria-current={ply === turn.ply + 1}>
              <button type="button" onClick={() => onView(turn.ply + 1)}>
                <b>
                  <Mark side={turn.side} /> {turn.ply + 1}. {makePoint(moves[turn.ply] ?? 0, size)}
                  {'better' in turn && turn.isLastChance && ` · ${t.lastChance}`}
                </b>{' '}
                {describeTurn(turn, size)}
              </button>
              {('better' in turn || earlier > 0) && (
                <button
                  type="button"
                  class="button"
                  onClick={() => ('better' in turn ? onRetry(turn) : onView(earlier))}
                >
                  {'better' in turn ? t.retry : t.see(earlier)}
                </button>
              )}
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
