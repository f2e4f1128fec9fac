import type { Marks, Point } from '../../rules/board.ts';
import { winningMarks } from '../../rules/outcome.ts';
import { type Position, playOn } from '../../rules/position.ts';
import type { Marker, Markers } from './Row.tsx';

export interface BoardView {
  size: number;
  marks: Marks;
  last: Point | undefined;
  winning: readonly Point[];
  markers?: Markers | undefined;
}

/** What the board shows after `moves`. */
export function viewAfter(start: Position, moves: readonly Point[]): BoardView {
  const position = playOn(start, moves);
  const { size, marks } = position;
  const last = moves[moves.length - 1];
  return { size, marks, last, winning: last === undefined ? [] : winningMarks(position, last) };
}

export const markersAt = (points: readonly Point[], kind: Marker['kind']): Markers =>
  Object.fromEntries(points.map((point) => [point, { kind }]));

export const moveNumbers = (moves: readonly Point[]): Markers =>
  Object.fromEntries(moves.map((point, index) => [point, { kind: 'number', text: String(index + 1) }]));
