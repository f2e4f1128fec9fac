// Self-play games as they are stored: 16-bit numbers, little-endian. The version comes first. Each game is its number
// of plies and its result, then three numbers a ply.

import type { Point } from '../src/rules/board.ts';

const VERSION = 1;
/** In place of a point or a score that no search gave. */
export const NONE = -32768;

export interface Ply {
  readonly move: Point;
  /** The search's choice. It differs from `move` where the game explored, and is `NONE` in the opening. */
  readonly best: Point;
  /** For the mover. `NONE` in the opening, and where there was only one move. */
  readonly score: number;
}

export interface SelfPlayGame {
  readonly plies: readonly Ply[];
  /** For X: 1, 0 or -1. */
  readonly result: number;
}

export function encodeGames(games: readonly SelfPlayGame[]): Uint8Array {
  const numbers = games.flatMap(({ plies, result }) => [
    plies.length,
    result,
    ...plies.flatMap(({ move, best, score }) => [move, best, score]),
  ]);
  return new Uint8Array(Int16Array.from([VERSION].concat(numbers)).buffer);
}

export function decodeGames(bytes: Uint8Array): SelfPlayGame[] {
  const numbers = new Int16Array(Uint8Array.from(bytes).buffer, 0, bytes.length >> 1);
  if (numbers[0] !== VERSION) throw new RangeError(`these are not games of format ${VERSION}`);
  let at = 1;
  const next = () => {
    const number = numbers[at++];
    if (number === undefined || bytes.length % 2 !== 0) throw new RangeError('the last game is cut short');
    return number;
  };
  const games: SelfPlayGame[] = [];
  while (at < numbers.length) {
    const [length, result] = [next(), next()];
    games.push({ result, plies: Array.from({ length }, () => ({ move: next(), best: next(), score: next() })) });
  }
  return games;
}
