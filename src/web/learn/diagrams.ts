export const DIAGRAM_SIZE = 9;

/** Whole games on a small board, each ending in the win that the rules page describes. */
export const DIAGRAMS = {
  straight: { winner: 'x', pos: 'e5e6d5f6f5d4c5b5g5' },
  diagonal: { winner: 'o', pos: 'e4e5f5d4d3f6g6c3b2h7e6c2d5g7' },
  six: { winner: 'x', pos: 'b5c6c5d4d5e6f5f4g5g6e5' },
} as const;
