import type { Side } from '../../rules/board.ts';
import { timeLeft } from '../../rules/clock.ts';
import { type Game, sideToMove } from '../../rules/game.ts';
import { Mark } from '../board/Mark.tsx';
import { sideName } from '../board/theme.ts';
import { useNow } from './now.ts';
import { formatTime, LOW_TIME_MS } from './time.ts';

interface Dial {
  left(now: number): number;
  readonly isRunning: boolean;
}

export interface Seated {
  readonly side: Side;
  readonly name: string;
  /** A second line, such as the score or the level. */
  readonly note: string;
  readonly href?: string;
  /** The state of the player's connection. */
  readonly link?: { readonly isUp: boolean; readonly label: string };
  /** For a clock that the server keeps. By default, the game's own. */
  readonly time?: Dial;
}

function Time({ left, isRunning, side }: Dial & { side: Side }) {
  const ms = left(useNow(isRunning ? 100 : undefined));
  return (
    <span
      class={ms < LOW_TIME_MS ? 'time low' : 'time'}
      role="timer"
      aria-label={`${sideName(side)} ${formatTime(ms)}`}
    >
      {formatTime(ms)}
    </span>
  );
}

/** A player's card. It is lit on their turn, and when they have won. */
export function Seat({ game, side, name, note, href, link, time }: Seated & { game: Game }) {
  const { clock, outcome } = game;
  const isLit = (outcome ? outcome.winner : sideToMove(game)) === side;
  const dial =
    time ?? (clock && { left: (now: number) => timeLeft(clock, side, now), isRunning: isLit && clock.since !== null });
  return (
    <div class={['seat', isLit && 'lit', outcome && 'ended'].filter(Boolean).join(' ')}>
      <Mark side={side} />
      <p>
        <b>{name}</b>
        <span class="unseen">, {sideName(side)}, </span>
        <small>
          {link && (
            <span class={link.isUp ? 'signal up' : 'signal'} role="img" aria-label={link.label} title={link.label} />
          )}
          {note}
        </small>
      </p>
      {dial && <Time {...dial} side={side} />}
      {href && (
        <a href={href}>
          <span class="unseen">{name}</span>
        </a>
      )}
    </div>
  );
}
