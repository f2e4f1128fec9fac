// Proves wins. However the attacker's moves are found, every defence is tried, so what is proved is certain.
// Both functions return the plies from their position to the attacker's five, or 0 where they prove nothing.

import { canMake, contentOf, empties, makeMove, positionKey, turn, unmakeMove } from '../board';
import { spendNode, stopped } from '../budget';
import { MAX_POINTS, NO_CELL } from '../grid';
import { chooseBySearch } from '../root';
import { collect, find } from '../scan';
import { DECIDED, ONE_PLY, WIN } from '../score';
import { rootScore } from '../search';
import { Threat } from '../shapes';
import { settle } from '../threats';
import { boundOf, depthOf, LOWER_BOUND, moveOf, probe, record, scoreOf, UPPER_BOUND } from '../transposition';
import { listAll, listAnswers, restLoseIn } from './replies';

/** Where the attacker's moves come from. */
export enum Source {
  /** Every four and every three. */
  Threats,
  /** The search's own choice, which may be a quiet move. */
  Search,
  /** The proof of a like position, whose key differs by `likeness`. */
  Likeness,
}

export const LONGEST_PROOF = 79;
/** Wins by threats up to this long cost less to find than to be told. */
const SHORT_PROOF = 7;
const DEEPEST_SEARCH = 40;
/** Keeps proofs apart from the search's guesses, in the table that they share. */
const PROOF_KEY: u64 = 0x243f6a8885a308d3;

const LISTS = memory.data((LONGEST_PROOF + 1) * MAX_POINTS * 4, 4);
let likeness: u64 = 0;

/** At the first ply: the attacker's winning move; or the defender's reply that was not beaten, or lasted longest. */
export let keyMove = NO_CELL;

export function forgetKeyMove(): void {
  keyMove = NO_CELL;
}

function tryAttack(cell: i32, left: i32, ply: i32, source: Source): i32 {
  makeMove(cell);
  const rest = defend(left - 1, ply + 1, source);
  unmakeMove();
  if (rest === 0) return 0;
  if (ply === 0) keyMove = cell;
  record(positionKey() ^ PROOF_KEY, 0, LONGEST_PROOF * ONE_PLY, LOWER_BOUND, rest + 1, cell, 0);
  return rest + 1;
}

function tryThreats(left: i32, ply: i32): i32 {
  const list = LISTS + <usize>(ply * MAX_POINTS * 4);
  for (let at = list, end = collect(list, turn, Threat.Three); at < end && !stopped; at += 4) {
    const plies = tryAttack(load<i32>(at), left, ply, Source.Threats);
    if (plies > 0) return plies;
  }
  return 0;
}

/** The attacker is to move, and may take `left` plies. */
export function attack(left: i32, ply: i32, source: Source): i32 {
  spendNode();
  const settled = settle(0);
  if (settled === WIN - 1 && ply === 0) keyMove = find(turn, Threat.Five);
  // The first ply must name its move, so it cannot stop at knowing that there is one.
  if (settled === WIN - 1 || (settled > 0 && ply > 0)) return WIN - settled <= left ? WIN - settled : 0;
  if (settled < 0 || stopped || left < 3) return 0;
  if (canMake(turn ^ 1, Threat.Five)) return tryAttack(find(turn ^ 1, Threat.Five), left, ply, source);
  if (settled === 0 && left < 5) return 0;

  const entry = probe(positionKey() ^ PROOF_KEY);
  const isKnownWin = entry !== 0 && boundOf(entry) === LOWER_BOUND;
  if (isKnownWin && scoreOf(entry, 0) <= left) {
    if (ply === 0) keyMove = moveOf(entry);
    return scoreOf(entry, 0);
  }
  if (source === Source.Threats) {
    if (entry !== 0 && !isKnownWin && depthOf(entry) >= left) return 0;
    const plies = tryThreats(left, ply);
    if (plies === 0 && !stopped && !isKnownWin) record(positionKey() ^ PROOF_KEY, 0, left, UPPER_BOUND, 0, NO_CELL, 0);
    return plies;
  }
  if (source === Source.Likeness) {
    const like = probe(positionKey() ^ PROOF_KEY ^ likeness);
    const cell = like !== 0 && boundOf(like) === LOWER_BOUND ? moveOf(like) : NO_CELL;
    return contentOf(cell) === 0 ? tryAttack(cell, left, ply, source) : 0;
  }
  const short = attack(min(left, SHORT_PROOF), ply, Source.Threats);
  if (short > 0) return short;
  const cell = chooseBySearch(DEEPEST_SEARCH, 1);
  // The search gives no score where it has no choice.
  return rootScore >= DECIDED || (rootScore === 0 && !stopped) ? tryAttack(cell, left, ply, source) : 0;
}

/** After a quiet move most replies change nothing, and the proof against the first of them serves again. */
function attackLike(difference: u64, left: i32, ply: i32): i32 {
  likeness = difference;
  const plies = attack(left, ply, Source.Likeness);
  return plies > 0 ? plies : attack(left, ply, Source.Search);
}

/** The defender is to move. */
export function defend(left: i32, ply: i32, source: Source): i32 {
  spendNode();
  const settled = settle(0);
  if (settled > 0 || empties === 0) return 0;
  if (settled < 0 && ply > 0) return left >= 2 ? 2 : 0;

  const list = LISTS + <usize>(ply * MAX_POINTS * 4);
  let end = listAnswers(list);
  let longest = restLoseIn;
  const isQuiet = longest === 0;
  if (longest > left || (isQuiet && source === Source.Threats)) return 0;
  if (isQuiet) end = listAll(list);
  let firstKey: u64 = 0;
  for (let at = list; at < end; at += 4) {
    const cell = load<i32>(at);
    makeMove(cell);
    if (at === list) firstKey = positionKey();
    const rest =
      isQuiet && source === Source.Search && at > list
        ? attackLike(positionKey() ^ firstKey, left - 1, ply + 1)
        : attack(left - 1, ply + 1, source);
    unmakeMove();
    if (ply === 0 && (at === list || rest === 0 || rest + 1 > longest)) keyMove = cell;
    if (rest === 0) return 0;
    longest = max(longest, rest + 1);
  }
  return longest;
}
