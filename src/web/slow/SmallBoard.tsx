import { columnOf, type Point, rowOf, SIDES, sideAt } from '../../rules/board.ts';
import type { Game } from '../../rules/game.ts';

const MIN_SPAN = 7;

/** The part of the board that has marks on it, as a few paths: a list may have fifty. */
export function SmallBoard({ game: { moves, size } }: { game: Pick<Game, 'moves' | 'size'> }) {
  const places = moves.length > 0 ? moves : [(size * size - 1) / 2];
  const ranges = [columnOf, rowOf].map((indexOf) => {
    const indexes = places.map((point) => indexOf(point, size));
    return [Math.min(...indexes), Math.max(...indexes)] as const;
  });
  const span = Math.min(size, Math.max(MIN_SPAN, ...ranges.map(([low, high]) => high - low + 3)));
  const [left = 0, top = 0] = ranges.map(([low, high]) =>
    Math.max(0, Math.min(size - span, Math.round((low + high + 1 - span) / 2))),
  );
  const lines = Array.from({ length: size }, (_, at) => `M${at} 0V${size - 1}M0 ${at}H${size - 1}`).join('');
  const dots = (points: readonly Point[]) =>
    points.map((point) => `M${columnOf(point, size)} ${rowOf(point, size)}h0`).join('');
  return (
    <svg class="small-board" viewBox={`${left - 0.5} ${top - 0.5} ${span} ${span}`} aria-hidden="true">
      <path class="lines" d={lines} />
      <path class="rims" d={dots(moves)} />
      {SIDES.map((side) => (
        <path key={side} class={side} d={dots(moves.filter((_, ply) => sideAt(ply) === side))} />
      ))}
      <path class="latest" d={dots(moves.slice(-1))} />
    </svg>
  );
}
