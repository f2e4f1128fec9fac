// A draft is the moves as a file gave them, not yet validated. Every reader builds one and calls `validateDraft`.

import { opponent, type Point, pointAt, type Side } from '../rules/board.ts';
import { winningMarks } from '../rules/outcome.ts';
import { fivesOn, playOn } from '../rules/position.ts';
import {
  type Branch,
  type Cut,
  type GameTree,
  mainLine,
  type Omission,
  type ReadError,
  type ReadResult,
} from './game-tree.ts';
import { makePoint } from './pos.ts';

/** A position of the file, and the moves from it. */
export interface DraftNode {
  comment?: string;
  labels?: Map<Point, string>;
  /** The line ends here, so all of `next` are variations. */
  isEnd?: boolean;
  next: readonly DraftMove[];
}

export interface DraftMove extends DraftNode {
  readonly text: string;
  readonly point: Point | 'not-a-point' | 'off-board' | 'late-setup';
  /** Only in formats that name the side of each move. */
  readonly side?: Side | undefined;
  readonly followsPass?: boolean;
}

type Head = Omit<GameTree, 'next'>;

export const refuse = (error: ReadError): ReadResult => ({
  ok: false,
  omissions: [],
  ...error,
  ...('text' in error && { text: error.text.slice(0, 40) }),
});

export const withOmission = (read: ReadResult, kind: Omission['kind'], count = 0): ReadResult => ({
  ...read,
  omissions: [...read.omissions, { kind, count }],
});

/** Drops the fields whose value is falsy. */
export const withoutEmpty = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) as {
    [Name in keyof Fields]?: Exclude<Fields[Name], undefined | false>;
  };

export const draftLine = (moves: readonly Omit<DraftMove, 'next'>[]): DraftNode => ({
  next: moves.reduceRight<DraftMove[]>((next, move) => [{ ...move, next }], []),
});

/** Adds a move after `parent`, and returns it. Variations that begin with the same move are one up to where they part. */
export function addMove(parent: DraftNode, move: Omit<DraftMove, 'next'>): DraftMove {
  const known = parent.next.find(({ point, side }) => point === move.point && side === move.side);
  if (known) return known;
  // A spread would take twice the memory, which counts in a library.
  const added = { text: move.text, point: move.point, side: move.side, followsPass: !!move.followsPass, next: [] };
  parent.next = parent.next.concat(added);
  return added;
}

export function addComment(node: DraftNode, comment: string | undefined): void {
  if (comment) node.comment = node.comment ? `${node.comment}\n${comment}` : comment;
}

/**
 * Applies the rules. What follows a five is left out, whatever it is. An illegal move refuses the game if it is on the
 * main line, and otherwise costs only its variation.
 */
export function validateDraft(head: Head, top: DraftNode): ReadResult {
  const marks = [...head.start.marks];
  const layout = { ...head.start, marks };
  const omissions: Omission[] = [];
  const variations = { 'bad-variations': 0, 'cut-variations': 0 };
  let error: ReadError | undefined;

  function check(fork: DraftNode, ply: number, turn: Side, isWon: boolean, isMainLine: boolean): Branch[] {
    let branches: Branch[] = [];
    for (const [index, draft] of fork.next.entries()) {
      const { text, point, side = turn, comment, labels } = draft;
      const isFirst = index === 0 && !fork.isEnd;
      const isMain = isMainLine && isFirst;
      const cut = (kind: Cut) => (isMain ? omissions.push({ kind, count: ply }) : variations['cut-variations']++);
      if (isWon) cut('after-five');
      else if (point === 'late-setup') cut(point);
      else if (side !== turn && draft.followsPass) cut('pass');
      else if (typeof point !== 'number' || marks[point] || side !== turn) {
        const reason = typeof point !== 'number' ? point : marks[point] ? 'occupied' : 'out-of-turn';
        if (isMain) error = { reason, ply, text };
        else variations['bad-variations']++;
      } else {
        marks[point] = turn;
        const next = check(draft, ply + 1, opponent(turn), winningMarks(layout, point).length > 0, isMain);
        const isVariation = !isFirst && branches.length === 0;
        branches = branches.concat({ point, next, ...withoutEmpty({ comment, labels, isVariation }) });
        marks[point] = undefined;
      }
    }
    return branches;
  }

  const next = check(top, 0, head.start.turn, fivesOn(head.start).length > 0, true);
  if (error) return refuse(error);
  for (const kind of ['bad-variations', 'cut-variations'] as const) {
    if (variations[kind] > 0) omissions.push({ kind, count: variations[kind] });
  }
  return { ok: true, tree: { ...head, next }, omissions };
}

/**
 * Under Renju a six wins for O, and is forbidden to X. So a record is read as exactly five, unless O wins it with a six.
 */
export function validateRenju(head: Head, top: DraftNode): ReadResult {
  const free = validateDraft({ ...head, start: { ...head.start, rule: 'freestyle' } }, top);
  const end = free.ok && playOn(free.tree.start, mainLine(free.tree.next));
  const winsBySix =
    end && end.turn === 'x' && fivesOn(end).length > 0 && fivesOn({ ...end, rule: 'exact' }).length === 0;
  return withOmission(
    winsBySix ? free : validateDraft({ ...head, start: { ...head.start, rule: 'exact' } }, top),
    'renju',
  );
}

/** A move by its column and row, which are NaN where `text` is no point; and its side, if the format names it. */
export type Coordinates = readonly [column: number, row: number, text: string, side?: Side];

export function validateLine(head: Head, moves: readonly Coordinates[]): ReadResult {
  const { size } = head.start;
  const drafts = moves.map(([column, row, text, side]): Omit<DraftMove, 'next'> => {
    const point = Number.isNaN(column + row) ? 'not-a-point' : (pointAt(column, row, size) ?? 'off-board');
    return { point, side, text: typeof point === 'number' ? makePoint(point, size) : text };
  });
  return validateDraft(head, draftLine(drafts));
}
