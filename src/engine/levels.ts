/** The computer's levels, weakest first, each with its number in `core/levels.ts`. Names and numbers are both stored. */
export const LEVEL_CODES = {
  tipoul: 4,
  easy: 0,
  kabrit: 5,
  toti: 6,
  kok: 7,
  krapo: 8,
  normal: 1,
  zandolit: 9,
  bourik: 10,
  chat: 11,
  malfini: 12,
  expert: 2,
  kayiman: 13,
  koulev: 16,
  arenyen: 14,
  frize: 15,
  full: 3,
} as const;
export type Level = keyof typeof LEVEL_CODES;

/** The ladder. `full` is the engine at full strength. */
export const LEVELS = Object.keys(LEVEL_CODES) as readonly Level[];

/** A level's place on the ladder, from 1. */
export const rungOf = (level: Level): number => LEVELS.indexOf(level) + 1;
