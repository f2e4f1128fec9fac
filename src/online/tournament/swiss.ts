// A Swiss round, as a maximum-weight matching. A pair that would break a rule has no edge. Among the legal rounds it
// takes the lowest bye; then the least sum of squared differences in score; then the best sides and seeding.

import blossom from 'edmonds-blossom-fixed';
import type { Side } from '../../rules/board.ts';
import { balanceOf, claimToX, type Pair, pastGamesIn } from './pairings.ts';

export interface SwissField {
  /** Those to be paired, best first. */
  readonly players: readonly { readonly entrant: number; readonly score: number }[];
  readonly past: readonly Pair[];
  /** Each pair plays a game from each side, so sides need no care. */
  readonly isDouble: boolean;
}

/** Trying such neighbours first makes a large field several times quicker to pair. Up to this many, all are tried. */
const NEAR = 40;
const MAX_IMBALANCE = 2;
/** The least important costs. Two players who are due the same side cost more than any seeding does. */
const SIDE_COST = 4;
const MAX_SEEDING_COST = 3;
const MAX_MINOR_COST = SIDE_COST + MAX_SEEDING_COST;

function mayTake(sides: readonly Side[], side: Side): boolean {
  const wouldBeThird = sides.length >= 2 && sides.slice(-2).every((taken) => taken === side);
  return !wouldBeThird && Math.abs(balanceOf([...sides, side])) <= MAX_IMBALANCE;
}

/** The top board comes first, and the bye last. Undefined where no legal round is left. */
export const pairSwiss = (field: SwissField): Pair[] | undefined =>
  pairWithin(NEAR, field) ?? pairWithin(Infinity, field);

/** `reach` is how far apart in the standings two players may be, unless their seeding is near the best. */
function pairWithin(reach: number, { players, past, isDouble }: SwissField): Pair[] | undefined {
  const pastOf = pastGamesIn(past);
  const field = players.map(({ entrant, score }, rank) => {
    const { opponents, sides, hasHadBye } = pastOf(entrant);
    const counted = isDouble ? [] : sides;
    return {
      entrant,
      rank,
      hasHadBye,
      halfPoints: 2 * score,
      met: new Set(opponents),
      may: { x: mayTake(counted, 'x'), o: mayTake(counted, 'o') },
      claim: claimToX(counted),
      groupSize: players.filter((other) => other.score === score).length,
    };
  });
  type Player = (typeof field)[number];
  const fits = (x: Player, o: Player) => x.may.x && o.may.o;

  // Each unit is more than all the lesser costs of a round can add up to.
  const scores = field.map(({ halfPoints }) => halfPoints);
  const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];
  const boards = Math.ceil(field.length / 2);
  const scoreUnit = boards * MAX_MINOR_COST + 1;
  const byeUnit = scoreUnit * (boards * (highest - lowest) ** 2 + 1);
  const ceiling = byeUnit * (highest - lowest + 1);

  const edges: [number, number, number][] = [];
  for (const a of field) {
    for (const b of field.slice(a.rank + 1)) {
      if (a.met.has(b.entrant) || !(fits(a, b) || fits(b, a))) continue;
      const gap = a.halfPoints - b.halfPoints;
      // Within a score, the top half meets the bottom half in order. Across scores, neighbours meet.
      const bestDistance = gap === 0 ? a.groupSize >> 1 : 1;
      const seeding = Math.min(MAX_SEEDING_COST, Math.abs(b.rank - a.rank - bestDistance));
      if (b.rank - a.rank > reach && seeding === MAX_SEEDING_COST) continue;
      const cost = gap ** 2 * scoreUnit + (a.claim * b.claim > 0 ? SIDE_COST : 0) + seeding;
      edges.push([a.rank, b.rank, ceiling - cost]);
    }
    if (field.length % 2 === 0 || a.hasHadBye) continue;
    const cost = (a.halfPoints - lowest) * byeUnit + Math.min(MAX_MINOR_COST, 2 * (field.length - 1 - a.rank));
    edges.push([a.rank, field.length, ceiling - cost]);
  }

  const mates = blossom(edges, true);
  if (field.length < 2 || field.some(({ rank }) => (mates[rank] ?? -1) < 0)) return undefined;
  const pairs: Pair[] = [];
  const byes: Pair[] = [];
  for (const a of field) {
    const b = field[mates[a.rank] ?? -1];
    if (!b) byes.push({ x: a.entrant, o: null });
    if (!b || b.rank < a.rank) continue;
    const prefersX = a.claim === b.claim ? (a.claim || (pairs.length % 2 ? -1 : 1)) > 0 : a.claim > b.claim;
    const takesX = prefersX ? fits(a, b) : !fits(b, a);
    pairs.push(takesX ? { x: a.entrant, o: b.entrant } : { x: b.entrant, o: a.entrant });
  }
  return [...pairs, ...byes];
}
