// The position lives in the address, and the whole board beside it, in that entry of the browser's history.

import { mainLine, type Read } from '../../notation/game-tree.ts';
import { makeUrl } from '../../notation/url.ts';
import { parseUrl } from '../../notation/url-reader.ts';
import { savedBoards, setAside } from './board-store.ts';
import { restore, type SavedBoard, withCopy } from './saved-boards.ts';
import { emptyStudy, forkAt, type Study, studyAt } from './state.ts';

export interface Opened {
  /** Of the saved board. */
  readonly id: number;
  readonly study: Study;
  /** What a reader made of the last link or file. */
  readonly read?: Read | undefined;
}

export const isReviewAsked = (): boolean => new URLSearchParams(location.search).has('review');

export const openNew = (study: Study): Opened => ({ id: Math.random(), study });

export function openSaved(board: SavedBoard): Opened {
  const study = restore(board);
  if (!study) setAside(board);
  return { id: board.id, study: study ?? emptyStudy() };
}

/**
 * The board of this entry of the history; or else a saved one that was left at this address; or else a new one.
 * An address that holds no game gives the board that was last in use.
 */
export function readAddress(): Opened {
  const { boards, current } = savedBoards.value;
  const read = parseUrl(location.hash);
  const path = read.ok ? mainLine(read.record.next) : [];
  const link = read.ok ? makeUrl(read.record) : '';

  const entry: Partial<SavedBoard> = history.state ?? {};
  const kept = restore(entry);
  if (read.ok && kept && forkAt(kept.record, path) && makeUrl(kept.record, path) === link) {
    const isOnLine = path.every((point, ply) => point === kept.line[ply]);
    const study = isOnLine ? { ...kept, ply: path.length } : studyAt(kept.record, path);
    const copy = boards.find(({ id }) => id === entry.id);
    return copy ? { id: copy.id, study: copy.sgf === entry.sgf ? study : withCopy(study, copy) } : openNew(study);
  }

  // A review is of the game in the address, and not of a longer one that begins with it.
  const isLeftHere = (board: SavedBoard) =>
    board.link === link && (!isReviewAsked() || board.ply === board.line?.length);
  const saved = read.ok && location.hash ? boards.filter(isLeftHere).pop() : boards.find(({ id }) => id === current);
  return { ...(saved ? openSaved(saved) : openNew(read.ok ? studyAt(read.record) : emptyStudy())), read };
}

export function writeAddress(board: SavedBoard, isReviewed: boolean): void {
  const address = `${location.pathname}${isReviewed ? '?review' : ''}${board.link && `#${board.link}`}`;
  try {
    history.replaceState({ ...history.state, ...board }, '', address);
  } catch {
    // Safari limits how often the address may change. The next move sets it right.
  }
}
