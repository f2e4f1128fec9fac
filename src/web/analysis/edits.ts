// Changes to a board that may take something away. Each returns a new board, so that the old one is its undo.

import { type Annotations, type Branch, type GameTree, mainLine, type ReadResult } from '../../notation/game-tree.ts';
import { makeSgf, parseSgf } from '../../notation/sgf.ts';
import { columnOf, type Point, pointAt, rowOf, type Side } from '../../rules/board.ts';
import { openingPlies } from '../../rules/opening.ts';
import type { Rule } from '../../rules/ruleset.ts';
import { transformed } from '../../rules/symmetry.ts';
import { type Analysis, analysisAt, nodeAt, pathOf } from './state.ts';

/** Changes the node at the end of `path`. */
function changedAt<Node extends Pick<Branch, 'next'>>(
  node: Node,
  [point, ...rest]: readonly Point[],
  change: <Own extends Pick<Branch, 'next'>>(node: Own) => Own,
): Node {
  if (point === undefined) return change(node);
  return {
    ...node,
    next: node.next.map((branch) => (branch.point === point ? changedAt(branch, rest, change) : branch)),
  };
}

/** Takes out the last move on the board, with all that follows it. */
export function deleteLastMove(analysis: Analysis): Analysis {
  const path = pathOf(analysis);
  const last = path.pop();
  const tree = changedAt(analysis.tree, path, (node) => ({
    ...node,
    next: node.next.filter(({ point }) => point !== last),
  }));
  const { choices = [], ...withoutChoices } = tree;
  const cutsOpening = mainLine(tree.next).length < openingPlies({ choices });
  return analysisAt(cutsOpening ? withoutChoices : tree, path);
}

function promoted(next: readonly Branch[], [point, ...rest]: readonly Point[]): readonly Branch[] {
  const chosen = next.find((branch) => branch.point === point);
  if (!chosen) return next;
  return [{ ...chosen, next: promoted(chosen.next, rest) }, ...next.filter((branch) => branch !== chosen)].map(
    ({ isVariation: _, ...branch }) => branch,
  );
}

/** Makes the moves on the board the start of the main line. */
export const promote = (analysis: Analysis): Analysis => ({
  ...analysis,
  tree: { ...analysis.tree, next: promoted(analysis.tree.next, pathOf(analysis)) },
});

/** Replaces the comment and the labels of the position on the board. */
export function annotate(analysis: Analysis, { comment, labels }: Required<Annotations>): Analysis {
  const tree = changedAt(analysis.tree, pathOf(analysis), (node) => ({ ...node, comment, labels }));
  return { ...analysis, tree };
}

/** Moves every mark and label. Undefined if one would leave the board. */
function mapPoints(analysis: Analysis, size: number, map: (point: Point) => Point | undefined): Analysis | undefined {
  const { tree, line } = analysis;
  let fits = true;
  const to = (point: Point): Point => {
    const image = map(point);
    fits &&= image !== undefined;
    return image ?? 0;
  };
  const mapNode = <Node extends Pick<GameTree, 'next' | 'labels'>>(node: Node): Node => ({
    ...node,
    ...(node.labels && { labels: new Map([...node.labels].map(([point, text]) => [to(point), text])) }),
    next: node.next.map((branch) => ({ ...mapNode(branch), point: to(branch.point) })),
  });
  const marks = Array<Side | undefined>(size * size).fill(undefined);
  for (const [point, side] of tree.start.marks.entries()) if (side) marks[to(point)] = side;
  const mapped = { ...analysis, tree: { ...mapNode(tree), start: { ...tree.start, size, marks } }, line: line.map(to) };
  return fits ? mapped : undefined;
}

/** Numbers of `rules/symmetry.ts`. */
const SYMMETRY = { rotate: 6, mirror: 1 };

export function turn(analysis: Analysis, how: keyof typeof SYMMETRY): Analysis | undefined {
  const { size } = analysis.tree.start;
  return mapPoints(analysis, size, (point) => transformed(point, SYMMETRY[how], size));
}

export function shift(
  analysis: Analysis,
  columns: number,
  rows: number,
  newSize = analysis.tree.start.size,
): Analysis | undefined {
  const { size } = analysis.tree.start;
  return mapPoints(analysis, newSize, (point) =>
    pointAt(columnOf(point, size) + columns, rowOf(point, size) + rows, newSize),
  );
}

/** The centre stays the centre. */
export function resize(analysis: Analysis, size: number): Analysis | undefined {
  const by = (size >> 1) - (analysis.tree.start.size >> 1);
  return shift(analysis, by, by, size);
}

/** The game under another rule. `read` tells of the moves that this cuts off, after a six that now wins. */
export function changeRule(analysis: Analysis, rule: Rule): { analysis: Analysis; read: ReadResult } {
  const { ruleName: _, ...tree } = analysis.tree;
  const read = parseSgf(makeSgf({ ...tree, start: { ...tree.start, rule } }), rule, Infinity);
  if (!read.ok) return { analysis, read };
  const path = pathOf(analysis);
  while (!nodeAt(read.tree, path)) path.pop();
  return { analysis: analysisAt(read.tree, path), read };
}
