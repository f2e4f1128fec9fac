import type { Side } from '../../rules/board.ts';
import type { Pairing, Result } from './pairings.ts';

export interface Standing {
  readonly entrant: number;
  /** Players who are level on all three figures share a place. */
  readonly place: number;
  readonly score: number;
  /** The sum of the opponents' scores. */
  readonly buchholz: number;
  /** The scores of the opponents beaten, and half of those drawn with. */
  readonly sonnebornBerger: number;
}

const pointsOf = (result: Result | null, side: Side): number => (result === 'draw' ? 0.5 : Number(result === side));

/** Best first. Those who share a place keep the order of `entrants`. A bye adds to neither tie-break. */
export function standingsOf(entrants: readonly number[], pairings: readonly Pairing[]): Standing[] {
  const rows: { score: number; buchholz: number; sonnebornBerger: number }[] = [];
  const rowOf = (entrant: number) => {
    rows[entrant] ??= { score: 0, buchholz: 0, sonnebornBerger: 0 };
    return rows[entrant];
  };
  for (const { x, o, result } of pairings) {
    rowOf(x).score += pointsOf(result, 'x');
    if (o !== null) rowOf(o).score += pointsOf(result, 'o');
  }
  const addOpponent = (own: number, other: number, points: number) => {
    rowOf(own).buchholz += rowOf(other).score;
    rowOf(own).sonnebornBerger += points * rowOf(other).score;
  };
  for (const { x, o, result } of pairings) {
    if (o === null || result === null) continue;
    addOpponent(x, o, pointsOf(result, 'x'));
    addOpponent(o, x, pointsOf(result, 'o'));
  }
  const compare = (first: number, second: number) => {
    const [a, b] = [rowOf(first), rowOf(second)];
    return b.score - a.score || b.buchholz - a.buchholz || b.sonnebornBerger - a.sonnebornBerger;
  };
  let place = 1;
  return [...entrants].sort(compare).map((entrant, index, sorted) => {
    if (compare(sorted[index - 1] ?? entrant, entrant) !== 0) place = index + 1;
    return { entrant, place, ...rowOf(entrant) };
  });
}
