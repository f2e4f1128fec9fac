import { columnOf, DIRECTIONS, type Marks, marksOf, type Point, rowOf, type Side, shifted } from './board.ts';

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

/** Whether four more of the last mover's marks lie near it on one line. It spares most moves the making of a board. */
function mayWin(moves: readonly Point[], last: Point, size: number): boolean {
  let [across, down, rising, falling] = [0, 0, 0, 0];
  for (let ply = moves.length - 3; ply >= 0; ply -= 2) {
    const columns = columnOf(moves[ply] ?? last, size) - columnOf(last, size);
    const rows = rowOf(moves[ply] ?? last, size) - rowOf(last, size);
    if (Math.abs(columns) > 4 || Math.abs(rows) > 4) continue;
    if (rows === 0) across++;
    else if (columns === 0) down++;
    else if (columns === rows) falling++;
    else if (columns === -rows) rising++;
  }
  return Math.max(across, down, rising, falling) >= 4;
}

/** The marks with which the last of `moves` wins, if it does. */
export function winningLine(moves: readonly Point[], size: number): Point[] {
  const last = moves[moves.length - 1];
  if (last === undefined || !mayWin(moves, last, size)) return [];
  return winningMarks(marksOf(moves, size), last, size);
}
