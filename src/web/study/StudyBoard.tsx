// A board with a status line under it, and whatever a page puts beside or below them.

import '../play/game-screen.css';
import './study-board.css';
import type { ComponentChildren } from 'preact';
import { makePoint } from '../../notation/pos.ts';
import type { Point, Side } from '../../rules/board.ts';
import { Board } from '../board/Board.tsx';
import type { BoardView } from '../board/view.ts';
import { messages } from '../messages/language.ts';
import { useTapTwice } from '../play/tap-twice.ts';
import { settings } from '../storage/settings.ts';

interface Props {
  view: BoardView;
  /** Whose mark a choice would place. Without one, there is no preview and `onChoose` gets any point. */
  turn: Side | undefined;
  onChoose(point: Point): void;
  headline: string;
  detail?: string | undefined;
  tone?: 'good' | 'bad' | undefined;
  children?: ComponentChildren;
}

export function StudyBoard({ view, turn, onChoose, headline, detail, tone, children }: Props) {
  const { preview, choose } = useTapTwice(String(view.marks), turn !== undefined);
  const onBoardChoose = (point: Point, byTouch: boolean) => {
    if (choose(point, byTouch, !view.marks[point]) === 'play' || !turn) onChoose(point);
  };
  return (
    <div class="study-board">
      <div class="board-area">
        <Board
          {...view}
          coordinates={settings.value.coordinates}
          turn={turn}
          preview={preview}
          onChoose={onBoardChoose}
        />
      </div>
      <div class="side-panel">
        <p class={`status ${tone ?? ''}`} role="status">
          <b>{headline}</b>{' '}
          <small>{preview === undefined ? detail : messages().status.tapAgain(makePoint(preview, view.size))}</small>
        </p>
        {children}
      </div>
    </div>
  );
}
