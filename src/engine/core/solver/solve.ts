// The solver's door: a proof from either side's turn.

import { startBudget, stopped } from '../budget';
import { NO_CELL } from '../grid';
import { clearHistory } from '../moves';
import { setNoise } from '../network/value';
import { MANY_FOURS } from '../score';
import { setFoursAtLeaves } from '../search';
import { attack, defend, forgetKeyMove, keyMove, LONGEST_PROOF, Source } from './proof';

/** As `keyMove`, for the whole solving. */
export let solvedMove = NO_CELL;

function prove(isAttacking: bool, left: i32, source: Source): i32 {
  forgetKeyMove();
  return isAttacking ? attack(left, 0, source) : defend(left, 0, source);
}

/**
 * The plies to the attacker's five, or 0. With `maxPlies`, that is the shortest win by fours and threes.
 * With 0 for it, any win that the search can find.
 */
export function solvePosition(isAttacking: bool, maxPlies: i32, maxNodes: u32): i32 {
  startBudget(maxNodes);
  clearHistory();
  setFoursAtLeaves(MANY_FOURS);
  setNoise(0);
  solvedMove = NO_CELL;
  if (maxPlies === 0) {
    const plies = prove(isAttacking, LONGEST_PROOF, Source.Search);
    solvedMove = keyMove;
    return plies;
  }
  for (let left = isAttacking ? 1 : 2; left <= min(maxPlies, LONGEST_PROOF) && !stopped; left += 2) {
    const plies = prove(isAttacking, left, Source.Threats);
    // A reply that held out against every shorter win is the one that lasts longest.
    if (keyMove !== NO_CELL && (isAttacking || plies === 0 || solvedMove === NO_CELL)) solvedMove = keyMove;
    if (plies > 0) return plies;
  }
  return 0;
}
