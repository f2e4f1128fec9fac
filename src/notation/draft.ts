// A draft is the moves as a file gave them, not yet validated. Every reader builds one and calls `validateDraft`.

import { columnOf, DIRECTIONS, opponent, type Point, rowOf, type Side } from '../rules/board.ts';
import { winningMarks } from '../rules/outcome.ts';
import { fivesOn } from '../rules/position.ts';
import type { Branch, Cut, GameTree, Omission, ReadError, ReadResult } from './game-tree.ts';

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

export const withMoreGames = (read: ReadResult, others: number): ReadResult =>
  read.ok && others > 0 ? withOmission(read, 'more-games', others) : read;

/** Drops the fields whose value is falsy. */
export const withoutEmpty = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) as {
    [Name in keyof Fields]?: Exclude<Fields[Name], undefined | false>;
  };

export const draftLine = (moves: readonly Omit<DraftMove, 'next'>[]): DraftNode => ({
  next: moves.reduceRight<DraftMove[]>((next, move) => [{ ...move, next }], []),
});

/** Whether exactly five of `won`, the winning marks through `point`, lie on one line. */
const hasExactFive = (won: readonly Point[], point: Point, size: number): boolean =>
  DIRECTIONS.some(
    ([columns, rows]) =>
      won.filter(
        (mark) =>
          (columnOf(mark, size) - columnOf(point, size)) * rows === (rowOf(mark, size) - rowOf(point, size)) * columns,
      ).length === 5,
  );

/**
 * Applies the rules. What follows a five is left out, whatever it is. An illegal move refuses the game if it is on the
 * main line, and otherwise costs only its variation. `exactSides` are those for whom, by the file's own rule, an
 * overline (six or more) is no win. A line stops before such a move, which on our board would name a wrong winner.
 */
export function validateDraft(head: Head, top: DraftNode, exactSides: readonly Side[] = []): ReadResult {
  const { size } = head.start;
  const marks = [...head.start.marks];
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
        const won = winningMarks(marks, point, size);
        const wins = won.length > 0;
        if (wins && exactSides.includes(turn) && !hasExactFive(won, point, size)) cut('overline');
        else {
          const next = check(draft, ply + 1, opponent(turn), wins, isMain);
          const isVariation = !isFirst && branches.length === 0;
          branches = branches.concat({ point, next, ...withoutEmpty({ comment, labels, isVariation }) });
        }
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
