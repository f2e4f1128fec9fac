// The screen of a game: the players, the board, the status, the buttons and the moves. Each has a place of a fixed
// size, so nothing that appears can move the board.

import './table.css';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { makePoint } from '../../notation/pos.ts';
import type { Point } from '../../rules/board.ts';
import { type Game, sideToMove } from '../../rules/game.ts';
import { Board } from '../board/Board.tsx';
import { pictureAfter } from '../board/picture.ts';
import { words } from '../messages/language.ts';
import { settings } from '../settings/settings.ts';
import { Page } from '../shell/Page.tsx';
import { Actions, type Command } from './Actions.tsx';
import { MoveList } from './MoveList.tsx';
import { Seat, type Seated } from './Seat.tsx';
import { describeLastMove } from './status.ts';

export interface Panel {
  readonly headline: string;
  /** By default, the last move. */
  readonly detail?: string;
  readonly commands?: readonly Command[];
  /** The choices for a game that has not begun. On a phone they take the place of the moves. */
  readonly setup?: ComponentChildren;
}

interface Props {
  title: string;
  game: Game;
  seats: readonly Seated[];
  panel: Panel;
  /** Absent while nobody at this screen may move. */
  onMove?: ((point: Point) => void) | undefined;
}

/** State that lapses when `game` gets other moves. */
function useUntilNextMove<Value>(game: Game): [Value | undefined, (value: Value | undefined) => void] {
  const [held, setHeld] = useState<{ value: Value | undefined; moves: Game['moves'] } | undefined>(undefined);
  return [held?.moves === game.moves ? held.value : undefined, (value) => setHeld({ value, moves: game.moves })];
}

export function Table({ title, game, seats, panel, onMove }: Props) {
  const t = words().status;
  const { size, moves } = game;
  const [viewed, setViewed] = useUntilNextMove<number>(game);
  const [tapped, setTapped] = useUntilNextMove<Point>(game);
  const ply = viewed ?? moves.length;
  const shown = moves.slice(0, ply);
  const isPresent = ply === moves.length;
  const turn = onMove && isPresent ? sideToMove(game) : undefined;
  const preview = turn && tapped;

  const onChoose = (point: Point, byTouch: boolean) => {
    if (!isPresent && !game.outcome) return setViewed(undefined);
    if (!turn || moves.includes(point)) return setTapped(undefined);
    if (byTouch && settings.value.tapTwice && point !== tapped) return setTapped(point);
    onMove?.(point);
  };

  // When a button gives way to a new game, the keyboard goes on from the board.
  const board = useRef<HTMLDivElement>(null);
  const isUnstarted = panel.setup !== undefined;
  const wasStarted = useRef(false);
  useLayoutEffect(() => {
    if (wasStarted.current && document.activeElement === document.body) {
      board.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
    }
    wasStarted.current = !isUnstarted;
  }, [isUnstarted]);

  let detail = panel.detail ?? (describeLastMove(moves, size) || t.begin);
  if (!isPresent) detail = `${t.viewing(ply, moves.length)} ${describeLastMove(shown, size)}`;
  if (preview !== undefined && !panel.detail) detail = t.tapAgain(makePoint(preview, size));

  return (
    <Page title={title} hideTitle class={isUnstarted ? 'table unstarted' : 'table'}>
      <div class="seats">
        {seats.map((seat) => (
          <Seat key={seat.name} game={game} {...seat} />
        ))}
      </div>
      <div class="board-place" ref={board}>
        <Board
          {...pictureAfter(shown, size)}
          coordinates={settings.value.coordinates}
          turn={turn}
          preview={preview}
          onChoose={onChoose}
        />
      </div>
      <p class={game.outcome ? 'status over' : 'status'} role="status">
        <b>{panel.headline}</b> <small>{detail}</small>
      </p>
      <div class="controls">
        {panel.setup}
        {panel.commands && <Actions key={String(isUnstarted)} commands={panel.commands} />}
      </div>
      <MoveList game={game} ply={ply} onView={setViewed} />
    </Page>
  );
}
