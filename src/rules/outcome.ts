import { DIRECTIONS, type Marks, type Point, type Side, shifted } from './board.ts';
import { isWinningLength, type Rule } from './ruleset.ts';

export type Outcome =
  | { readonly winner: Side; readonly reason: 'five' | 'resigned' | 'time' | 'left' | 'idle' }
  | { readonly winner: null; readonly reason: 'full' | 'agreed' | 'aborted' };

/** Marks, and the rule that judges them. */
export interface Layout {
  readonly size: number;
  readonly marks: Marks;
  readonly rule: Rule;
}

/** Every mark of every winning line through `point`. Empty where there is no such line. */
export function winningMarks({ marks, size, rule }: Layout, point: Point): Point[] {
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
    return isWinningLength(line.length + 1, rule) ? line : [];
  });
  return others.length > 0 ? [point, ...others].sort((a, b) => a - b) : [];
}
