// The worker of `swap2-openings.ts`.

import { loadEngine } from '../src/engine/installed.ts';
import { winningChance } from '../src/engine/score.ts';
import { type Point, STANDARD_SIZE } from '../src/rules/board.ts';
import { positionAfter } from '../src/rules/position.ts';
import { RULES } from '../src/rules/ruleset.ts';

/** Searches of increasing length: the rules, the nodes, and how far from a half X's chance may be. */
const FILTERS = [
  [['exact'], 2000, 0.08],
  [['exact'], 30_000, 0.04],
  [RULES, 200_000, 0.035],
  [RULES, 1_000_000, 0.035],
  [RULES, 3_000_000, 0.035],
] as const;

const engine = await loadEngine();

/** X's chances by the longest search, under each rule; or undefined if any search finds the opening uneven. */
export default function sift(moves: readonly Point[]): number[] | undefined {
  let chances: number[] = [];
  for (const [rules, maxNodes, margin] of FILTERS) {
    chances = [];
    for (const rule of rules) {
      const limits = { seed: 0n, maxNodes, tableMegabytes: maxNodes > 50_000 ? 32 : 1 };
      const chance = 1 - winningChance(engine.search(positionAfter(moves, STANDARD_SIZE, rule), limits).score);
      if (Math.abs(chance - 0.5) > margin) return undefined;
      chances.push(chance);
    }
  }
  return chances;
}
