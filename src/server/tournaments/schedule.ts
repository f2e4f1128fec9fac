// When things are due in a tournament. Our outages are given back.

import { type Timeouts, TOURNAMENT_RETURN_MS } from '../../online/fair-play.ts';
import type { LeaseView } from '../platform/leases/leases.ts';
import { isPairingOver, type TournamentRow } from './rows.ts';

/** A game waits for its players this many times as long as a first move may take. */
const MEETING_FACTOR = 2;

/** Until when players who were cut off by an outage during the tournament are waited for. */
function returnBy({ started_at }: TournamentRow, { downtimes: [latest] }: LeaseView): number {
  return latest && started_at !== null && latest.to > started_at ? latest.to + TOURNAMENT_RETURN_MS : 0;
}

export const meetingTime = (row: TournamentRow, leases: LeaseView, now: number, timeouts: Timeouts): number =>
  Math.max(now + MEETING_FACTOR * timeouts.firstMoveMs, returnBy(row, leases));

/** Null unless the next round is waiting for its break to end. */
export function nextRoundAt(row: TournamentRow): number | null {
  const { round_ended_at, break_ms, is_held } = row;
  return round_ended_at === null || break_ms === null || is_held || isPairingOver(row)
    ? null
    : round_ended_at + break_ms;
}

/** When a round that is due, and lacks two players, is given up. */
export const giveUpAt = (row: TournamentRow, leases: LeaseView): number =>
  Math.max(
    row.changed_at + TOURNAMENT_RETURN_MS,
    (nextRoundAt(row) ?? 0) + TOURNAMENT_RETURN_MS,
    returnBy(row, leases),
  );

/** Null but for an arena in play. */
export function arenaEndsAt(
  { state, started_at, duration_ms, downtime }: TournamentRow,
  leases: LeaseView,
): number | null {
  if (state !== 'playing' || started_at === null || duration_ms === null) return null;
  return started_at + duration_ms + Math.max(0, leases.downtimeMs - (downtime ?? 0));
}
