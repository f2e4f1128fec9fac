import type { ComponentChildren } from 'preact';
import type { Side } from '../../rules/board.ts';
import { type Game, timeLeft } from '../../rules/game.ts';
import { sideToAct } from '../../rules/opening.ts';
import { Mark } from '../board/Mark.tsx';
import { sideName } from '../board/theme.ts';
import { Icon } from '../ui/Icon.tsx';
import { useNow } from './now.ts';
import { isChoosingSides, playerName } from './opening.ts';
import { formatTime, LOW_TIME_MS } from './time.ts';

interface ClockView {
  left(now: number): number;
  readonly isRunning: boolean;
}

export interface SeatProps {
  readonly side: Side;
  readonly name: string;
  /** A second line, such as the score or the level. */
  readonly note: string;
  /** Drawn behind the mark. */
  readonly face?: ComponentChildren;
  readonly href?: string;
  /** The state of the player's connection. */
  readonly connection?: { readonly isConnected: boolean; readonly label: string };
  /** For a clock that the server keeps. By default, the game's own. */
  readonly time?: ClockView;
}

function Clock({ left, isRunning, owner }: ClockView & { owner: string }) {
  const ms = left(useNow(isRunning ? 100 : undefined));
  return (
    <span class={ms < LOW_TIME_MS ? 'time low' : 'time'} role="timer" aria-label={`${owner} ${formatTime(ms)}`}>
      {formatTime(ms)}
    </span>
  );
}

/** A player's card. It is highlighted on their turn, and when they have won. */
export function Seat({ game, side, name, note, face, href, connection, time }: SeatProps & { game: Game }) {
  const { clock, outcome } = game;
  const isActive = (outcome ? outcome.winner : sideToAct(game)) === side;
  // A result names the winner by side, so from then on the cards show one.
  const hasSide = outcome !== null || !isChoosingSides(game);
  const role = hasSide ? sideName(side) : playerName(game, side);
  const view =
    time ??
    (clock && { left: (now: number) => timeLeft(game, side, now), isRunning: isActive && clock.since !== null });
  return (
    <div class={['seat', isActive && 'active', outcome && 'ended'].filter(Boolean).join(' ')}>
      <span class="portrait">
        {face}
        {hasSide ? <Mark side={side} /> : !face && <Icon name="person" />}
      </span>
      <b>{name}</b>
      <span class="visually-hidden">, {role}, </span>
      <small>
        {connection && (
          <span
            class={connection.isConnected ? 'signal up' : 'signal'}
            role="img"
            aria-label={connection.label}
            title={connection.label}
          />
        )}
        {note}
      </small>
      {view && <Clock {...view} owner={role} />}
      {href && (
        <a href={href}>
          <span class="visually-hidden">{name}</span>
        </a>
      )}
    </div>
  );
}
