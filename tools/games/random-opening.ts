import { type Point, pointAt, STANDARD_SIZE as SIZE } from '../../src/rules/board.ts';
import { below, type Random } from '../random.ts';

/** From `minMarks` to `maxMarks` random marks close together: in the middle, or by an edge or in a corner. */
export function randomOpening(random: Random, nearEdge: boolean, minMarks: number, maxMarks: number): Point[] {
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
  const length = Math.min(minMarks + below(random, maxMarks - minMarks + 1), (reach + 1) ** 2);
  const moves = new Set<Point>();
  while (moves.size < length) {
    const point = pointAt(near(column), near(row), SIZE);
    if (point !== undefined) moves.add(point);
  }
  return [...moves];
}
