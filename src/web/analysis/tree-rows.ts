// A tree of variations as indented rows. A row runs from one fork to the next.

import { type Branch, countMoves, type GameTree } from '../../notation/game-tree.ts';
import type { Point } from '../../rules/board.ts';

export interface TreeRow {
  /** How many forks lie above it. */
  readonly depth: number;
  /** The moves that lead to it. */
  readonly path: readonly Point[];
  readonly moves: readonly Branch[];
  /** Moves follow that are not shown. */
  readonly isFolded: boolean;
}

/** In a larger tree, what lies off the current line is folded, so that a library costs no more than a game. */
const MAX_UNFOLDED = 150;

export const isLarge = (tree: GameTree): boolean => countMoves(tree.next) > MAX_UNFOLDED;

const isFork = (next: readonly Branch[]): boolean => next.length > 1 || next[0]?.isVariation === true;

/** With a `line`, only the rows along it are unfolded. */
export function treeRows(
  next: readonly Branch[],
  line?: readonly Point[],
  path: readonly Point[] = [],
  depth = 0,
): TreeRow[] {
  const ownDepth = depth + Number(isFork(next));
  return next.flatMap((first) => {
    const moves = [first];
    if (line && line[path.length] !== first.point)
      return { depth: ownDepth, path, moves, isFolded: first.next.length > 0 };
    let last = first;
    while (last.next[0] && !isFork(last.next)) {
      last = last.next[0];
      moves.push(last);
    }
    const rest = treeRows(last.next, line, [...path, ...moves.map(({ point }) => point)], ownDepth);
    return [{ depth: ownDepth, path, moves, isFolded: false }, ...rest];
  });
}
