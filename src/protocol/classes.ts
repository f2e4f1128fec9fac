// Classes on the wire. Only what a teacher is sent has real names in it.

import * as z from 'zod';
import { THEMES } from '../notation/puzzle.ts';
import { MISTAKES } from '../online/mistakes.ts';
import { playerId } from './challenges.ts';
import { GUIDES } from './pages.ts';
import { title, tournamentSummary } from './tournaments.ts';

export const MAX_PUPILS = 100;
export const MAX_REAL_NAME = 80;

export const realName = z
  .string()
  .trim()
  .min(1)
  .max(MAX_REAL_NAME)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'expected one line of text');

export const homework = z.union([z.strictObject({ guide: z.enum(GUIDES) }), z.strictObject({ theme: z.enum(THEMES) })]);
export type Homework = z.infer<typeof homework>;

export const classChange = z.object({
  name: title.optional(),
  isOpen: z
    .boolean()
    .optional()
    .describe('The accounts that the teacher made may meet anyone, and be on the public lists'),
  homework: homework.nullable().optional(),
  newCode: z.boolean().optional(),
});
export type ClassChange = z.infer<typeof classChange>;

const tableRow = z.object({
  playerId: z.string(),
  name: z.string(),
  place: z.int(),
  won: z.int(),
  drawn: z.int(),
  lost: z.int(),
  score: z.number(),
});
export type TableRow = z.infer<typeof tableRow>;

export const classView = z.object({
  id: z.string(),
  name: z.string(),
  homework: homework.nullable(),
  table: z.array(tableRow).describe('By the games between its pupils since it was made'),
  tournaments: z.array(tournamentSummary),
  mayLeave: z.boolean(),
  settings: z.object({ code: z.string(), isOpen: z.boolean() }).optional().describe("The teacher's alone"),
});
export type ClassView = z.infer<typeof classView>;

const pupilWeek = z.object({
  playerId: z.string(),
  name: z.string(),
  realName: z.string(),
  isMade: z.boolean().describe('The teacher made this account, and can reset it'),
  isSignedIn: z.boolean(),
  games: z.int().describe('Online games finished in the last seven days'),
  rung: z.int().describe('The highest ever beaten, or 0'),
  puzzles: z.int().describe('Solved, as the server heard in the last seven days'),
  guides: z.int().describe('As `puzzles`'),
  mistakes: z.array(z.object({ kind: z.enum(MISTAKES), games: z.int() })).describe('Made in two games or more'),
  hasFinishedGuide: z.boolean().describe("The homework's"),
  solvedIds: z.array(z.string()).describe('Puzzles solved since a theme was set as homework'),
});
export type PupilWeek = z.infer<typeof pupilWeek>;
export const classWeek = z.object({ pupils: z.array(pupilWeek) });
export type ClassWeek = z.infer<typeof classWeek>;

export const rosterSource = z.union([
  z.object({ text: z.string() }),
  z.object({ base64: z.base64(), encoding: z.enum(['utf-8', 'windows-1252', 'macintosh']).optional() }),
]);
export type RosterSource = z.infer<typeof rosterSource>;

export const roster = z.object({
  names: z.array(z.string()),
  problem: z.enum(['no-names', 'workbook', 'encoding', 'quotes', 'long-name', 'too-many']).optional(),
  row: z.int().optional().describe('Where the problem is, from 1'),
});
export type Roster = z.infer<typeof roster>;

export const newPupils = z.object({ names: z.array(realName).min(1).max(MAX_PUPILS) });
export const somePupils = z.object({ playerIds: z.array(playerId).min(1).max(MAX_PUPILS) });

const card = z.object({ playerId: z.string(), realName: z.string(), name: z.string(), password: z.string() });
export type Card = z.infer<typeof card>;
export const cards = z.object({ cards: z.array(card).describe('The passwords are shown this once') });

export const codeTarget = z.object({ kind: z.enum(['tournament', 'class']), id: z.string(), name: z.string() });
export type CodeTarget = z.infer<typeof codeTarget>;
