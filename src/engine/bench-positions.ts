// The fixed searches of `senk bench` and of the speed benchmark.

import type { Point } from '../rules/board.ts';
import { positionAfter } from '../rules/position.ts';
import type { Engine } from './engine.ts';

/** Openings and middle games from the engine's own play, the last on 20 × 20. */
const POSITIONS = [
  'h8i9',
  'l7g9k11l10i13',
  'b8d9e10e11f7f8h8g10g7e7g9',
  'o4o9i3k3l3j5j6i7h5g6i8k6k5j4h6',
  'l13l12h13h11j10k9k8j11g11i8h9f10i7m11l11f9e8k13j14k10n12k12k11',
  'b8d9e10e11f7f8h8g10g7e7g9h9f6e5i7j6g6j7i8i6g5g8f4h6f5f3h7e4j9',
  'p16q17o17q15n15n16l15o14q16',
];

/** A fixed depth, not a fixed budget: the count then changes whenever the search or the evaluation does. */
export const DEPTH = 14;

/** The caller supplies the reader of pos strings, since the engine does not depend on `notation/`. */
export function searchBenchPositions(engine: Engine, parseMoves: (pos: string, size: number) => Point[]) {
  return POSITIONS.map((pos, index) => {
    const size = index === POSITIONS.length - 1 ? 20 : 15;
    const began = performance.now();
    const result = engine.search(positionAfter(parseMoves(pos, size), size), { seed: 0n, maxDepth: DEPTH });
    return { ...result, size, ms: performance.now() - began };
  });
}

export function totalOf(searches: readonly { nodes: number; ms: number }[]) {
  const nodes = searches.reduce((sum, search) => sum + search.nodes, 0);
  return { nodes, perSecond: Math.round((1000 * nodes) / searches.reduce((sum, { ms }) => sum + ms, 0)) };
}
