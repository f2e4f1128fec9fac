// Turns a game's clock into the limits of one move. The protocol has no increment, so that goes into `timeout_turn`.

import type { Snapshot } from '../../protocol/game.ts';
import type { Side } from '../../rules/board.ts';

export interface MoveTime {
  readonly turnMs: number;
  /** With no answer by then, the program counts as hung. */
  readonly hangMs: number;
  readonly match?: { readonly initialMs: number; readonly leftMs: number } | undefined;
}

/** Kept back for the network. */
const LAG_MS = 300;
const MIN_TURN_MS = 30;
/** A move may take this share of the clock, and of the increment. */
const CLOCK_SHARE = 1 / 12;
const INCREMENT_SHARE = 0.8;
/** Of the time until the game would end, a move takes no more than this, which leaves time to restart a hung program. */
const DEADLINE_SHARE = 1 / 4;
const HANG_FACTOR = 1.5;
const HANG_GRACE_MS = 1500;

export const fixedTime = (turnMs: number): MoveTime => ({ turnMs, hangMs: HANG_FACTOR * turnMs + HANG_GRACE_MS });

/** `elapsedMs` is the snapshot's age. */
export function timeFor(
  { clock, control, countdowns }: Snapshot,
  side: Side,
  elapsedMs: number,
  maxMs: number,
): MoveTime {
  const spare = (ms: number) => Math.max(0, Math.floor(ms - elapsedMs - LAG_MS));
  const match = clock && control ? { initialMs: control.initialMs, leftMs: spare(clock[side]) } : undefined;
  const byClock = match ? match.leftMs * CLOCK_SHARE + (control?.incrementMs ?? 0) * INCREMENT_SHARE : Infinity;
  const own = countdowns.filter((countdown) => countdown.side === side && countdown.kind !== 'away');
  const deadlineMs = Math.min(match?.leftMs ?? Infinity, ...own.map(({ ms }) => spare(ms)));
  const turnMs = Math.floor(Math.min(maxMs, Math.max(MIN_TURN_MS, Math.min(byClock, deadlineMs * DEADLINE_SHARE))));
  return { ...fixedTime(turnMs), match };
}
