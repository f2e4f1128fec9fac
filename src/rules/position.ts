import { type Marks, marksOf, opponent, type Point, type Side, sideAt } from './board.ts';
import { type Layout, winningMarks } from './outcome.ts';
import type { Rule } from './ruleset.ts';

/** Marks with no history, as the engine, a puzzle and a set-up board have them. */
export interface Position extends Layout {
  readonly turn: Side;
}

export function positionAfter(moves: readonly Point[], size: number, rule: Rule = 'freestyle'): Position {
  return { size, marks: marksOf(moves, size), turn: sideAt(moves.length), rule };
}

/** A game's position: its latest, or the one after `ply` moves. */
export const positionIn = (
  { moves, size, rule }: { readonly moves: readonly Point[]; readonly size: number; readonly rule: Rule },
  ply = moves.length,
): Position => positionAfter(moves.slice(0, ply), size, rule);

/** The position once the sides have played `moves` by turns. They must be free points. */
export function playOn({ size, marks, turn, rule }: Position, moves: readonly Point[]): Position {
  const next = [...marks];
  let side = turn;
  for (const point of moves) {
    next[point] = side;
    side = opponent(side);
  }
  return { size, marks: next, turn: side, rule };
}

/** The same marks with the other side to move, to see what it threatens. */
export const passed = (position: Position): Position => ({ ...position, turn: opponent(position.turn) });

export const pointsOf = (marks: Marks, side: Side | undefined): Point[] =>
  [...marks.keys()].filter((point) => marks[point] === side);

/** The marks of every five on the board. */
export function fivesOn(layout: Layout): Point[] {
  return [...layout.marks.keys()].filter((point) => winningMarks(layout, point).length > 0);
}

/** Whether somebody has five, or the board is full. */
export const isOver = (position: Position): boolean =>
  !position.marks.includes(undefined) || fivesOn(position).length > 0;
