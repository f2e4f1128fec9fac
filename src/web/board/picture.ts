import { describePosError, parsePos } from '../../notation/pos.ts';
import { marksOf, type Point } from '../../rules/board.ts';
import { winningLine } from '../../rules/outcome.ts';
import type { Picture } from './Board.tsx';

/** What the board shows after `moves`. */
export function pictureAfter(moves: readonly Point[], size: number): Picture {
  return { size, marks: marksOf(moves, size), last: moves[moves.length - 1], winning: winningLine(moves, size) };
}

export function pictureOf(pos: string, size: number): Picture {
  const parsed = parsePos(pos, size);
  if (!parsed.ok) throw new Error(describePosError(parsed));
  return pictureAfter(parsed.moves, size);
}
