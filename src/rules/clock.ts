import { type Side, sideAt } from './board.ts';

export interface TimeControl {
  readonly initialMs: number;
  readonly incrementMs: number;
}

export interface Clock {
  readonly control: TimeControl;
  /** Milliseconds that each move took, by ply. Both times derive from it, so an undo turns them back too. */
  readonly spent: readonly number[];
  /** Milliseconds of the current turn that had passed at `since`. */
  readonly elapsed: number;
  /** When the clock last began to run; null while it stands still. */
  readonly since: number | null;
  /** How many opening moves are off the clock: they cost nothing and earn nothing. By default, one. */
  readonly freePlies?: number | undefined;
}

export const newClock = (control: TimeControl): Clock => ({ control, spent: [], elapsed: 0, since: null });

const isTimed = ({ freePlies = 1 }: Clock, ply: number): boolean => ply >= freePlies;

/** A device's time can be set back, which must not give time to anyone. */
export function turnTime(clock: Clock, now: number): number {
  return clock.elapsed + (clock.since === null ? 0 : Math.max(0, now - clock.since));
}

export function timeLeft(clock: Clock, side: Side, now: number): number {
  const { initialMs, incrementMs } = clock.control;
  let left = initialMs;
  for (let ply = side === 'x' ? 0 : 1; ply < clock.spent.length; ply += 2) {
    if (isTimed(clock, ply)) left += incrementMs - (clock.spent[ply] ?? 0);
  }
  if (sideAt(clock.spent.length) === side) left -= turnTime(clock, now);
  return Math.max(0, left);
}

export function stopClock(clock: Clock, now: number): Clock {
  return { ...clock, elapsed: turnTime(clock, now), since: null };
}

/** The clock as if it had been stopped at a past moment, since which it has run without a break. */
export function stopClockAsOf(clock: Clock, then: number): Clock {
  return clock.since === null
    ? clock
    : { ...clock, elapsed: Math.max(0, clock.elapsed + then - clock.since), since: null };
}

export const refundTime = (clock: Clock, ms: number): Clock => ({ ...clock, elapsed: clock.elapsed - ms });

export function startClock(clock: Clock, now: number): Clock {
  return { ...clock, elapsed: turnTime(clock, now), since: isTimed(clock, clock.spent.length) ? now : null };
}

/** Ends the current turn, and starts the opponent's. */
export function pressClock(clock: Clock, now: number): Clock {
  return startClock({ ...clock, spent: [...clock.spent, turnTime(clock, now)], elapsed: 0, since: null }, now);
}

/** The clock as it stood when the turn after `ply` moves began. */
export function rewindClock(clock: Clock, ply: number, now: number): Clock {
  return startClock({ ...clock, spent: clock.spent.slice(0, ply), elapsed: 0, since: null }, now);
}
