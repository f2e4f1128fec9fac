import type { Side } from './board.ts';

export interface TimeControl {
  readonly initialMs: number;
  readonly incrementMs: number;
}

export interface Clock {
  readonly control: TimeControl;
  /** Milliseconds that each step took: each move, and each choice of the opening. Both times derive from it, so an undo turns them back too. */
  readonly spent: readonly number[];
  /** Milliseconds of the current turn that had passed at `since`. */
  readonly elapsed: number;
  /** When the clock last began to run; null while it stands still. */
  readonly since: number | null;
  /** How many of the first steps are off the clock: they cost nothing and earn nothing. By default, one. */
  readonly freePlies?: number | undefined;
}

export const newClock = (control: TimeControl): Clock => ({ control, spent: [], elapsed: 0, since: null });

const isTimed = ({ freePlies = 1 }: Clock, step: number): boolean => step >= freePlies;

/** A device's time can be set back, which must not give time to anyone. */
export function turnTime(clock: Clock, now: number): number {
  return clock.elapsed + (clock.since === null ? 0 : Math.max(0, now - clock.since));
}

/** `actorAt` says whose each step is. Several steps in a row earn one increment. */
export function remainingTime(clock: Clock, actorAt: (step: number) => Side, side: Side, now: number): number {
  const { initialMs, incrementMs } = clock.control;
  let left = initialMs;
  clock.spent.forEach((ms, step) => {
    if (isTimed(clock, step) && actorAt(step) === side) left += (actorAt(step + 1) === side ? 0 : incrementMs) - ms;
  });
  if (actorAt(clock.spent.length) === side) left -= turnTime(clock, now);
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

/** Ends the current step, and starts the next. */
export function pressClock(clock: Clock, now: number): Clock {
  return startClock({ ...clock, spent: [...clock.spent, turnTime(clock, now)], elapsed: 0, since: null }, now);
}

/** The clock as it stood once so many steps had been taken. */
export function rewindClock(clock: Clock, steps: number, now: number): Clock {
  return startClock({ ...clock, spent: clock.spent.slice(0, steps), elapsed: 0, since: null }, now);
}
