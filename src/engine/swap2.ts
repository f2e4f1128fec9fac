// The computer's part in the Swap2 opening.

import { columnOf, opponent, type Point, rowOf, type Side, STANDARD_SIZE } from '../rules/board.ts';
import { type Position, playOn } from '../rules/position.ts';
import { SYMMETRIES, transformed } from '../rules/symmetry.ts';
import { findBalancedMove } from './balance.ts';
import type { Engine, SearchLimits } from './engine.ts';
import { SWAP2_OPENINGS } from './swap2-openings.ts';

/** For a level, whose choice must be the same on every device. */
export const LEVEL_CHOICE: SearchLimits = { seed: 0n, maxNodes: 200_000, tableMegabytes: 4 };

/** An opening of the standard board on a larger one, as far from its nearest edges as it was. */
function inNearestCorner(points: readonly Point[], size: number): Point[] {
  const [columns = [], rows = []] = [columnOf, rowOf].map((indexOf) => {
    const indexes = points.map((point) => indexOf(point, STANDARD_SIZE));
    const isFarSide = Math.min(...indexes) + Math.max(...indexes) >= STANDARD_SIZE;
    return indexes.map((index) => (isFarSide ? index + size - STANDARD_SIZE : index));
  });
  return columns.map((column, mark) => (rows[mark] ?? 0) * size + column);
}

/** Three marks, X, O and X, that leave neither side ahead. */
export function openSwap2(engine: Engine, empty: Position, { seed, shouldStop }: SearchLimits): Point[] {
  const { size } = empty;
  const symmetry = Number(seed % BigInt(SYMMETRIES.length));
  const pick = (count: number) => Number((seed / BigInt(SYMMETRIES.length)) % BigInt(count));
  const turned = (points: readonly Point[]) => points.map((point) => transformed(point, symmetry, size));
  if (size >= STANDARD_SIZE) return turned(inNearestCorner(SWAP2_OPENINGS[pick(SWAP2_OPENINGS.length)] ?? [], size));
  // The book does not fit on a smaller board. There, X starts at the edge, O a little further in, and a search does the rest.
  const column = pick(Math.ceil(size / 2));
  const first = turned([column, 2 * size + column + 1]);
  const third = [...findBalancedMove(engine, playOn(empty, first), shouldStop)].pop();
  return third ? [...first, third.point] : first;
}

/** The side that a search prefers, and the best move of the side to move. */
export function chooseSide(engine: Engine, position: Position, limits: SearchLimits) {
  const best = engine.analyse(position, [], limits);
  if (!best) throw new RangeError('there is no move to search');
  const side: Side = best.score >= 0 ? position.turn : opponent(position.turn);
  return { side, best };
}
