import { columnOf, MAX_SIZE, type Point, pointAt, rowOf, STANDARD_SIZE } from '../rules/board.ts';

export type ParsedPos =
  | { readonly ok: true; readonly size: number; readonly moves: Point[] }
  | { readonly ok: false; readonly reason: 'not-a-point' | 'off-board'; readonly text: string; readonly ply: number };

const LETTER_A = 'a'.charCodeAt(0);

export const columnName = (column: number): string => String.fromCharCode(LETTER_A + column);

/** Rows are numbered from the bottom. */
export const rowName = (row: number, size: number): string => String(size - row);

/** A cache, by size and point: a server names every point of a game again at each move. */
const names: string[][] = [];

export function makePoint(point: Point, size: number): string {
  names[size] ??= [];
  names[size][point] ??= columnName(columnOf(point, size)) + rowName(rowOf(point, size), size);
  return names[size][point];
}

/** Reads a letter and a number, such as `h8` or `H8`. Undefined if that is off the board. */
export function parsePoint(text: string, size: number): Point | undefined {
  return pointAt(text.toLowerCase().charCodeAt(0) - LETTER_A, size - Number(text.slice(1)), size);
}

export function makePos(moves: readonly Point[], size: number): string {
  return moves.map((point) => makePoint(point, size)).join('');
}

/**
 * Reads moves such as `h8i9j10`, also in capitals or with spaces, commas and move numbers between them.
 * With no `size` the board is 15 × 15, or 20 × 20 if a point lies beyond that. Whether the moves are legal is for the
 * rules to say.
 */
export function parsePos(text: string, size?: number): ParsedPos {
  const tokens = /([a-z])(\d+)|[\s,;]+|\d+[.)]|([^\s,;]{1,12})/gy;
  const named: { text: string; column: number; number: number }[] = [];
  for (const [token, letter, digits, stray] of text.toLowerCase().matchAll(tokens)) {
    if (stray) return { ok: false, reason: 'not-a-point', text: stray, ply: named.length };
    if (letter) named.push({ text: token, column: letter.charCodeAt(0) - LETTER_A, number: Number(digits) });
  }
  const fitsStandard = named.every(({ column, number }) => column < STANDARD_SIZE && number <= STANDARD_SIZE);
  const boardSize = size ?? (fitsStandard ? STANDARD_SIZE : MAX_SIZE);
  const moves: Point[] = [];
  for (const { text, column, number } of named) {
    const point = pointAt(column, boardSize - number, boardSize);
    if (point === undefined) return { ok: false, reason: 'off-board', text, ply: moves.length };
    moves.push(point);
  }
  return { ok: true, size: boardSize, moves };
}

export function describePosError(error: ParsedPos & { ok: false }): string {
  const problem = error.reason === 'off-board' ? 'is off the board' : 'is not a point such as h8';
  return `move ${error.ply + 1}, ${JSON.stringify(error.text)}, ${problem}`;
}

/** For the project's own data, in which an error is a bug. */
export function pointsIn(text: string, size: number): Point[] {
  const parsed = parsePos(text, size);
  if (!parsed.ok) throw new TypeError(describePosError(parsed));
  return parsed.moves;
}
