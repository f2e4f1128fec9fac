import { claimToX, type Pair, pastGamesIn } from './pairings.ts';

/**
 * Pairs each of `waiting`, who are in the order of the standings, with the nearest below who was not their last
 * opponent. `allowsRepeats` is for an arena that has only two players.
 */
export function pairArena(waiting: readonly number[], past: readonly Pair[], allowsRepeats = false): Pair[] {
  const pastOf = pastGamesIn(past);
  const wasLast = (a: number, b: number) => pastOf(a).opponents.slice(-1)[0] === b;
  const left = [...waiting];
  const pairs: Pair[] = [];
  for (let a = left.shift(); a !== undefined; a = left.shift()) {
    const index = left.findIndex((other) => allowsRepeats || !(wasLast(a, other) || wasLast(other, a)));
    const [b] = index < 0 ? [] : left.splice(index, 1);
    if (b === undefined) continue;
    pairs.push(claimToX(pastOf(a).sides) > claimToX(pastOf(b).sides) ? { x: a, o: b } : { x: b, o: a });
  }
  return pairs;
}
