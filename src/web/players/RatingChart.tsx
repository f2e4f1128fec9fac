import { messages } from '../messages/language.ts';

const WIDTH = 320;
const HEIGHT = 110;
const LEFT = 36;
const EDGE = 8;
const DATES_HEIGHT = 16;

/** A rating, game by game. It needs two values or more. */
export function RatingChart({ ratings, dates }: { ratings: readonly number[]; dates: readonly number[] }) {
  const t = messages();
  const last = ratings.length - 1;
  const x = (index: number) => LEFT + (index / last) * (WIDTH - LEFT - EDGE);
  const dayAt = (index: number) => t.day(new Date(dates[index] ?? 0));
  const middle = Math.round(last / 2);
  // The middle date needs room, and a day of its own.
  const hasMiddle = last >= 6 && new Set([0, middle, last].map(dayAt)).size === 3;
  const low = Math.floor(Math.min(...ratings) / 50) * 50;
  const high = Math.max(low + 50, Math.ceil(Math.max(...ratings) / 50) * 50);
  const y = (rating: number) => EDGE + ((high - rating) / (high - low)) * (HEIGHT - 2 * EDGE);
  const points = ratings.map((rating, index) => `${x(index)},${y(rating)}`);
  const label = `${t.players.chart(ratings[0] ?? 0, ratings[last] ?? 0)}, ${dayAt(0)} – ${dayAt(last)}`;
  return (
    <svg class="card chart" viewBox={`0 0 ${WIDTH} ${HEIGHT + DATES_HEIGHT}`} role="img" aria-label={label}>
      {[low, (low + high) / 2, high].map((rating) => (
        <g key={rating}>
          <path d={`M${LEFT} ${y(rating)}H${WIDTH - EDGE}`} />
          <text x={LEFT - 5} y={y(rating) + 3}>
            {rating}
          </text>
        </g>
      ))}
      {[0, ...(hasMiddle ? [middle] : []), last].map((index) => (
        <text
          key={index}
          x={x(index)}
          y={HEIGHT + DATES_HEIGHT - 6}
          text-anchor={index === 0 ? 'start' : index === last ? 'end' : 'middle'}
        >
          {dayAt(index)}
        </text>
      ))}
      <polyline points={points.join(' ')} />
    </svg>
  );
}
