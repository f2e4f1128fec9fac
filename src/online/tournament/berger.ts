import { type Pair, roundRobinRounds } from './pairings.ts';

/** A round of the Berger tables, counted from 1, between seats counted from 0. An odd field has a bye in each round. */
export function bergerRound(seats: number, round: number): Pair[] {
  const last = roundRobinRounds(seats);
  // The last seat stays, and the others turn by half the table each round.
  const pivot = ((round - 1) * ((last + 1) / 2)) % last;
  const others = Array.from({ length: (last - 1) / 2 }, (_, index) => ({
    x: (pivot + index + 1) % last,
    o: (pivot - index - 1 + last) % last,
  }));
  if (last === seats) return [...others, { x: pivot, o: null }];
  return [round % 2 === 1 ? { x: pivot, o: last } : { x: last, o: pivot }, ...others];
}
