// Fours and open threes, found the plain way: by looking at every stretch of five or six points.

import { columnOf, DIRECTIONS, type Point, rowOf, type Side, shifted } from './board.ts';
import { type Layout, winningMarks } from './outcome.ts';
import { type Position, playOn } from './position.ts';

export interface Threat {
  readonly kind: 'open-four' | 'four' | 'three';
  /** In order along their line. */
  readonly marks: readonly Point[];
  /** Where one more mark makes five or, for a three, an open four. */
  readonly points: readonly Point[];
  /** Where one mark of the other side ends it. An open four has none. */
  readonly blocks: readonly Point[];
}

const known = new Map<string, Point[][]>();

/** Every run of `length` points along a line. */
export function stretches(size: number, length: number): readonly Point[][] {
  const key = `${size} ${length}`;
  const found =
    known.get(key) ??
    [...Array(size * size).keys()].flatMap((first) =>
      DIRECTIONS.flatMap(([columns, rows]) => {
        const points = Array.from({ length }, (_, step) => shifted(first, step * columns, step * rows, size));
        return points.every((point) => point !== undefined) ? [points] : [];
      }),
    );
  known.set(key, found);
  return found;
}

/** The next point at each end of a stretch, where there is one. */
export const pointsBeyond = (stretch: readonly Point[], size: number): Point[] =>
  [stretch, [...stretch].reverse()].flatMap(
    ([end = 0, next = 0]) =>
      shifted(end, columnOf(end, size) - columnOf(next, size), rowOf(end, size) - rowOf(next, size), size) ?? [],
  );

/** The fours and open threes of `side`, fours first. */
export function threatsOf({ marks, size, rule }: Layout, side: Side): Threat[] {
  const found = new Map<string, Threat>();
  const note = (kind: 'four' | 'three', stretch: readonly Point[], inner: readonly Point[]) => {
    const own = inner.filter((point) => marks[point] === side);
    const free = stretch.filter((point) => !marks[point]);
    if (own.length !== inner.length - 1 || own.length + free.length !== stretch.length) return;
    // With an own mark just beyond the stretch, a five at that end would be a six.
    if (rule === 'exact' && pointsBeyond(stretch, size).some((point) => marks[point] === side)) return;
    const points = inner.filter((point) => !marks[point]);
    const twin = found.get(String(own));
    found.set(String(own), {
      kind: twin && kind === 'four' ? 'open-four' : kind,
      marks: own,
      points: [...(twin?.points ?? []), ...points],
      blocks: free.filter((point) => twin?.blocks.includes(point) ?? true),
    });
  };
  for (const stretch of stretches(size, 5)) note('four', stretch, stretch);
  for (const stretch of stretches(size, 6)) note('three', stretch, stretch.slice(1, -1));
  const all = [...found.values()];
  const isPartOfFour = (three: Threat) =>
    all.some((four) => four.kind !== 'three' && three.marks.every((point) => four.marks.includes(point)));
  return all.filter((threat) => threat.kind !== 'three' || !isPartOfFour(threat));
}

export type Made = 'five' | 'open-four' | 'double-four' | 'four-three' | 'four' | 'double-three' | 'three';

/** What the side to move makes by playing on the free `point`. */
export function madeBy(position: Position, point: Point): Made | undefined {
  const after = playOn(position, [point]);
  if (winningMarks(after, point).length > 0) return 'five';
  const made = threatsOf(after, position.turn).filter((threat) => threat.marks.includes(point));
  if (made.some(({ kind }) => kind === 'open-four')) return 'open-four';
  const fours = new Set(made.flatMap(({ kind, points }) => (kind === 'four' ? points : []))).size;
  // Two threes along one line can share a block, and are then no double threat.
  const threes = made.filter(({ kind }) => kind === 'three');
  if (fours > 0) return fours > 1 ? 'double-four' : threes.length > 0 ? 'four-three' : 'four';
  const [first] = threes;
  if (!first) return undefined;
  return first.blocks.some((block) => threes.every(({ blocks }) => blocks.includes(block))) ? 'three' : 'double-three';
}
