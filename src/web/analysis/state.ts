// What is on the analysis board: a game with its variations, the line through them, and the place on that line.

import { type Branch, type GameTree, lineOf, mainLine, recordOf } from '../../notation/game-tree.ts';
import { opponent, type Point, type Side, STANDARD_SIZE } from '../../rules/board.ts';
import { type Position, playOn } from '../../rules/position.ts';

export interface Study {
  readonly record: GameTree;
  /** From the start to the end of one variation. */
  readonly line: readonly Point[];
  /** How many of its moves the board shows. */
  readonly ply: number;
}

type Fork = Pick<GameTree, 'next' | 'comment' | 'labels'>;

export const pathOf = ({ line, ply }: Study): Point[] => line.slice(0, ply);

export const positionOf = (study: Study): Position => playOn(study.record.start, pathOf(study));

/** What follows `path`, if the game holds that path. */
export const forkAt = (record: GameTree, path: readonly Point[]): Fork | undefined =>
  path.reduce<Fork | undefined>((fork, point) => fork?.next.find((branch) => branch.point === point), record);

/** At the end of `path`, on the line that goes on from there. */
export function studyAt(record: GameTree, path: readonly Point[] = mainLine(record.next)): Study {
  return { record, line: [...path, ...mainLine(forkAt(record, path)?.next ?? [])], ply: path.length };
}

export const emptyStudy = (): Study => studyAt(recordOf([], STANDARD_SIZE));

/** All the moves of both trees, with those of `next` first. */
export const joined = (next: readonly Branch[], others: readonly Branch[]): readonly Branch[] =>
  others.reduce(
    (all, other) =>
      all.some(({ point }) => point === other.point)
        ? all.map((own) => (own.point === other.point ? { ...own, next: joined(own.next, other.next) } : own))
        : all.concat(other),
    next,
  );

/** Plays on from the board. Moves that the game does not hold yet become a variation. */
export function playing(study: Study, moves: readonly Point[]): Study {
  const path = [...pathOf(study), ...moves];
  return studyAt({ ...study.record, next: joined(study.record.next, lineOf(path)) }, path);
}

function without(next: readonly Branch[], [point, ...rest]: readonly Point[]): readonly Branch[] {
  if (rest.length === 0) return next.filter((branch) => branch.point !== point);
  return next.map((branch) => (branch.point === point ? { ...branch, next: without(branch.next, rest) } : branch));
}

/** Takes out the last move on the board, with all that follows it. */
export function deleting(study: Study): Study {
  const path = pathOf(study);
  return studyAt({ ...study.record, next: without(study.record.next, path) }, path.slice(0, -1));
}

/** The marks of a set-up board after a touch with `tool`. Touching a mark with its own tool takes it away. */
export function edited(position: Position, point: Point, tool: Side | 'erase'): Position {
  const side = tool === 'erase' || position.marks[point] === tool ? undefined : tool;
  return { ...position, marks: position.marks.map((mark, at) => (at === point ? side : mark)) };
}

export const moverAt = ({ start }: GameTree, ply: number): Side => (ply % 2 === 0 ? start.turn : opponent(start.turn));
