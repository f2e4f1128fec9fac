// What a manager says to a program, and what it expects back. The protocol writes a point as `column,row`, from the top left.

import { columnOf, type Point, pointAt, rowOf, sideAt } from '../rules/board.ts';
import { RULES, type Rule } from '../rules/ruleset.ts';

export const START_TIMEOUT_MS = 20_000;
/** As `time_left`. */
export const NO_LIMIT_MS = 2 ** 31 - 1;

const POINT = String.raw`-?\d+\s*,\s*-?\d+`;
export const OK = /^OK$/i;
export const MOVE_ANSWER = new RegExp(`^${POINT}$`);
export const SWAP2_ANSWER = new RegExp(`^(SWAP|${POINT}(\\s+${POINT}){0,2})$`, 'i');

const textOf = (point: Point, size: number) => `${columnOf(point, size)},${rowOf(point, size)}`;

/** -1 for a point that is off the board. */
export const pointsInAnswer = (answer: string, size: number): Point[] =>
  Array.from(answer.matchAll(/(-?\d+)\s*,\s*(-?\d+)/g), ([, x, y]) => pointAt(Number(x), Number(y), size) ?? -1);

export const ruleInfo = (rule: Rule): string => `INFO rule ${RULES.indexOf(rule)}`;

/** In the order of play, since some programs rely on it. The mover's stones are 1. */
const stonesOf = (moves: readonly Point[], size: number) =>
  moves.map((point, ply) => `${textOf(point, size)},${sideAt(ply) === sideAt(moves.length) ? 1 : 2}`);

/** `knowsEarlier` says that the program has all but the last of `moves` on its board. */
export function moveRequest(moves: readonly Point[], size: number, knowsEarlier: boolean): string[] {
  const last = moves.at(-1);
  if (last === undefined) return ['BEGIN'];
  return knowsEarlier ? [`TURN ${textOf(last, size)}`] : ['BOARD', ...stonesOf(moves, size), 'DONE'];
}

/** The protocol gives these stones no owner, but Rapfi wants one. */
export type Swap2Dialect = 'plain' | 'with-owners';

export const swap2Request = (moves: readonly Point[], size: number, dialect: Swap2Dialect): string[] => [
  'SWAP2BOARD',
  ...(dialect === 'plain' ? moves.map((point) => textOf(point, size)) : stonesOf(moves, size)),
  'DONE',
];
