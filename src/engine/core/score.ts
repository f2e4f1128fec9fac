// Scores are from the mover's side. `WIN - n` means five in a row on the n-th ply from the root.

export const WIN = 30000;
export const INFINITE = 30001;
/** Scores at least this far from zero are forced results. */
export const DECIDED = 29000;
/** The deepest ply that a search reaches. */
export const MAX_PLY = 96;
/** Depths are in 64ths of a ply, so that an obvious move can cost less than a whole one. */
export const ONE_PLY = 64;
/** More fours in a row than a game is likely to hold. */
export const MAX_VCF_FOURS = 12;
