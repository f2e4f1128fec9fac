// Finished games in bulk.

import * as z from 'zod';
import { snapshot } from './game.ts';
import { gameSummary } from './players.ts';

const DAY_MS = 86_400_000;
const FORMS = 'a day such as 2027-01-31, a time such as 2027-01-31T08:00:00Z, or milliseconds since 1970';

const day = z.iso.date();
const time = z.iso.datetime({ offset: true });
/** Fewer digits would more likely be a year, a day without its hyphens, or seconds. */
const milliseconds = z.string().regex(/^(0|\d{12,15})$/);

/** `intoDay` is how far into a day its date alone stands for. */
const moment = (intoDay: number) =>
  z
    .string()
    // In a query, the plus sign of an offset turns into a space.
    .overwrite((text) => text.trim().replace(/ (?=\d\d:\d\d$)/, '+'))
    .refine((text) => [day, time, milliseconds].some((form) => form.safeParse(text).success), `expected ${FORMS}`)
    .transform((text) => (/^\d+$/.test(text) ? Number(text) : Date.parse(text) + (text.includes('T') ? 0 : intoDay)))
    .optional();

export const dateFilter = z.object({
  since: moment(0).describe(`Only games that began at this moment or later: ${FORMS}. Days are in UTC.`),
  until: moment(DAY_MS).describe('Only games that began before this moment, or by the end of this day'),
});
export type DateFilter = z.infer<typeof dateFilter>;

export const exportedGame = gameSummary.extend({
  ...snapshot.pick({ moves: true, choices: true, ratingChange: true, tournamentId: true }).shape,
  round: z.int().optional().describe("Only in a tournament's own export"),
});
export type ExportedGame = z.infer<typeof exportedGame>;
