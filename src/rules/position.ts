import { type Marks, marksOf, opponent, type Point, type Side, sideAt } from './board.ts';
import { winningMarks } from './outcome.ts';

/** Marks with no history, as the engine, a puzzle and a set-up board have them. */
export interface Position {
  readonly size: number;
  readonly marks: Marks;
  readonly turn: Side;
}

export function positionAfter(moves: readonly Point[], size: number): Position {
  return { size, marks: marksOf(moves, size), turn: sideAt(moves.length) };
}

/** The position once the sides have played `moves` by turns. They must be free points. */
export function playOn({ size, marks, turn }: Position, moves: readonly Point[]): Position {
  const next = [...marks];
  let side = turn;
  for (const point of moves) {
    next[point] = side;
    side = opponent(side);
  }
  return { size, marks: next, turn: side };
}

/** The same marks with the other side to move, to see what it threatens. */
export const passed = (position: Position): Position => ({ ...position, turn: opponent(position.turn) });

export const pointsOf = (marks: Marks, side: Side | undefined): Point[] =>
  [...marks.keys()].filter((point) => marks[point] === side);

/** The marks of every five on the board. */
export function fivesOn({ marks, size }: Position): Point[] {
  return [...marks.keys()].filter((point) => winningMarks(marks, point, size).length > 0);
}

/** Whether somebody has five, or the board is full. */
export const isOver = (position: Position): boolean =>
  !position.marks.includes(undefined) || fivesOn(position).length > 0;
