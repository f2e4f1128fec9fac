// A player who aborts games from quick pairing must wait before the next.

import type { Player } from '../platform/database/tables.ts';

const ABORTS_FORGOTTEN_MS = 86_400_000;
const FIRST_WAIT_MS = 30_000;
const MAX_WAIT_MS = 1_800_000;

type Aborts = Pick<Player, 'aborts' | 'aborted_at'>;

export const recentAborts = ({ aborts, aborted_at }: Aborts, now: number): number =>
  now - aborted_at < ABORTS_FORGOTTEN_MS ? aborts : 0;

/** The first abort is free. Each further one doubles the wait. */
export function pairableFrom(player: Aborts, now: number): number {
  const aborts = recentAborts(player, now);
  if (aborts < 2) return now;
  return Math.max(now, player.aborted_at + Math.min(MAX_WAIT_MS, FIRST_WAIT_MS * 2 ** (aborts - 2)));
}
