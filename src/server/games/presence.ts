// Who is connected to a game, across processes, and what time the game is owed for outages.

import type { BySide, Timeouts } from '../../online/fair-play.ts';
import type { Outage } from '../../online/step.ts';
import { SIDES, type Side } from '../../rules/board.ts';
import { LATE_MS, type LeaseView } from '../platform/leases/leases.ts';
import type { Connections } from './state.ts';
import { deadlineOf, type StoredGame } from './store.ts';

/** What one process knows as it turns to a game. */
interface LocalView {
  readonly ownLease: string;
  /** The sides that are connected to this process. */
  readonly here: BySide<boolean>;
  readonly leaseView: LeaseView;
  /** When this process read the game. Any lease that the game names was taken before that. */
  readonly gameReadAt: number;
  readonly now: number;
}

export interface Presence {
  /** The very same object as the game's, if nothing has changed. */
  readonly connections: Connections;
  readonly outage: Outage | undefined;
  /** The site's total, by which a slow game is compensated. */
  readonly downtimeMs: number;
  /** How long a side may have been cut off by the death of another process, whose lease has yet to expire. */
  readonly unconfirmedMs: BySide<number>;
}

const widen = (outage: Outage | undefined, from: number, to: number): Outage => ({
  from: Math.min(from, outage?.from ?? from),
  to: Math.max(to, outage?.to ?? to),
});

/**
 * Undefined where it matters whether a process is alive, and only a later view of the leases can tell. A slow game names
 * no lease.
 */
export function presenceIn(
  { state: { connections, online }, deadline }: Pick<StoredGame, 'state' | 'deadline'>,
  { ownLease, here, leaseView, gameReadAt, now }: LocalView,
  timeouts: Timeouts,
): Presence | undefined {
  let outage: Outage | undefined;
  for (const { from, to } of online.slow ? [] : leaseView.downtimes) {
    if (to <= online.at) break;
    outage = widen(outage, from, to);
  }

  let next = connections;
  /** Until when every process that serves this game is known to have been up. */
  let servedUntil = leaseView.leases.get(ownLease)?.alive_at ?? 0;
  const unconfirmedMs: Record<Side, number> = { x: 0, o: 0 };
  for (const side of online.slow ? [] : SIDES) {
    const kept: string[] = here[side] ? [ownLease] : [];
    for (const id of connections[side]) {
      if (id === ownLease) continue;
      const lease = leaseView.leases.get(id);
      if (!lease && leaseView.readAt <= gameReadAt) return undefined;
      if (!lease) outage = widen(outage, online.at, now);
      else if (lease.ended_at !== null) outage = widen(outage, lease.alive_at, lease.ended_at);
      else {
        kept.push(id);
        servedUntil = Math.min(servedUntil, lease.alive_at);
        unconfirmedMs[side] = Math.max(unconfirmedMs[side], now - lease.alive_at);
        // The player has probably come here because that process died, and must not pay for the time between.
        if (here[side] && unconfirmedMs[side] > LATE_MS) return undefined;
      }
    }
    if (kept.length !== connections[side].length || kept.some((id) => !connections[side].includes(id)))
      next = { ...next, [side]: kept };
  }

  // Nobody loses by a deadline until it is certain that they could have met it.
  const due = !outage && deadline !== null && deadline <= now ? deadlineOf(online, timeouts) : null;
  if (due !== null && due <= now && servedUntil < due) return undefined;
  return { connections: next, outage, downtimeMs: leaseView.downtimeMs, unconfirmedMs };
}
