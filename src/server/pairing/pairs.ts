// Who plays whom in quick pairing.

import type { Pool } from '../../protocol/pools.ts';
import type { SideRecord } from '../games/sides.ts';
import type { Player } from '../platform/database/tables.ts';

const FIRST_GAP = 150;
const GAP_PER_SECOND = 20;
const MOST_IMBALANCE = 3;

const ABORTS_FORGOTTEN_MS = 86_400_000;
const FIRST_WAIT_MS = 30_000;
const LONGEST_WAIT_MS = 1_800_000;

type AbortRecord = Pick<Player, 'aborts' | 'aborted_at'>;

export const recentAborts = ({ aborts, aborted_at }: AbortRecord, now: number): number =>
  now - aborted_at < ABORTS_FORGOTTEN_MS ? aborts : 0;

/** The first abort is free. Each further one doubles the wait. */
export function pairableFrom(player: AbortRecord, now: number): number {
  const aborts = recentAborts(player, now);
  return aborts < 2
    ? now
    : Math.max(now, player.aborted_at + Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (aborts - 2)));
}

export interface Seek {
  readonly player: SideRecord & Pick<Player, 'id' | 'rating'>;
  readonly pool: Pool;
  readonly rated: boolean;
  /** From when it may be paired, and its wait counts. */
  readonly since: number;
  readonly opponent?: string | undefined;
}

/** The gap in rating if the two suit each other, and otherwise Infinity. */
function distance(a: Seek, b: Seek, now: number): number {
  if (a.player.id === b.player.id || a.pool !== b.pool || a.rated !== b.rated) return Infinity;
  const balances = [a.player.side_balance, b.player.side_balance];
  if (a.rated && (Math.min(...balances) >= MOST_IMBALANCE || Math.max(...balances) <= -MOST_IMBALANCE)) return Infinity;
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
    let least = Infinity;
    for (const other of waiting) {
      const gap = distance(seek, other, now);
      if (gap < least) [nearest, least] = [other, gap];
    }
    if (nearest && waiting.delete(nearest)) pairs.push([seek, nearest]);
  }
  return pairs;
}
