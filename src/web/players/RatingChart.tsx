import { messages } from '../messages/language.ts';

const WIDTH = 320;
const HEIGHT = 110;
const LEFT = 36;
const EDGE = 8;

/** A rating, game by game. It needs two values or more. */
export function RatingChart({ ratings }: { ratings: readonly number[] }) {
  const low = Math.floor(Math.min(...ratings) / 50) * 50;
  const high = Math.max(low + 50, Math.ceil(Math.max(...ratings) / 50) * 50);
  const y = (rating: number) => EDGE + ((high - rating) / (high - low)) * (HEIGHT - 2 * EDGE);
  const points = ratings.map(
    (rating, index) => `${LEFT + (index / (ratings.length - 1)) * (WIDTH - LEFT - EDGE)},${y(rating)}`,
  );
  const label = messages().players.chart(ratings[0] ?? 0, ratings[ratings.length - 1] ?? 0);
  return (
    <svg class="card chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      {[low, (low + high) / 2, high].map((rating) => (
        <g key={rating}>
          <path d={`M${LEFT} ${y(rating)}H${WIDTH - EDGE}`} />
          <text x={LEFT - 5} y={y(rating) + 3}>
            {rating}
          </text>
        </g>
      ))}
      <polyline points={points.join(' ')} />
    </svg>
  );
}
