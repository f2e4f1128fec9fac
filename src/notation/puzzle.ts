// Puzzles as text: a header with the version, then a line each, such as `3 340 double,diagonal h8i8j9 h9g7i10 k8`.
// Its fields are the moves to win (0 for a defence), the difficulty, the themes, X's marks, O's, and the answers.

import { type Point, type Side, STANDARD_SIZE } from '../rules/board.ts';
import { type Position, pointsOf } from '../rules/position.ts';
import { makePos, pointsIn } from './pos.ts';

export const THEMES = [
  ...['five', 'diagonal', 'opening', 'three', 'fours'],
  ...['double', 'forcing', 'counter', 'defence'],
] as const;
export type Theme = (typeof THEMES)[number];

export interface Exercise {
  readonly position: Position;
  /** The side to move wins in this many moves. With 0, it loses by force unless it plays one of the answers. */
  readonly moves: number;
  /** To win: a first move that does. To defend: every move that is not proved to lose. */
  readonly answers: readonly Point[];
  /** Set in guides, where a slower win is not the lesson and is taken back. */
  readonly isStrict?: boolean;
}

export interface Puzzle extends Exercise {
  /** A hash of the marks, so it stays the same when the set of puzzles changes. */
  readonly id: string;
  /** About 100 for each move of a win. */
  readonly difficulty: number;
  readonly themes: readonly Theme[];
}

const HEADER = 'senk-puzzles 1';

/** X is to move unless it has more marks. */
export function positionOf(xs: string, os: string, size: number): Position {
  const marks = Array<Side | undefined>(size * size).fill(undefined);
  const [x, o] = [pointsIn(xs, size), pointsIn(os, size)];
  for (const point of x) marks[point] = 'x';
  for (const point of o) marks[point] = 'o';
  return { size, marks, turn: x.length > o.length ? 'o' : 'x', rule: 'freestyle' };
}

/** The FNV-1a hash. */
export const hashOf = (text: string): number =>
  [...text].reduce((hash, character) => Math.imul(hash ^ character.charCodeAt(0), 16777619), 2166136261) >>> 0;

export function makePuzzle({
  moves,
  difficulty,
  themes,
  position: { marks, size },
  answers,
}: Omit<Puzzle, 'id'>): string {
  const lists = [pointsOf(marks, 'x'), pointsOf(marks, 'o'), answers].map((points) => makePos(points, size));
  return [moves, difficulty, themes.join(), ...lists].join(' ');
}

export const makePuzzles = (puzzles: readonly Omit<Puzzle, 'id'>[]): string =>
  [HEADER, ...puzzles.map(makePuzzle), ''].join('\n');

export function parsePuzzle(line: string): Puzzle {
  const [moves, difficulty, themes = '', xs = '', os = '', answers] = line.split(' ');
  if (!answers) throw new TypeError('a puzzle is cut short');
  return {
    id: hashOf(`${xs} ${os}`).toString(36),
    moves: Number(moves),
    difficulty: Number(difficulty),
    themes: THEMES.filter((theme) => themes.split(',').includes(theme)),
    position: positionOf(xs, os, STANDARD_SIZE),
    answers: pointsIn(answers, STANDARD_SIZE),
  };
}

export function parsePuzzles(text: string): Puzzle[] {
  const [header, ...lines] = text.trim().split(/\r?\n/);
  if (header !== HEADER) throw new TypeError('these are not puzzles of format 1');
  return lines.map(parsePuzzle);
}
