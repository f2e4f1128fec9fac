// What the engine's scores mean. The numbers are those of `core/score.ts` and `core/network-value.ts`.

const WIN = 30000;
const DECIDED = 29000;
const SCALE = 200;

export const isDecided = (score: number): boolean => Math.abs(score) >= DECIDED;

/** Plies until five in a row, where the score is a forced result: positive for a win, negative for a loss. */
export const decidedIn = (score: number): number | null => (isDecided(score) ? Math.sign(score) * WIN - score : null);

/** From 0 to 1, for the side whose score it is, in the engine's games against itself. A draw counts as half. */
export const winningChance = (score: number): number => 1 / (1 + Math.exp(-score / SCALE));
