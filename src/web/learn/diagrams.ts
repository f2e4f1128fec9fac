// The guides' positions, on a small board. A test checks their rings, and the claims of `claims.fixture.ts`.

import type { Theme } from '../../notation/puzzle.ts';
import type { Guide } from '../../protocol/pages.ts';
import type { Rule } from '../../rules/ruleset.ts';

export const DIAGRAM_SIZE = 9;

interface Step {
  /** Absent from the first step. */
  readonly move?: string;
  /** Ringed: every point where one mark stops the threat that stands. */
  readonly blocks?: string;
  /** Ringed: every point where the side that has just moved could make five. */
  readonly fives?: string;
}

export interface Diagram {
  readonly x: string;
  readonly o: string;
  /** By default, free-style. */
  readonly rule?: Rule;
  readonly steps: readonly Step[];
}

const DIAGONAL_THREE = { x: 'd5e5e6', o: 'f4g5' };
const CLOSED_THREE = { x: 'c5d5e5', o: 'b5d6e3' };
const FACING_THREE = { x: 'e5g4g5', o: 'd6e6f6' };
const TWO_ENDS = { x: 'e6d5e5c4f4d3e3', o: 'd6c5f5g5d4e4' };

export const DIAGRAMS = {
  straight: { x: 'c5d5e5f5', o: 'e6f6d4b5', steps: [{ fives: 'g5' }, { move: 'g5' }] },
  diagonal: { x: 'e4f5d3g6b2e6d5', o: 'e5d4f6c3h7c2', steps: [{ fives: 'g7' }, { move: 'g7' }] },
  six: { x: 'b5c5d5f5g5', o: 'c6d4e6f4g6', steps: [{ fives: 'e5' }, { move: 'e5' }] },
  overlooked: {
    ...DIAGONAL_THREE,
    steps: [{}, { move: 'e3', blocks: 'd2 h6' }, { move: 'd6' }, { move: 'h6', fives: 'd2 i7' }],
  },
  noticed: {
    ...DIAGONAL_THREE,
    steps: [{}, { move: 'e3', blocks: 'd2 h6' }, { move: 'h6' }],
  },
  centre: { x: '', o: '', steps: [{}, { move: 'e5' }, { move: 'a1' }] },
  close: { x: 'e5', o: '', steps: [{}, { move: 'f6' }, { move: 'f4' }, { move: 'd6' }] },
  straightThree: {
    x: 'd5e5',
    o: 'e6d3',
    steps: [{}, { move: 'f5', blocks: 'c5 g5' }, { move: 'f6' }, { move: 'g5', fives: 'c5 h5' }],
  },
  brokenThree: {
    x: 'c5d5',
    o: 'd6e3',
    steps: [{}, { move: 'f5', blocks: 'b5 e5 g5' }, { move: 'e5' }],
  },
  closedFour: {
    ...CLOSED_THREE,
    steps: [{}, { move: 'f5', blocks: 'g5' }, { move: 'g5' }],
  },
  gapFour: { ...CLOSED_THREE, steps: [{}, { move: 'g5', blocks: 'f5' }, { move: 'f5' }] },
  openFour: {
    x: 'd4e5f6',
    o: 'e4f5d6',
    steps: [{}, { move: 'g7', fives: 'c3 h8' }, { move: 'h8' }, { move: 'c3' }],
  },
  fourThree: {
    x: 'c5d5e5f6f7',
    o: 'b5d6e4e6g8',
    steps: [{}, { move: 'f5', blocks: 'g5' }, { move: 'g5' }, { move: 'f4', fives: 'f3 f8' }],
  },
  twoThrees: {
    x: 'd5e5f6f7',
    o: 'e6d4g7c7',
    steps: [{}, { move: 'f5' }, { move: 'g5' }, { move: 'f4', fives: 'f3 f8' }],
  },
  twoFours: {
    x: 'c5d5e5f6f7f8',
    o: 'b5f9e6d6g7e4',
    steps: [{}, { move: 'f5', fives: 'f4 g5' }, { move: 'g5' }, { move: 'f4' }],
  },
  byFours: {
    x: 'e8e7e6d5e5f5c4',
    o: 'e9d7d6f6c5e4b3',
    steps: [
      {},
      { move: 'f7', blocks: 'g8' },
      { move: 'g8' },
      { move: 'h5', blocks: 'g5' },
      { move: 'g5' },
      { move: 'g6', fives: 'd9 i4' },
    ],
  },
  byThrees: {
    x: 'e6e5f5f4',
    o: 'd6d4e4g4',
    steps: [{}, { move: 'f7', blocks: 'f3 f6 f8' }, { move: 'f6' }, { move: 'd5' }],
  },
  onlyBlocking: { ...FACING_THREE, steps: [{ blocks: 'c6 g6' }, { move: 'c6' }] },
  blockingBack: { ...FACING_THREE, steps: [{ blocks: 'c6 g6' }, { move: 'g6', blocks: 'g3 g7' }] },
  wrongEnd: {
    ...TWO_ENDS,
    steps: [{ blocks: 'b3 f7' }, { move: 'f7' }, { move: 'b3', blocks: 'a2' }],
  },
  rightEnd: { ...TWO_ENDS, steps: [{ blocks: 'b3 f7' }, { move: 'b3' }] },
  noSix: { x: 'b5c5d5f5g5', o: 'c6d4e7f3h7', rule: 'exact', steps: [{}, { move: 'e5' }] },
  fiveAndSix: {
    x: 'b5c5d5f5g5e3e4e6e7',
    o: 'c6d3f7g3h7c2a5h5e2',
    rule: 'exact',
    steps: [{ fives: 'e5' }, { move: 'e5' }],
  },
  noFour: { x: 'c5d5e5h5', o: 'b5d6e3g7', rule: 'exact', steps: [{}, { move: 'f5' }, { move: 'e6' }] },
  threeMarks: { x: '', o: '', steps: [{}, { move: 'b7' }, { move: 'd6' }, { move: 'c3' }] },
  twoMore: { x: 'b7c3', o: 'd6', steps: [{}, { move: 'h2' }, { move: 'f8' }] },
} as const satisfies Record<string, Diagram>;

export type DiagramName = keyof typeof DIAGRAMS;

/** The position to try at the end of each guide, with every first move that it accepts, and the theme of its puzzles. */
export const EXERCISES: Record<Guide, { x: string; o: string; moves: number; answers: string; theme: Theme }> = {
  rules: { x: 'c3d4f6g7e4', o: 'd5e6f5f4b2', moves: 1, answers: 'e5', theme: 'five' },
  looking: { x: 'e5e6g6', o: 'c6d5f3', moves: 0, answers: 'e4 b7 g2', theme: 'diagonal' },
  opening: { x: 'd5e5f6f7', o: 'a1i1a9i8', moves: 3, answers: 'f5', theme: 'opening' },
  'open-three': { x: 'c3d4f6e6', o: 'd5e4f5d6', moves: 2, answers: 'e5', theme: 'three' },
  fours: { x: 'd5e5f5c7', o: 'b5e6e4d6', moves: 2, answers: 'g5', theme: 'fours' },
  'double-threats': { x: 'd6e5f5e4f4d3f3', o: 'c7e6f6d5g5d4c2', moves: 3, answers: 'g3', theme: 'double' },
  forcing: { x: 'e6e5g5e4g4', o: 'e7f6d5f5e3', moves: 4, answers: 'f4 g3', theme: 'forcing' },
  'attack-and-defend': { x: 'g3g4g5e4f5', o: 'd6e6f6g2h4', moves: 3, answers: 'g6', theme: 'counter' },
  'which-end': { x: 'd6e6e5g5e4f4g4', o: 'e7f6d5f5d4e3', moves: 0, answers: 'g3', theme: 'defence' },
};
