import { DIRECTIONS, type Marks, marksOf, type Point, type Side, shifted } from './board.ts';

export type Outcome =
  | { readonly winner: Side; readonly reason: 'five' | 'resigned' | 'time' | 'left' | 'idle' }
  | { readonly winner: null; readonly reason: 'full' | 'agreed' | 'aborted' };

/** Every mark of every line of five or more through `point`. Empty where there is no such line. */
export function winningMarks(marks: Marks, point: Point, size: number): Point[] {
  const side = marks[point];
  if (!side) return [];
  const run = (columns: number, rows: number): Point[] => {
    const points: Point[] = [];
    let next = shifted(point, columns, rows, size);
    while (next !== undefined && marks[next] === side) {
      points.push(next);
      next = shifted(next, columns, rows, size);
    }
    return points;
  };
  const others = DIRECTIONS.flatMap(([columns, rows]) => {
    const line = [...run(columns, rows), ...run(-columns, -rows)];
    return line.length >= 4 ? line : [];
  });
  return others.length > 0 ? [point, ...others].sort((a, b) => a - b) : [];
}

/** The marks with which the last of `moves` wins, if it does. */
export function winningLine(moves: readonly Point[], size: number): Point[] {
  const last = moves[moves.length - 1];
  return last === undefined ? [] : winningMarks(marksOf(moves, size), last, size);
}
