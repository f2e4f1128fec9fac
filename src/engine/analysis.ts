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

const SHOWN = 3;
/** For each candidate, round by round. Then the analysis ends, to spare the battery. */
const ROUNDS = [3000, 10_000, 30_000, 100_000, 300_000, 1_000_000, 2_000_000];

/** The best moves, ever better known. */
export function* advise(engine: Engine, position: Position): Generator<Advice> {
  let remember = false;
  for (const maxNodes of ROUNDS) {
    const candidates: Candidate[] = [];
    let depth = 0;
    while (candidates.length < SHOWN) {
      const leftOut = candidates.map(({ point }) => point);
      const thought = engine.analyse(position, leftOut, { seed: 0n, maxNodes, remember });
      remember = true;
      if (!thought) break;
      depth ||= thought.depth;
      candidates.push({ point: thought.point, chance: winningChance(thought.score) });
    }
    yield { candidates: candidates.sort((a, b) => b.chance - a.chance), depth };
  }
}
