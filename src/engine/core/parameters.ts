// The search's tunable parameters. `npm run tune` rewrites them; the comment after each is its SPSA step. They are
// exported globals so that a match can set them by name. Depths are in 64ths of a ply, surprisals in 64ths of a natural
// logarithm, and slopes in 64ths.

/** The depth that a move costs: a base, plus a slope times the surprisal of the policy's best move. */
export let stepBase = 50; // ± 6
export let stepSlope = 25; // ± 8
/** Replaces `stepBase` when the mover faces a winning threat. */
export let defenceStep = 15; // ± 6

/** How far below zero depth an open three is still answered. */
export let threeExtension = 66; // ± 24

/** The margins of futility pruning and of razoring: a base, plus a slope times the depth. */
export let futilityBase = 30; // ± 25
export let futilitySlope = 66; // ± 15
export let razorBase = 280; // ± 50
export let razorSlope = 180; // ± 30

/** Late-move reductions: a base, plus terms for surprisal, for surprisal times depth, and for the move count. */
export let reductionBase = 22; // ± 16
export let reductionSlope = 60; // ± 10
export let reductionDepthSlope = 32; // ± 16
export let reductionPlace = 13; // ± 8
export let reductionOnPv = 48; // ± 20
/** A move that is reduced this far below zero depth is not tried. */
export let pruningDepth = 130; // ± 24
/** With less depth left than this, only the strong candidates are tried. */
export let busyDepth = 210; // ± 64

/** From this depth, a TT move is extended if no other comes within the margin, a slope times the depth, of its score. */
export let singularDepth = 384; // ± 48
export let singularMargin = 8; // ± 4
export let singularExtension = 48; // ± 16

/** What the history and killer heuristics subtract from a move's surprisal. */
export let historyWeight = 92; // ± 24
export let killerBonus = 52; // ± 24

/** Half the initial width of the aspiration window. */
export let aspiration = 50; // ± 15
