// What is on the analysis board: a game with its variations, the line through them, and the ply on that line.

import { type Branch, type GameTree, gameTreeOf, lineOf, mainLine } from '../../notation/game-tree.ts';
import { opponent, type Point, type Side, STANDARD_SIZE } from '../../rules/board.ts';
import { type Position, playOn } from '../../rules/position.ts';

export interface Analysis {
  readonly tree: GameTree;
  /** From the start to the end of one variation. */
  readonly line: readonly Point[];
  /** How many of its moves the board shows. */
  readonly ply: number;
}

type TreeNode = Pick<GameTree, 'next' | 'comment' | 'labels'>;

export const pathOf = ({ line, ply }: Analysis): Point[] => line.slice(0, ply);

export const positionOf = (analysis: Analysis): Position => playOn(analysis.tree.start, pathOf(analysis));

/** The node at the end of `path`, if the tree has that path. */
export const nodeAt = (tree: GameTree, path: readonly Point[]): TreeNode | undefined =>
  path.reduce<TreeNode | undefined>((node, point) => node?.next.find((branch) => branch.point === point), tree);

/** At the end of `path`, on the line that goes on from there. */
export function analysisAt(tree: GameTree, path: readonly Point[] = mainLine(tree.next)): Analysis {
  return { tree, line: [...path, ...mainLine(nodeAt(tree, path)?.next ?? [])], ply: path.length };
}

/** By default, free-style on the standard board. */
export const emptyAnalysis = (like?: Position): Analysis =>
  analysisAt(gameTreeOf([], like?.size ?? STANDARD_SIZE, {}, like?.rule));

export const keyOf = ({ rule, turn, marks }: Position): string => `${rule} ${turn} ${marks}`;

/** All the moves of both trees, with those of `next` first. */
export const mergeBranches = (next: readonly Branch[], others: readonly Branch[]): readonly Branch[] =>
  others.reduce(
    (all, other) =>
      all.some(({ point }) => point === other.point)
        ? all.map((own) => (own.point === other.point ? { ...own, next: mergeBranches(own.next, other.next) } : own))
        : all.concat(other),
    next,
  );

/** Plays on from the board. Moves that the game does not hold yet become a variation. */
export function playMoves(analysis: Analysis, moves: readonly Point[]): Analysis {
  const path = [...pathOf(analysis), ...moves];
  if (nodeAt(analysis.tree, path)) return analysisAt(analysis.tree, path);
  return analysisAt({ ...analysis.tree, next: mergeBranches(analysis.tree.next, lineOf(path)) }, path);
}

/** The marks of a set-up board after a touch with `tool`. Touching a mark with its own tool takes it away. */
export function editPosition(position: Position, point: Point, tool: Side | 'erase'): Position {
  const side = tool === 'erase' || position.marks[point] === tool ? undefined : tool;
  return { ...position, marks: position.marks.map((mark, at) => (at === point ? side : mark)) };
}

export const moverAt = ({ start }: GameTree, ply: number): Side => (ply % 2 === 0 ? start.turn : opponent(start.turn));
