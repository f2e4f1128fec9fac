import { useEffect, useReducer } from 'preact/hooks';
import type { Side } from '../../rules/board.ts';
import { type Clock, timeLeft } from '../../rules/clock.ts';
import { type Game, sideToMove } from '../../rules/game.ts';
import { Mark } from '../board/Mark.tsx';
import { sideName } from '../settings/appearance.ts';
import { formatTime, LOW_TIME_MS } from './time.ts';

export interface Seated {
  readonly side: Side;
  readonly name: string;
  /** A second line, such as the score or the level. */
  readonly note: string;
}

function Time({ clock, side, isRunning }: { clock: Clock; side: Side; isRunning: boolean }) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const timer = isRunning ? setInterval(redraw, 100) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  const left = timeLeft(clock, side, Date.now());
  return (
    <span
      class={left < LOW_TIME_MS ? 'time low' : 'time'}
      role="timer"
      aria-label={`${sideName(side)} ${formatTime(left)}`}
    >
      {formatTime(left)}
    </span>
  );
}

/** A player's card. It is lit on their turn, and when they have won. */
export function Seat({ game, side, name, note }: Seated & { game: Game }) {
  const isLit = (game.outcome ? game.outcome.winner : sideToMove(game)) === side;
  return (
    <div class={isLit ? 'seat lit' : 'seat'}>
      <Mark side={side} />
      <p>
        <b>{name}</b>
        <span class="unseen">, {sideName(side)}, </span>
        <small>{note}</small>
      </p>
      {game.clock && <Time clock={game.clock} side={side} isRunning={isLit && game.clock.since !== null} />}
    </div>
  );
}
