// The screen of a game: the players, the board, the status, the buttons and the moves. Each has a place of a fixed
// size, so nothing that appears can move the board.

import './game-screen.css';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { makePoint } from '../../notation/pos.ts';
import type { Point } from '../../rules/board.ts';
import { type Game, sideToMove } from '../../rules/game.ts';
import { positionAfter } from '../../rules/position.ts';
import { Board } from '../board/Board.tsx';
import { pictureAfter } from '../board/view.ts';
import { words } from '../messages/language.ts';
import { settings } from '../storage/settings.ts';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { Actions, type Command } from './Actions.tsx';
import type { Aids } from './assist.ts';
import { MoveList } from './MoveList.tsx';
import { afterPaint } from './paint.ts';
import { Seat, type Seated } from './Seat.tsx';
import { describeLastMove } from './status.ts';

export interface Panel {
  readonly headline: string;
  /** By default, the last move. */
  readonly detail?: ComponentChildren;
  /** The commands answer the headline. */
  readonly isQuestion?: true;
  readonly commands?: readonly Command[];
  /** The choices for a game that has not begun. On a phone they take the place of the moves. */
  readonly setup?: ComponentChildren;
}

interface Props {
  title: string;
  game: Game;
  seats: readonly Seated[];
  panel: Panel;
  /** Only where help is allowed. */
  aids?: Aids | undefined;
  /** Absent while nobody at this screen may move. */
  onMove?: ((point: Point) => void) | undefined;
}

/** State that lapses when `game` gets other moves. */
function useUntilNextMove<Value>(game: Game): [Value | undefined, (value: Value | undefined) => void] {
  const [held, setHeld] = useState<{ value: Value | undefined; moves: Game['moves'] } | undefined>(undefined);
  return [held?.moves === game.moves ? held.value : undefined, (value) => setHeld({ value, moves: game.moves })];
}

export function Table({ title, game, seats, panel, aids, onMove }: Props) {
  const t = words().status;
  const { size, moves } = game;
  const [viewed, setViewed] = useUntilNextMove<number>(game);
  const [tapped, setTapped] = useUntilNextMove<Point>(game);
  // New words take a slow phone longer than a mark does, so they follow it by a frame.
  const [hinted, setHinted] = useUntilNextMove<Point>(game);
  const [landing, setLanding] = useState<Point | undefined>(undefined);
  const ply = viewed ?? moves.length;
  const shown = moves.slice(0, ply);
  const isPresent = ply === moves.length;
  const turn = onMove && isPresent ? sideToMove(game) : undefined;
  const preview = turn && tapped;
  const latest = useRef({ onMove, moves });
  latest.current = { onMove, moves };

  const onChoose = (point: Point, byTouch: boolean) => {
    if (landing !== undefined) return;
    if (!isPresent && !game.outcome) return setViewed(undefined);
    if (!turn || moves.includes(point)) return setTapped(undefined);
    if (!byTouch) return onMove?.(point);
    if (settings.value.tapTwice && point !== tapped) {
      setTapped(point);
      return afterPaint(() => setHinted(point));
    }
    // A slow phone paints the mark by itself first. Storing the move and redrawing the rest can follow.
    setLanding(point);
    afterPaint(() => {
      setLanding(undefined);
      if (latest.current.moves === moves) latest.current.onMove?.(point);
    });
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

  // What the panel says of a game in play, such as a countdown or a cost, is never hidden, and hides nothing.
  let { headline, detail = aids?.detail ?? (describeLastMove(moves, size) || t.begin) } = panel;
  const warning = game.outcome ? undefined : panel.detail;
  if (!isPresent)
    detail = (
      <>
        {t.viewing(ply, moves.length)} {warning ?? describeLastMove(shown, size)}
      </>
    );
  if (preview !== undefined && hinted !== undefined) {
    const tapAgain = t.tapAgain(makePoint(hinted, size));
    if (warning && !panel.isQuestion) headline = tapAgain;
    else
      detail = (
        <>
          {warning} {tapAgain}
        </>
      );
  }

  // In a game in play, the buttons act on the present position, so they bring it back.
  const onPresent = (command: Command): Command => ({
    ...command,
    run() {
      if (!game.outcome) setViewed(undefined);
      command.run();
    },
  });

  // A tap that only previews a mark redraws none of these.
  const players = useMemo(
    () => (
      <div class="seats">
        {seats.map((seat) => (
          <Seat key={seat.side} game={game} {...seat} />
        ))}
      </div>
    ),
    [seats, game],
  );
  const controls = useMemo(
    () => (
      <>
        <div class="controls">
          {panel.setup}
          {panel.commands && <Actions key={String(isUnstarted)} commands={panel.commands.map(onPresent)} />}
        </div>
        <MoveList game={game} ply={ply} onView={setViewed} />
      </>
    ),
    [panel, game, ply],
  );

  return (
    <Page title={title} hideTitle class={isUnstarted ? 'table unstarted' : 'table'}>
      {players}
      <div class="board-place" ref={board}>
        <Board
          {...pictureAfter(positionAfter([], size), landing === undefined ? shown : [...shown, landing])}
          notes={isPresent ? aids?.notes : undefined}
          coordinates={settings.value.coordinates}
          turn={turn}
          preview={landing === undefined ? preview : undefined}
          onChoose={onChoose}
        />
      </div>
      <p class={game.outcome ? 'status ended' : aids ? 'status aided' : 'status'} role="status">
        <b>{headline}</b> <small>{detail}</small>
      </p>
      {aids && (
        <div class="aids">
          {aids.commands.map(onPresent).map(({ label, icon, pressed, run }) => (
            <button key={label} type="button" class="tool" aria-pressed={pressed} onClick={run}>
              {icon && <Icon name={icon} />}
              {label}
            </button>
          ))}
        </div>
      )}
      {controls}
    </Page>
  );
}
