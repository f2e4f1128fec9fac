// The numbers of the search. `npm run tune` rewrites them; the comment after each is the step that it tries.
// They are variables so that a match can set them from outside.
// Depths are in 64ths of a ply, surprises in 64ths of a natural logarithm, and slopes in 64ths.

/** What a move costs in depth: a base, and more the less obvious the likeliest move is. */
export let stepBase = 50; // ± 6
export let stepSlope = 25; // ± 8
/** The base in answer to a threat. */
export let defenceStep = 15; // ± 6

/** How far below zero depth an open three is still answered. */
export let threeExtension = 66; // ± 24

/** How far an evaluation may be too high, and too low: a base, and more for each ply left. */
export let futilityBase = 30; // ± 25
export let futilitySlope = 66; // ± 15
export let razorBase = 280; // ± 50
export let razorSlope = 180; // ± 30

/** A later move is reduced by a base, by its surprise, the more so at depth, and by its place in the order. */
export let reductionBase = 22; // ± 16
export let reductionSlope = 60; // ± 10
export let reductionDepthSlope = 32; // ± 16
export let reductionPlace = 13; // ± 8
export let reductionOnPv = 48; // ± 20
/** A move that is reduced this far below zero depth is not tried. */
export let pruningDepth = 130; // ± 24
/** With less depth left than this, only the busiest points are tried. */
export let busyDepth = 210; // ± 64

/** How much less surprising a move is for having refuted others: by its history, and for being the last to. */
export let historyWeight = 92; // ± 24
export let killerBonus = 52; // ± 24

/** Half the width of the window in which a pass begins. */
export let aspiration = 50; // ± 15
