// The replies that a proof must answer. Every other reply provably loses within `otherRepliesLoseIn` plies.

import { canMake, contentOf, turn } from './board';
import { generateCandidates, listDefences } from './candidates';
import { cellOf, NO_CELL, size } from './grid';
import { listOf, pickNext, scoreMoves } from './move-ordering';
import { collect, collectForBoth } from './scan';
import { MAX_PLY } from './score';
import { Threat } from './shapes';
import { collectWinningThreats } from './winning-threats';

/** Set by `listForcedReplies`. It is 0 if the mover faces no threat, in which case every reply must be tried. */
export let otherRepliesLoseIn = 0;

/** Sorts the replies by the policy, best first. */
function sortReplies(list: usize, end: usize): void {
  if (end - list < 8) return;
  const ranked = listOf(MAX_PLY);
  scoreMoves(MAX_PLY, list, end, NO_CELL);
  for (let at: usize = 0; at < end - list; at += 4) store<i32>(list + at, pickNext(ranked + at, ranked + end - list));
}

/** The answers to a four, an open three, or a four and three to come; or none, if there is no such threat. */
export function listForcedReplies(list: usize): usize {
  const attacker = turn ^ 1;
  otherRepliesLoseIn = 2;
  if (canMake(attacker, Threat.Five)) return collect(list, attacker, Threat.Five);
  otherRepliesLoseIn = 0;
  if (!collectWinningThreats()) return list;
  generateCandidates();
  // An open four is stopped only by a four, or by a mark where the attacker could have made a four.
  const facesThree = canMake(attacker, Threat.OpenFour);
  otherRepliesLoseIn = facesThree ? 4 : 6;
  const end = facesThree ? collectForBoth(list, Threat.Four) : listDefences(list);
  sortReplies(list, end);
  // With no defence at all, a proof still needs a reply to show.
  return end > list ? end : collect(list, attacker, Threat.FourAndThree);
}

/** Every empty point. The first is likely to be far from the fight. */
export function listAll(list: usize): usize {
  let end = list;
  for (let point = 0; point < size * size; point++) {
    if (contentOf(cellOf(point)) !== 0) continue;
    store<i32>(end, cellOf(point));
    end += 4;
  }
  return end;
}
