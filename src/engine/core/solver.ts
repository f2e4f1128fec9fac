// The solver's entry point. It proves a win for the side to move, or for the side that has just moved.

import { startBudget, stopped } from './budget';
import { NO_CELL } from './grid';
import { clearHistory } from './move-ordering';
import { setEvalNoise } from './network-value';
import { MAX_VCF_FOURS } from './score';
import { setLeafVcfFours } from './search';
import { attack, clearRootProofMove, defend, MAX_PROOF_PLIES, MoveSource, rootProofMove } from './solver-proof';

/** The `rootProofMove` that `solvePosition` chose, over all of its iterations. */
export let solvedMove = NO_CELL;

function prove(isAttacking: bool, pliesLeft: i32, source: MoveSource): i32 {
  clearRootProofMove();
  return isAttacking ? attack(pliesLeft, 0, source) : defend(pliesLeft, 0, source);
}

/**
 * The plies to the attacker's five, or 0. With `maxPlies`, that is the shortest win by fours and threes.
 * With 0 for it, any win that the search can find.
 */
export function solvePosition(isAttacking: bool, maxPlies: i32, maxNodes: u32): i32 {
  startBudget(maxNodes);
  clearHistory();
  setLeafVcfFours(MAX_VCF_FOURS);
  setEvalNoise(0);
  solvedMove = NO_CELL;
  if (maxPlies === 0) {
    const plies = prove(isAttacking, MAX_PROOF_PLIES, MoveSource.Search);
    solvedMove = rootProofMove;
    return plies;
  }
  for (let pliesLeft = isAttacking ? 1 : 2; pliesLeft <= min(maxPlies, MAX_PROOF_PLIES) && !stopped; pliesLeft += 2) {
    const plies = prove(isAttacking, pliesLeft, MoveSource.Threats);
    // A reply that held out against every shorter win is the one that lasts longest.
    if (rootProofMove !== NO_CELL && (isAttacking || plies === 0 || solvedMove === NO_CELL)) solvedMove = rootProofMove;
    if (plies > 0) return plies;
  }
  return 0;
}
