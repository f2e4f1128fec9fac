// The screen of a game: the players, the board, the status, the buttons and the moves. Each has a place of a fixed
// size, so nothing that appears can move the board.

import './game-screen.css';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { makePoint } from '../../notation/pos.ts';
import type { Point } from '../../rules/board.ts';
import { type Game, sideToMove } from '../../rules/game.ts';
import { positionIn } from '../../rules/position.ts';
import { Board } from '../board/Board.tsx';
import { moveNumbers, viewAfter } from '../board/view.ts';
import { messages } from '../messages/language.ts';
import { settings } from '../storage/settings.ts';
import { Icon } from '../ui/Icon.tsx';
import { useKeyedState } from '../ui/keyed-state.ts';
import { Page } from '../ui/Page.tsx';
import { Actions, type Command } from './Actions.tsx';
import type { Assist } from './assist.ts';
import { MoveList } from './MoveList.tsx';
import { afterPaint } from './paint.ts';
import { Seat, type SeatProps } from './Seat.tsx';
import { describeLastMove, describeLastStep, type Tone } from './status.ts';
import { useTapTwice } from './tap-twice.ts';

export interface Panel {
  readonly headline: string;
  /** By default, the last move. */
  readonly detail?: ComponentChildren;
  /** Said before the first move. */
  readonly intro?: string;
  /** How the game ended for the player at this screen. */
  readonly tone?: Tone;
  /** The commands answer the headline. */
  readonly isQuestion?: true;
  readonly commands?: readonly Command[];
  /** The choices for a game that has not begun. On a phone they take the place of the moves. */
  readonly setup?: ComponentChildren;
}

interface Props {
  title: string;
  game: Game;
  seats: readonly SeatProps[];
  panel: Panel;
  /** Only where help is allowed. */
  assist?: Assist | undefined;
  /** Where moves are confirmed: one tap calls `onMove`, and the point that waits to be confirmed is shown. */
  draft?: { readonly point: Point | undefined };
  /** Absent while nobody at this screen may move. */
  onMove?: ((point: Point) => void) | undefined;
}

export function GameScreen({ title, game, seats, panel, assist, draft, onMove }: Props) {
  const t = messages().status;
  const { size, moves } = game;
  const [viewed, setViewed] = useKeyedState<number>(moves);
  // A slow phone lays out text more slowly than a mark, so the "tap again" prompt follows the preview by a frame.
  const [prompted, setPrompted] = useKeyedState<Point>(moves);
  const [placing, setPlacing] = useState<Point | undefined>(undefined);
  const ply = viewed ?? moves.length;
  const shown = moves.slice(0, ply);
  const isLatest = ply === moves.length;
  const turn = onMove && isLatest ? sideToMove(game) : undefined;
  const { preview, choose } = useTapTwice(moves, turn !== undefined);
  const latest = useRef({ onMove, moves });
  latest.current = { onMove, moves };

  const onChoose = (point: Point, byTouch: boolean) => {
    if (placing !== undefined) return;
    if (!isLatest && !game.outcome) return setViewed(undefined);
    if (draft) return moves.includes(point) ? undefined : onMove?.(point);
    const action = choose(point, byTouch, !moves.includes(point));
    if (action === 'ignore') return;
    if (action === 'preview') return afterPaint(() => setPrompted(point));
    if (!byTouch) return onMove?.(point);
    // A slow phone paints the mark by itself first. Storing the move and redrawing the rest can follow.
    setPlacing(point);
    afterPaint(() => {
      setPlacing(undefined);
      if (latest.current.moves === moves) latest.current.onMove?.(point);
    });
  };

  // When a new game removes the focused button, the focus moves to the board.
  const board = useRef<HTMLDivElement>(null);
  const isUnstarted = panel.setup !== undefined;
  const wasStarted = useRef(false);
  useLayoutEffect(() => {
    if (wasStarted.current && document.activeElement === document.body) {
      board.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
    }
    wasStarted.current = !isUnstarted;
  }, [isUnstarted]);

  const intro = game.rule === 'exact' ? `${messages().rules.names.exact}.` : (panel.intro ?? '');
  // What the panel says of a game in play, such as a countdown or a cost, shows beside any other text.
  let { headline, detail = assist?.detail ?? (describeLastStep(game) || `${intro} ${t.begin}`.trim()) } = panel;
  const warning = game.outcome ? undefined : panel.detail;
  if (!isLatest)
    detail = (
      <>
        {t.viewing(ply, moves.length)} {warning ?? describeLastMove(shown, size)}
      </>
    );
  if (preview !== undefined && prompted !== undefined) {
    const tapAgain = t.tapAgain(makePoint(prompted, size));
    if (warning && !panel.isQuestion) headline = tapAgain;
    else
      detail = (
        <>
          {warning} {tapAgain}
        </>
      );
  }

  // In a game in play, the buttons act on the latest position, so they first return the board to it.
  const onLatest = (command: Command): Command => ({
    ...command,
    run() {
      if (!game.outcome) setViewed(undefined);
      command.run();
    },
  });

  // Memoised, so that a tap that only previews a mark renders none of these.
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
          {panel.commands && <Actions key={String(isUnstarted)} commands={panel.commands.map(onLatest)} />}
        </div>
        <MoveList game={game} ply={ply} onView={setViewed} />
      </>
    ),
    [panel, game, ply],
  );

  return (
    <Page title={title} hideTitle class={isUnstarted ? 'game-screen unstarted' : 'game-screen'}>
      {players}
      <div class="board-area" ref={board}>
        <Board
          {...viewAfter(positionIn(game, 0), placing === undefined ? shown : [...shown, placing])}
          markers={{ ...(settings.value.numbers && moveNumbers(shown)), ...(isLatest && assist?.markers) }}
          coordinates={settings.value.coordinates}
          turn={turn}
          preview={placing === undefined && isLatest ? (draft?.point ?? preview) : undefined}
          onChoose={onChoose}
        />
      </div>
      <p
        class={
          game.outcome
            ? `status ended ${panel.tone ?? ''}`
            : assist
              ? `status assisted${assist.commands[1] ? ' between' : ''}`
              : 'status'
        }
        role="status"
      >
        <b>{headline}</b> <small>{detail}</small>
      </p>
      {assist && (
        <div class={assist.isForSetup ? 'assist for-setup' : 'assist'}>
          {assist.commands.map(onLatest).map(({ label, icon, pressed, run }) => (
            <button key={label} type="button" class="icon-button" aria-pressed={pressed} onClick={run}>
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
