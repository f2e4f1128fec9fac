import { type Point, pointAt, STANDARD_SIZE as SIZE } from '../../src/rules/board.ts';
import { below, type Random } from '../random.ts';

/** From `fewest` to `most` random marks close together: in the middle, or by an edge or in a corner. */
export function scatterOpening(random: Random, nearEdge: boolean, fewest: number, most: number): Point[] {
  const central = () => 4 + below(random, SIZE - 8);
  const edge = () => (random() < 0.5 ? below(random, 4) : SIZE - 1 - below(random, 4));
  const anywhere = () => below(random, SIZE);
  const [column, row] = !nearEdge
    ? [central(), central()]
    : random() < 0.5
      ? [edge(), anywhere()]
      : [anywhere(), edge()];
  const reach = 2 + below(random, 3);
  const near = (centre: number) => centre + below(random, 2 * reach + 1) - reach;
  const length = Math.min(fewest + below(random, most - fewest + 1), (reach + 1) ** 2);
  const moves = new Set<Point>();
  while (moves.size < length) {
    const point = pointAt(near(column), near(row), SIZE);
    if (point !== undefined) moves.add(point);
  }
  return [...moves];
}
