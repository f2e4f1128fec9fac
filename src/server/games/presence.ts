// Who is connected to a game, across processes, and what the game is owed for outages.
// A game stores, for each side, the leases of the processes that the player is connected to: the side's seats.

import type { BySide, Timeouts } from '../../online/fair-play.ts';
import type { Outage } from '../../online/step.ts';
import { SIDES, type Side } from '../../rules/board.ts';
import { LATE_MS, type Roster } from '../platform/leases/leases.ts';
import type { Seats } from './state.ts';
import { deadlineOf, type StoredGame } from './store.ts';

/** What one process knows as it turns to a game. */
export interface Viewpoint {
  readonly own: string;
  /** The sides that are connected to this process. */
  readonly here: BySide<boolean>;
  readonly roster: Roster;
  /** When the process first had the record. A lease that the record names was taken before that. */
  readonly heldSince: number;
  readonly now: number;
}

export interface Presence {
  /** The very same object as the record's, if nothing has changed. */
  readonly seats: Seats;
  readonly outage: Outage | undefined;
  /** How long a side may have been cut off by the death of a process that nobody has yet missed. */
  readonly unheardMs: BySide<number>;
}

const widen = (outage: Outage | undefined, from: number, to: number): Outage => ({
  from: Math.min(from, outage?.from ?? from),
  to: Math.max(to, outage?.to ?? to),
});

/** Undefined where only a later reading of the leases can tell whether a process is alive, and it matters. */
export function presenceIn(
  { seats, online, deadline }: Pick<StoredGame, 'seats' | 'online' | 'deadline'>,
  { own, here, roster, heldSince, now }: Viewpoint,
  timeouts: Timeouts,
): Presence | undefined {
  let outage: Outage | undefined;
  for (const { from, to } of roster.blackouts) {
    if (to <= online.at) break;
    outage = widen(outage, from, to);
  }

  let next = seats;
  /** Until when every process that serves this game is known to have been up. */
  let servedUntil = roster.leases.get(own)?.alive_at ?? 0;
  const unheardMs: Record<Side, number> = { x: 0, o: 0 };
  for (const side of SIDES) {
    const kept: string[] = here[side] ? [own] : [];
    for (const id of seats[side]) {
      if (id === own) continue;
      const lease = roster.leases.get(id);
      if (!lease && roster.readAt <= heldSince) return undefined;
      if (!lease) outage = widen(outage, online.at, now);
      else if (lease.ended_at !== null) outage = widen(outage, lease.alive_at, lease.ended_at);
      else {
        kept.push(id);
        servedUntil = Math.min(servedUntil, lease.alive_at);
        unheardMs[side] = Math.max(unheardMs[side], now - lease.alive_at);
        // The player has probably come here because that process died, and must not pay for the time between.
        if (here[side] && unheardMs[side] > LATE_MS) return undefined;
      }
    }
    if (kept.length !== seats[side].length || kept.some((id) => !seats[side].includes(id)))
      next = { ...next, [side]: kept };
  }

  // Nobody loses by a deadline until it is certain that they could have met it.
  const due = !outage && deadline !== null && deadline <= now ? deadlineOf(online, timeouts) : null;
  if (due !== null && due <= now && servedUntil < due) return undefined;
  return { seats: next, outage, unheardMs };
}
