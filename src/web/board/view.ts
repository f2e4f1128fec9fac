import type { Marks, Point } from '../../rules/board.ts';
import { winningMarks } from '../../rules/outcome.ts';
import { type Position, playOn } from '../../rules/position.ts';
import type { Note, Notes } from './Row.tsx';

export interface Picture {
  size: number;
  marks: Marks;
  last: Point | undefined;
  winning: readonly Point[];
  notes?: Notes | undefined;
}

/** What the board shows after `moves`. */
export function pictureAfter(start: Position, moves: readonly Point[]): Picture {
  const { size, marks } = playOn(start, moves);
  const last = moves[moves.length - 1];
  return { size, marks, last, winning: last === undefined ? [] : winningMarks(marks, last, size) };
}

export const noted = (points: readonly Point[], look: Note['look']): Notes =>
  Object.fromEntries(points.map((point) => [point, { look }]));

export const numbered = (moves: readonly Point[]): Notes =>
  Object.fromEntries(moves.map((point, index) => [point, { look: 'number', text: String(index + 1) }]));
