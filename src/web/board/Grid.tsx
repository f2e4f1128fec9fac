import { useMemo } from 'preact/hooks';
import { columnName, rowName } from '../../notation/pos.ts';
import { STANDARD_SIZE } from '../../rules/board.ts';

/** To a crossing of the standard board. Browsers lay out text badly at a fraction of a unit. */
const TEXT_UNITS = 50;

/** The lines, star points and coordinates. One unit is one crossing, and the first lies at (0, 0). */
export function Grid({ size, coordinates }: { size: number; coordinates: boolean }) {
  return useMemo(() => {
    const last = size - 1;
    const indices = [...Array(size).keys()];
    const lines = (from: number, to: number) =>
      indices.map((at) => `M${from} ${at}H${to}M${at} ${from}V${to}`).join('');
    const corners = size >= 13 ? [3, last - 3] : [];
    const stars = corners.flatMap((x) => corners.map((y) => `M${x} ${y}h0`));
    if (size % 2 === 1) stars.push(`M${last / 2} ${last / 2}h0`);
    // On a smaller board the crossings grow, and the coordinates do not.
    const units = TEXT_UNITS * Math.max(1, STANDARD_SIZE / size);
    return (
      <svg class="grid" viewBox={`-.5 -.5 ${size} ${size}`} aria-hidden="true">
        <path class="paper" d={lines(-2, last + 2)} />
        <path class="lines" d={lines(0, last)} />
        <path class="margin" d={`M0 -2V${last + 2}`} />
        <path class="stars" d={stars.join('')} />
        {coordinates && (
          <g transform={`scale(${1 / units})`}>
            {indices.map((at) => (
              <text key={at} x={at * units} y={(last + 0.5) * units + 0.4 * TEXT_UNITS}>
                {columnName(at)}
              </text>
            ))}
            {indices.map((at) => (
              <text key={size + at} x={-0.5 * units - 0.25 * TEXT_UNITS} y={at * units + 0.12 * TEXT_UNITS}>
                {rowName(at, size)}
              </text>
            ))}
          </g>
        )}
      </svg>
    );
  }, [size, coordinates]);
}
