// What the guides say of their diagrams, for a test to check against the rules or the solver. The page does not need it.

import type { Side } from '../../rules/board.ts';
import type { Made } from '../../rules/threats.ts';
import type { DiagramName } from './diagrams.ts';

interface Claim {
  /** What the step's move makes; nothing, unless it says. */
  readonly makes?: Made;
  /** This side wins by force from here. */
  readonly wins?: Side;
  /** This side has no win by threats from here. */
  readonly stopped?: Side;
  /** How many lines of five the move lies on. */
  readonly lines?: number;
}

/** By the step's move, or `start` for the first step. */
export const CLAIMS: Record<DiagramName, Record<string, Claim>> = {
  straight: { g5: { makes: 'five' } },
  diagonal: { g7: { makes: 'five' } },
  six: { e5: { makes: 'five' } },
  overlooked: { e3: { makes: 'three' }, d6: { wins: 'o' }, h6: { makes: 'open-four' } },
  noticed: { e3: { makes: 'three' }, h6: { stopped: 'o' } },
  centre: { e5: { lines: 20 }, a1: { lines: 3 } },
  close: { d6: { stopped: 'x' } },
  straightThree: { f5: { makes: 'three' }, f6: { wins: 'x' }, g5: { makes: 'open-four' } },
  brokenThree: { f5: { makes: 'three' }, e5: { stopped: 'x' } },
  closedFour: { f5: { makes: 'four' }, g5: { stopped: 'x' } },
  gapFour: { g5: { makes: 'four' }, f5: { stopped: 'x' } },
  openFour: { g7: { makes: 'open-four' }, c3: { makes: 'five' } },
  fourThree: { f5: { makes: 'four-three', wins: 'x' }, f4: { makes: 'open-four' } },
  twoThrees: { f5: { makes: 'double-three', wins: 'x' }, f4: { makes: 'open-four' } },
  twoFours: { f5: { makes: 'double-four' }, f4: { makes: 'five' } },
  byFours: { start: { wins: 'x' }, f7: { makes: 'four' }, h5: { makes: 'four-three' }, g6: { makes: 'open-four' } },
  byThrees: { start: { wins: 'x' }, f7: { makes: 'three', wins: 'x' }, d5: { makes: 'double-three', wins: 'x' } },
  onlyBlocking: {},
  blockingBack: { g6: { makes: 'three' } },
  wrongEnd: { f7: { wins: 'x' }, b3: { makes: 'four-three' } },
  rightEnd: { b3: { stopped: 'x' } },
  noSix: {},
  fiveAndSix: { e5: { makes: 'five' } },
  noFour: { e6: { stopped: 'x' } },
  threeMarks: {},
  twoMore: {},
};
