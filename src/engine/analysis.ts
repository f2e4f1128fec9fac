import type { Point } from '../rules/board.ts';
import type { Position } from '../rules/position.ts';
import type { Engine } from './engine.ts';
import { winningChance } from './score.ts';

interface Candidate {
  readonly point: Point;
  /** For the side that plays it. */
  readonly chance: number;
}

export interface Advice {
  /** Best first. Fewer than three where the rest lose at once. */
  readonly candidates: readonly Candidate[];
  readonly depth: number;
}

const MULTI_PV = 3;
/** The node limit for each candidate in each round. The analysis ends after the last, to spare the battery. */
const NODES_BY_ROUND = [3000, 10_000, 30_000, 100_000, 300_000, 1_000_000, 2_000_000];

/** A multi-PV analysis: yields the best moves after each round of longer searches. */
export function* advise(engine: Engine, position: Position): Generator<Advice> {
  let keepTable = false;
  for (const maxNodes of NODES_BY_ROUND) {
    const candidates: Candidate[] = [];
    let depth = 0;
    while (candidates.length < MULTI_PV) {
      const excluded = candidates.map(({ point }) => point);
      const result = engine.analyse(position, excluded, { seed: 0n, maxNodes, keepTable });
      keepTable = true;
      if (!result) break;
      depth ||= result.depth;
      candidates.push({ point: result.point, chance: winningChance(result.score) });
    }
    yield { candidates: candidates.sort((a, b) => b.chance - a.chance), depth };
  }
}
