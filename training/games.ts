// Self-play games as they are stored: 16-bit numbers, little-endian. The version comes first. Each game is its number
// of plies, its result and its rule, then three numbers a ply. Version 1 has no rule, and is free-style.

import type { Point } from '../src/rules/board.ts';
import { RULES, type Rule } from '../src/rules/ruleset.ts';

const VERSION = 2;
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
  readonly rule: Rule;
}

export function encodeGames(games: readonly SelfPlayGame[]): Uint8Array {
  const numbers = games.flatMap(({ plies, result, rule }) => [
    plies.length,
    result,
    RULES.indexOf(rule),
    ...plies.flatMap(({ move, best, score }) => [move, best, score]),
  ]);
  return new Uint8Array(Int16Array.from([VERSION].concat(numbers)).buffer);
}

export function decodeGames(bytes: Uint8Array): SelfPlayGame[] {
  const numbers = new Int16Array(Uint8Array.from(bytes).buffer, 0, bytes.length >> 1);
  const [version] = numbers;
  if (version !== 1 && version !== VERSION) throw new RangeError(`these are not games of format 1 or ${VERSION}`);
  let at = 1;
  const next = () => {
    const number = numbers[at++];
    if (number === undefined || bytes.length % 2 !== 0) throw new RangeError('the last game is cut short');
    return number;
  };
  const games: SelfPlayGame[] = [];
  while (at < numbers.length) {
    const [length, result, rule] = [next(), next(), RULES[version === 1 ? 0 : next()]];
    if (!rule) throw new RangeError(`game ${games.length + 1} is under an unknown rule`);
    games.push({ result, rule, plies: Array.from({ length }, () => ({ move: next(), best: next(), score: next() })) });
  }
  return games;
}
