/** The computer's levels, weakest first. `full` is the engine at full strength. */
export const LEVELS = ['easy', 'normal', 'expert', 'full'] as const;
export type Level = (typeof LEVELS)[number];
