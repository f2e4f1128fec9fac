// Proves wins by an AND/OR search. The attacker's moves may come from a heuristic, but every defence is tried, so a
// proof is certain. `attack` and `defend` return the plies from their position to the attacker's five, or 0 if they
// prove nothing.

import { canMake, contentOf, empties, makeMove, positionKey, turn, unmakeMove } from './board';
import { countNode, stopped } from './budget';
import { MAX_POINTS, NO_CELL } from './grid';
import { chooseBySearch } from './root';
import { collect, find } from './scan';
import { DECIDED, ONE_PLY, WIN } from './score';
import { rootScore } from './search';
import { Threat } from './shapes';
import { listAll, listForcedReplies, otherRepliesLoseIn } from './solver-replies';
import { boundOf, depthOf, LOWER_BOUND, moveOf, probe, scoreOf, storeEntry, UPPER_BOUND } from './transposition';
import { immediateResult } from './winning-threats';

/** Where the attacker's moves come from. */
export enum MoveSource {
  /** Every four and every three. */
  Threats,
  /** The search's own choice, which may be a quiet move. */
  Search,
  /** Kawano's simulation: the moves that won in a sibling position, whose key differs by `siblingKeyDelta`. */
  Simulation,
}

export const MAX_PROOF_PLIES = 79;
/** A win by threats of up to this length is cheaper to find directly than through the main search. */
const SHORT_PROOF_PLIES = 7;
const MAX_SEARCH_DEPTH = 40;
/** XORed into the key, to keep proofs apart from the main search's entries in the transposition table. */
const PROOF_KEY: u64 = 0x243f6a8885a308d3;

const LISTS = memory.data((MAX_PROOF_PLIES + 1) * MAX_POINTS * 4, 4);
let siblingKeyDelta: u64 = 0;

/** At the first ply: the attacker's winning move; or the defender's reply that was not beaten, or lasted longest. */
export let rootProofMove = NO_CELL;

export function clearRootProofMove(): void {
  rootProofMove = NO_CELL;
}

function tryAttack(cell: i32, pliesLeft: i32, ply: i32, source: MoveSource): i32 {
  makeMove(cell);
  const rest = defend(pliesLeft - 1, ply + 1, source);
  unmakeMove();
  if (rest === 0) return 0;
  if (ply === 0) rootProofMove = cell;
  storeEntry(positionKey() ^ PROOF_KEY, 0, MAX_PROOF_PLIES * ONE_PLY, LOWER_BOUND, rest + 1, cell, 0);
  return rest + 1;
}

function tryThreats(pliesLeft: i32, ply: i32): i32 {
  const list = LISTS + <usize>(ply * MAX_POINTS * 4);
  for (let at = list, end = collect(list, turn, Threat.Three); at < end && !stopped; at += 4) {
    const plies = tryAttack(load<i32>(at), pliesLeft, ply, MoveSource.Threats);
    if (plies > 0) return plies;
  }
  return 0;
}

/** The attacker is to move, and may take `pliesLeft` plies. */
export function attack(pliesLeft: i32, ply: i32, source: MoveSource): i32 {
  countNode();
  const immediate = immediateResult(0);
  if (immediate === WIN - 1 && ply === 0) rootProofMove = find(turn, Threat.Five);
  // The root must return a move, so knowing that a win exists is not enough there.
  if (immediate === WIN - 1 || (immediate > 0 && ply > 0)) return WIN - immediate <= pliesLeft ? WIN - immediate : 0;
  if (immediate < 0 || stopped || pliesLeft < 3) return 0;
  if (canMake(turn ^ 1, Threat.Five)) return tryAttack(find(turn ^ 1, Threat.Five), pliesLeft, ply, source);
  if (immediate === 0 && pliesLeft < 5) return 0;

  const entry = probe(positionKey() ^ PROOF_KEY);
  const isKnownWin = entry !== 0 && boundOf(entry) === LOWER_BOUND;
  if (isKnownWin && scoreOf(entry, 0) <= pliesLeft) {
    if (ply === 0) rootProofMove = moveOf(entry);
    return scoreOf(entry, 0);
  }
  if (source === MoveSource.Threats) {
    if (entry !== 0 && !isKnownWin && depthOf(entry) >= pliesLeft) return 0;
    const plies = tryThreats(pliesLeft, ply);
    if (plies === 0 && !stopped && !isKnownWin)
      storeEntry(positionKey() ^ PROOF_KEY, 0, pliesLeft, UPPER_BOUND, 0, NO_CELL, 0);
    return plies;
  }
  if (source === MoveSource.Simulation) {
    const sibling = probe(positionKey() ^ PROOF_KEY ^ siblingKeyDelta);
    const cell = sibling !== 0 && boundOf(sibling) === LOWER_BOUND ? moveOf(sibling) : NO_CELL;
    return contentOf(cell) === 0 ? tryAttack(cell, pliesLeft, ply, source) : 0;
  }
  const short = attack(min(pliesLeft, SHORT_PROOF_PLIES), ply, MoveSource.Threats);
  if (short > 0) return short;
  const cell = chooseBySearch(MAX_SEARCH_DEPTH, 1);
  // The search returns a score of 0 when there is only one move.
  return rootScore >= DECIDED || (rootScore === 0 && !stopped) ? tryAttack(cell, pliesLeft, ply, source) : 0;
}

/** After a quiet move most replies change nothing, so first replay the proof against the first reply. */
function attackBySimulation(difference: u64, pliesLeft: i32, ply: i32): i32 {
  siblingKeyDelta = difference;
  const plies = attack(pliesLeft, ply, MoveSource.Simulation);
  return plies > 0 ? plies : attack(pliesLeft, ply, MoveSource.Search);
}

/** The defender is to move. */
export function defend(pliesLeft: i32, ply: i32, source: MoveSource): i32 {
  countNode();
  const immediate = immediateResult(0);
  if (immediate > 0 || empties === 0) return 0;
  if (immediate < 0 && ply > 0) return pliesLeft >= 2 ? 2 : 0;

  const list = LISTS + <usize>(ply * MAX_POINTS * 4);
  let end = listForcedReplies(list);
  let longest = otherRepliesLoseIn;
  const isQuiet = longest === 0;
  if (longest > pliesLeft || (isQuiet && source === MoveSource.Threats)) return 0;
  if (isQuiet) end = listAll(list);
  let firstKey: u64 = 0;
  for (let at = list; at < end; at += 4) {
    const cell = load<i32>(at);
    makeMove(cell);
    if (at === list) firstKey = positionKey();
    const rest =
      isQuiet && source === MoveSource.Search && at > list
        ? attackBySimulation(positionKey() ^ firstKey, pliesLeft - 1, ply + 1)
        : attack(pliesLeft - 1, ply + 1, source);
    unmakeMove();
    if (ply === 0 && (at === list || rest === 0 || rest + 1 > longest)) rootProofMove = cell;
    if (rest === 0) return 0;
    longest = max(longest, rest + 1);
  }
  return longest;
}
