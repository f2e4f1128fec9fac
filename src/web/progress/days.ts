// Days as `2027-01-31`, by the device's own calendar.

const DAY_MS = 86_400_000;

const utcDay = (ms: number): string => new Date(ms).toISOString().slice(0, 10);

export const dayOf = (now: number): string => utcDay(now - new Date(now).getTimezoneOffset() * 60_000);

export const today = (): string => dayOf(Date.now());

/** Days since the first of January 1970. */
export const numberOfDay = (day: string): number => Date.parse(day) / DAY_MS;

export const addDays = (day: string, days: number): string => utcDay(Date.parse(day) + days * DAY_MS);

/** How many days in a row are `isDone`, up to `day`. A streak is not broken while its last day is still going on. */
export function streakOn(day: string, isDone: (day: string) => boolean): number {
  const last = isDone(day) ? day : addDays(day, -1);
  let length = 0;
  while (isDone(addDays(last, -length))) length++;
  return length;
}
