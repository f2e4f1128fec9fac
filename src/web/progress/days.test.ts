import { afterEach, expect, test, vi } from 'vitest';
import { addDays, dayOf, streakOn } from './days.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['America/Port-au-Prince', '2027-03-02T04:59:00Z', '2027-03-01'],
  ['America/Port-au-Prince', '2027-03-02T05:00:00Z', '2027-03-02'],
  ['America/Port-au-Prince', '2027-07-02T04:00:00Z', '2027-07-02'],
  ['Pacific/Auckland', '2027-03-01T11:00:00Z', '2027-03-02'],
])('in %s, %s is on %s', (zone, time, day) => {
  vi.stubEnv('TZ', zone);
  expect(dayOf(Date.parse(time))).toBe(day);
});

test('days are added across months and years', () =>
  expect([addDays('2028-02-28', 2), addDays('2027-01-01', -1)]).toEqual(['2028-03-01', '2026-12-31']));

test.each([
  ['2027-01-01', 2],
  ['2027-01-02', 2],
  ['2027-01-03', 0],
  ['2026-12-29', 1],
])('on %s the streak is %i', (day, length) =>
  expect(streakOn(day, (one) => ['2026-12-29', '2026-12-31', '2027-01-01'].includes(one))).toBe(length),
);
