// The URL holds the position, and `history.state` holds the whole board with its variations.

import { mainLine, type ReadResult } from '../../notation/game-tree.ts';
import { readUnder } from '../../notation/read.ts';
import { makeUrl } from '../../notation/url.ts';
import { parseUrl } from '../../notation/url-reader.ts';
import { currentAddress, hrefOf } from '../ui/address.ts';
import { quarantine, savedBoards } from './board-store.ts';
import { mergeCopy, restore, type SavedBoard } from './saved-boards.ts';
import { type Analysis, analysisAt, emptyAnalysis, nodeAt } from './state.ts';

export interface Opened {
  /** The id of the saved board. */
  readonly id: number;
  readonly analysis: Analysis;
  /** The result of reading the last link or file. */
  readonly read?: ReadResult | undefined;
  /** The link, if that is what was read. */
  readonly link?: string | undefined;
}

export const isReviewAsked = (): boolean => new URLSearchParams(currentAddress().search).has('review');

export const openNew = (analysis: Analysis): Opened => ({ id: Math.random(), analysis });

export function openSaved(board: SavedBoard): Opened {
  const analysis = restore(board);
  if (!analysis) quarantine(board);
  return { id: board.id, analysis: analysis ?? emptyAnalysis() };
}

/**
 * The board of this entry of the history; or else a saved one that was left at this address; or else a new one.
 * An address that holds no game gives the board that was last in use.
 */
export function readUrlState(): Opened {
  const { boards, current } = savedBoards.value;
  const read = readUnder((rule) => parseUrl(currentAddress().hash, rule));
  const path = read.ok ? mainLine(read.tree.next) : [];
  const link = read.ok ? makeUrl(read.tree) : '';

  const entry: Partial<SavedBoard> = history.state ?? {};
  const restored = restore(entry);
  if (read.ok && restored && nodeAt(restored.tree, path) && makeUrl(restored.tree, path) === link) {
    const isOnLine = path.every((point, ply) => point === restored.line[ply]);
    const analysis = isOnLine ? { ...restored, ply: path.length } : analysisAt(restored.tree, path);
    const copy = boards.find(({ id }) => id === entry.id);
    return copy
      ? { id: copy.id, analysis: copy.sgf === entry.sgf ? analysis : mergeCopy(analysis, copy) }
      : openNew(analysis);
  }

  // A review is of the game in the address, and not of a longer one that begins with it.
  const isLeftHere = (board: SavedBoard) =>
    board.link === link && (!isReviewAsked() || board.ply === board.line?.length);
  const saved =
    read.ok && currentAddress().hash ? boards.filter(isLeftHere).pop() : boards.find(({ id }) => id === current);
  return {
    ...(saved ? openSaved(saved) : openNew(read.ok ? analysisAt(read.tree) : emptyAnalysis())),
    read,
    link: currentAddress().hash,
  };
}

export function writeUrlState(board: SavedBoard, isReviewed: boolean): void {
  const address = `${currentAddress().pathname}${isReviewed ? '?review' : ''}${board.link && `#${board.link}`}`;
  try {
    history.replaceState({ ...history.state, ...board }, '', hrefOf(address));
  } catch {
    // Safari limits the rate of `replaceState`. The next move writes the URL again.
  }
}
