// A board with a status line under it, and whatever a page puts beside or below them.

import '../play/game-screen.css';
import './study-board.css';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { makePoint } from '../../notation/pos.ts';
import type { Point, Side } from '../../rules/board.ts';
import { Board } from '../board/Board.tsx';
import type { Picture } from '../board/view.ts';
import { words } from '../messages/language.ts';
import { settings } from '../storage/settings.ts';

interface Props {
  picture: Picture;
  /** Whose mark a choice would place. Without one, choices are passed on at once, on any point. */
  turn: Side | undefined;
  onChoose(point: Point): void;
  headline: string;
  detail?: string | undefined;
  mood?: 'good' | 'bad' | undefined;
  children?: ComponentChildren;
}

export function Desk({ picture, turn, onChoose, headline, detail, mood, children }: Props) {
  const shown = String(picture.marks);
  const [tapped, setTapped] = useState<{ point: Point; on: string } | undefined>(undefined);
  const preview = turn && tapped?.on === shown ? tapped.point : undefined;
  const choose = (point: Point, byTouch: boolean) => {
    const isFree = !picture.marks[point];
    const isFirstTap = turn && isFree && byTouch && settings.value.tapTwice && point !== preview;
    setTapped(isFirstTap ? { point, on: shown } : undefined);
    if (!turn || (isFree && !isFirstTap)) onChoose(point);
  };
  return (
    <div class="desk">
      <div class="board-place">
        <Board {...picture} coordinates={settings.value.coordinates} turn={turn} preview={preview} onChoose={choose} />
      </div>
      <div class="beside">
        <p class={`status ${mood ?? ''}`} role="status">
          <b>{headline}</b>{' '}
          <small>{preview === undefined ? detail : words().status.tapAgain(makePoint(preview, picture.size))}</small>
        </p>
        {children}
      </div>
    </div>
  );
}
