// The state of the analysis page, synchronised with the URL and with the device's saved boards.

import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { GameTree, ReadResult } from '../../notation/game-tree.ts';
import { makeSgf } from '../../notation/sgf.ts';
import { makeUrl } from '../../notation/url.ts';
import type { Point } from '../../rules/board.ts';
import { currentAddress } from '../ui/address.ts';
import { loadBoards, saveBoard, savedBoards } from './board-store.ts';
import { isEmpty } from './saved-boards.ts';
import { type Analysis, pathOf } from './state.ts';
import { isReviewAsked, type Opened, openNew, openSaved, readUrlState, writeUrlState } from './url-state.ts';

interface State extends Opened {
  /** The moves of the game under review. */
  readonly reviewed?: readonly Point[] | undefined;
  /** The game as it was when it replaced another. Until it changes, going to the earlier board is an undo. */
  readonly replacement?: GameTree | false;
  /** The address alone gave this, while the saved boards load. It is not saved, unless the player acts on it. */
  readonly isProvisional?: boolean;
}

function stateFromUrl(): State {
  const opened = readUrlState();
  return { ...opened, reviewed: isReviewAsked() ? opened.analysis.line : undefined };
}

/** `onReplace` is called when another game takes the place of this one. */
export function useAnalysis(onReplace: () => void) {
  const [state, setState] = useState<State>(() => ({ ...stateFromUrl(), isProvisional: true }));
  const { id, analysis, read, reviewed, isProvisional } = state;
  const { tree, line, ply } = analysis;
  const sgf = useMemo(() => makeSgf(tree), [tree]);
  const update = (changes: Partial<State>) => setState((old) => ({ ...old, isProvisional: false, ...changes }));
  const show = (next: State) => {
    setState(next);
    onReplace();
  };

  useLayoutEffect(() => {
    const path = currentAddress().pathname;
    const isHere = () => currentAddress().pathname === path;
    const onHashChange = () => isHere() && show(stateFromUrl());
    void loadBoards().then(() => isHere() && setState((old) => (old.isProvisional ? stateFromUrl() : old)));
    addEventListener('hashchange', onHashChange);
    return () => removeEventListener('hashchange', onHashChange);
  }, []);

  useLayoutEffect(() => {
    // An invalid URL is left as it is, so that the player can correct it.
    if (isProvisional || read?.ok === false) return;
    const board = { id, sgf, line, ply, link: makeUrl(tree, pathOf(analysis)) };
    writeUrlState(board, Boolean(reviewed));
    saveBoard(board);
  }, [state]);

  const { boards } = savedBoards.value;
  const index = boards.findIndex((board) => board.id === id);
  const step = (by: number) => {
    const board = index < 0 ? undefined : boards[index + by];
    if (!board) return undefined;
    return () => {
      const opened = openSaved(board);
      // After an undo, the one before can be undone too.
      if (by < 0 && state.replacement === tree) setState({ ...opened, replacement: opened.analysis.tree });
      else show(opened);
    };
  };
  const replacedBy = (next: Analysis): State => ({ ...openNew(next), replacement: !isEmpty(sgf) && next.tree });
  // The player may step back to look at the six, before they choose to read the game as exactly five.
  const offer = read?.omissions.some(({ kind }) => kind === 'may-be-exact') ? read : undefined;
  return {
    ...state,
    isUndo: state.replacement === tree,
    earlier: step(-1),
    later: step(1),
    /** For what only adds moves, or moves through them. */
    change: (next: Analysis) => update({ analysis: next, read: next.tree === tree ? offer : undefined }),
    /** For any other change to the game. The board as it stands is kept, as its undo. */
    edit: (next: Analysis, more: Pick<State, 'read' | 'reviewed'>) => setState({ ...replacedBy(next), ...more }),
    /** As `edit`, for another game. */
    replace: (next: Analysis, result?: ReadResult) => show({ ...replacedBy(next), read: result }),
    refuse: (refusal: ReadResult) => update({ read: refusal, link: undefined }),
    setReviewed: (moves: readonly Point[] | undefined) => update({ reviewed: moves, read: undefined }),
  };
}
