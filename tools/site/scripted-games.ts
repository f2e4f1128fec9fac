// Legal games of any length, which end with five in a row.

import { makePoint } from '../../src/notation/pos.ts';
import { type Point, STANDARD_SIZE } from '../../src/rules/board.ts';

export const MIN_PLIES = 9;

/** Fills rows from the top in a pattern that makes no line of three. */
function filler(ply: number): Point {
  const row = Math.floor(ply / 12);
  const pair = Math.floor((ply % 12) / 2);
  return row * STANDARD_SIZE + 4 * Math.floor(pair / 2) + (pair % 2) + 2 * ((ply + row) % 2);
}

/** The move at `ply` of a game of `plies` moves, from 9 to 150. Its last mover builds a five on the bottom row. */
export function scriptedPoint(plies: number, ply: number): Point {
  const toGo = plies - 1 - ply;
  return toGo < MIN_PLIES && toGo % 2 === 0 ? STANDARD_SIZE * (STANDARD_SIZE - 1) + toGo / 2 : filler(ply);
}

export const scriptedMove = (plies: number, ply: number): string =>
  `{"type":"move","ply":${ply},"point":"${makePoint(scriptedPoint(plies, ply), STANDARD_SIZE)}"}`;
