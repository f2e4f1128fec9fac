// Who plays whom in quick pairing.

import type { Pool } from '../../protocol/pools.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import type { SideHistory } from '../games/sides.ts';
import type { Player } from '../platform/database/tables.ts';

const FIRST_GAP = 150;
const GAP_PER_SECOND = 20;
const MAX_IMBALANCE = 3;

export interface Seek extends Ruleset {
  /** With the rating and the balance of the seek's category. */
  readonly player: Pick<SideHistory, 'side_balance'> & Pick<Player, 'id' | 'rating'>;
  readonly pool: Pool;
  readonly rated: boolean;
  /** From when it may be paired, and its wait counts. */
  readonly since: number;
  /** Confined pupils are paired only with one another, in their class. */
  readonly confinedTo?: string | null;
  readonly opponent?: string | undefined;
  /** The ids of other seekers whom this player has blocked. */
  readonly blocked?: readonly string[];
}

/** The gap in rating if the two suit each other, and otherwise Infinity. */
function distance(a: Seek, b: Seek, now: number): number {
  if (a.player.id === b.player.id || a.pool !== b.pool || a.rated !== b.rated) return Infinity;
  if (a.rule !== b.rule || a.opening !== b.opening || a.confinedTo !== b.confinedTo) return Infinity;
  if (a.blocked?.includes(b.player.id) || b.blocked?.includes(a.player.id)) return Infinity;
  const balances = [a.player.side_balance, b.player.side_balance];
  if (a.rated && (Math.min(...balances) >= MAX_IMBALANCE || Math.max(...balances) <= -MAX_IMBALANCE)) return Infinity;
  if (a.opponent === b.player.id || b.opponent === a.player.id) return 0;
  const gap = Math.abs(a.player.rating - b.player.rating);
  return gap <= FIRST_GAP + (GAP_PER_SECOND * (now - Math.min(a.since, b.since))) / 1000 ? gap : Infinity;
}

/** Whoever has waited longest gets the nearest suitable opponent, and so on down. */
export function findPairs<Own extends Seek>(seeks: Iterable<Own>, now: number): [Own, Own][] {
  const waiting = new Set([...seeks].filter(({ since }) => since <= now).sort((a, b) => a.since - b.since));
  const pairs: [Own, Own][] = [];
  for (const seek of waiting) {
    waiting.delete(seek);
    let nearest: Own | undefined;
    let smallest = Infinity;
    for (const other of waiting) {
      const gap = distance(seek, other, now);
      if (gap < smallest) [nearest, smallest] = [other, gap];
    }
    if (nearest && waiting.delete(nearest)) pairs.push([seek, nearest]);
  }
  return pairs;
}
