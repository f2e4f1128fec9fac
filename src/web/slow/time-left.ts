import { messages } from '../messages/language.ts';

const MINUTE_MS = 60_000;

/** Rounded down, so that nobody counts on time that they do not have. */
export function describeTimeLeft(dueAt: number | null, now: number): string {
  const t = messages().slow;
  const minutes = Math.floor(((dueAt ?? 0) - now) / MINUTE_MS);
  const hours = Math.floor(minutes / 60);
  if (minutes < 0) return t.timeUp;
  if (hours >= 24) return t.left(t.daysAndHours(Math.floor(hours / 24), hours % 24));
  return t.left(hours > 0 ? t.hours(hours) : `${minutes}\u00a0min`);
}

export const isUrgent = (dueAt: number | null, now: number): boolean => dueAt !== null && dueAt - now < 360 * MINUTE_MS;
