// The analysis boards that this device keeps. Under one id a board only gains moves: any other change makes a
// new board, and the old one is its undo. So two copies of a board, as from two tabs, are merged with nothing lost.

import type { ReadResult } from '../../notation/game-tree.ts';
import { makeSgf, parseSgf } from '../../notation/sgf.ts';
import type { Point } from '../../rules/board.ts';
import { type Analysis, analysisAt, emptyAnalysis, mergeBranches, nodeAt } from './state.ts';

export interface SavedBoard {
  readonly id: number;
  readonly sgf: string;
  readonly line: readonly Point[];
  readonly ply: number;
  /** What follows the `#` in its address. */
  readonly link: string;
}

export interface SavedBoards {
  readonly version: 1;
  /** The id of the one that was last on the board. */
  readonly current?: number;
  /** Oldest first. */
  readonly boards: readonly SavedBoard[];
}

export const NO_BOARDS: SavedBoards = { version: 1, boards: [] };

const MAX_BOARDS = 50;
/** All are written at every move. This is room for the three largest files. */
const MAX_CHARACTERS = 16e6;

/** A board that the player has made may be larger than a file may be. */
const parse = (sgf: string): ReadResult => parseSgf(sgf, undefined, Infinity);

/** Undefined if the board is damaged. Release 1 kept only the SGF, in the browser's history. */
export function restore({ sgf, line, ply }: Partial<SavedBoard>): Analysis | undefined {
  const read = typeof sgf === 'string' ? parse(sgf) : undefined;
  if (!read?.ok) return undefined;
  const analysis = analysisAt(read.tree, Array.isArray(line) && nodeAt(read.tree, line) ? line : undefined);
  return ply !== undefined && ply >= 0 && ply < analysis.ply ? { ...analysis, ply } : analysis;
}

/** Adds the moves of another copy of the same board. */
export function mergeCopy(analysis: Analysis, { sgf }: SavedBoard): Analysis {
  const copy = parse(sgf);
  return copy.ok
    ? { ...analysis, tree: { ...analysis.tree, next: mergeBranches(analysis.tree.next, copy.tree.next) } }
    : analysis;
}

export const isEmpty = (sgf: string): boolean => sgf === makeSgf(emptyAnalysis().tree);

/** Makes `board` the current one. `previous` is what this page last saved: any other change comes from another tab. */
export function withBoard({ boards, current }: SavedBoards, board: SavedBoard, previous?: SavedBoard): SavedBoards {
  const copy = boards.find(({ id }) => id === board.id);
  let all: SavedBoard[];
  if (copy) {
    const isKnown = copy.sgf === (previous?.id === board.id ? previous : board).sgf;
    const analysis = !isKnown && restore(board);
    const whole = analysis ? { ...board, sgf: makeSgf(mergeCopy(analysis, copy).tree) } : board;
    all = boards.map((other) => (other === copy ? whole : other));
  } else {
    // A new board goes last, just after the one that it replaces. Empty boards are dropped.
    const isReplaced = ({ id }: SavedBoard) => Number(id === (previous?.id ?? current));
    const earlier = boards.filter(({ sgf }) => !isEmpty(sgf));
    all = [...earlier.sort((a, b) => isReplaced(a) - isReplaced(b)), board].slice(-MAX_BOARDS);
    while (all.length > 2 && all.reduce((sum, { sgf }) => sum + sgf.length, 0) > MAX_CHARACTERS) all.shift();
  }
  return { version: 1, current: board.id, boards: all };
}
