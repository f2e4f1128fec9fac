// The work on the analysis board, kept in step with the address and with the device's saved boards.

import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { GameTree, Read } from '../../notation/game-tree.ts';
import { makeSgf } from '../../notation/sgf.ts';
import { makeUrl } from '../../notation/url.ts';
import type { Point } from '../../rules/board.ts';
import { loadBoards, saveBoard, savedBoards } from './board-store.ts';
import { isEmpty } from './saved-boards.ts';
import { pathOf, type Study } from './state.ts';
import { isReviewAsked, type Opened, openNew, openSaved, readAddress, writeAddress } from './url-state.ts';

interface State extends Opened {
  /** The moves of the game under review. */
  readonly reviewed?: readonly Point[] | undefined;
  /** The game as it was when it replaced another. Until it changes, going to the earlier board is an undo. */
  readonly replacement?: GameTree | false;
  /** The address alone gave this, while the saved boards load. It is not saved, unless the player acts on it. */
  readonly isProvisional?: boolean;
}

function arrive(): State {
  const opened = readAddress();
  return { ...opened, reviewed: isReviewAsked() ? opened.study.line : undefined };
}

/** `onReplace` is called when another board takes the place of this one. */
export function useBoard(onReplace: () => void) {
  const [state, setState] = useState<State>(() => ({ ...arrive(), isProvisional: true }));
  const { id, study, read, reviewed, isProvisional } = state;
  const { record, line, ply } = study;
  const sgf = useMemo(() => makeSgf(record), [record]);
  const amend = (changes: Partial<State>) => setState((old) => ({ ...old, isProvisional: false, ...changes }));
  const show = (next: State) => {
    setState(next);
    onReplace();
  };

  useLayoutEffect(() => {
    const path = location.pathname;
    const isHere = () => location.pathname === path;
    const follow = () => isHere() && show(arrive());
    void loadBoards().then(() => isHere() && setState((old) => (old.isProvisional ? arrive() : old)));
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);

  useLayoutEffect(() => {
    // A faulty address stays as it is, to be mended.
    if (isProvisional || read?.ok === false) return;
    const board = { id, sgf, line, ply, link: makeUrl(record, pathOf(study)) };
    writeAddress(board, Boolean(reviewed));
    saveBoard(board);
  }, [state]);

  const { boards } = savedBoards.value;
  const place = boards.findIndex((board) => board.id === id);
  const step = (by: number) => {
    const board = place < 0 ? undefined : boards[place + by];
    return board && (() => show(openSaved(board)));
  };
  return {
    ...state,
    isUndo: state.replacement === record,
    earlier: step(-1),
    later: step(1),
    /** For what only adds moves, or moves through them. */
    change: (next: Study) => amend({ study: next, read: undefined }),
    /** For what may take moves away. The board as it stands is kept. */
    replace: (next: Study, more?: Pick<State, 'read' | 'reviewed'>) =>
      show({ ...openNew(next), replacement: !isEmpty(sgf) && next.record, ...more }),
    refuse: (refusal: Read) => amend({ read: refusal }),
    setReviewed: (moves: readonly Point[] | undefined) => amend({ reviewed: moves, read: undefined }),
  };
}
