import type { Engine } from '../../src/engine/engine.ts';
import { SOLVER_MEGABYTES } from '../../src/engine/solver.ts';
import type { Strategy } from './checker.ts';

/** The solver's moves, for the checker to verify. The table is kept between calls, so they follow one proof. */
export const strategyOf =
  (engine: Engine): Strategy =>
  (position, plies) => {
    const limits = {
      attacker: 'mover',
      maxNodes: 3_000_000,
      tableMegabytes: SOLVER_MEGABYTES,
      keepTable: true,
    } as const;
    const proof = engine.prove(position, plies === Infinity ? limits : { ...limits, byThreatsWithin: plies });
    return proof.plies > 0 ? proof.point : undefined;
  };
