import { useEffect, useRef } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import type { Side } from '../../rules/board.ts';
import { choicesOffered, sideToAct } from '../../rules/opening.ts';
import { messages } from '../messages/language.ts';
import type { Command } from '../play/Actions.tsx';
import { GameScreen } from '../play/GameScreen.tsx';
import type { SeatProps } from '../play/Seat.tsx';
import { playSound } from '../play/sound.ts';
import { LOW_TIME_MS } from '../play/time.ts';
import { useRerender } from '../ui/rerender.ts';
import { useOnlinePanel } from './commands.ts';
import { describeToast, type LiveView, STALL_WARNING_MS, statusOf } from './live-status.tsx';
import { useFollowRematch } from './rematch.ts';
import { seatsOf, titleOf } from './seats.ts';
import { requestWakeLock } from './wake-lock.ts';

/** In a tournament, a player goes back to the standings this long after their game. */
const RESULT_MS = 5000;

function withClock({ live, snapshot, at }: LiveView, seat: SeatProps): SeatProps {
  const t = messages().game;
  const { clock, countdowns } = snapshot;
  const { side } = seat;
  const has = (kind: string) => countdowns.some((countdown) => countdown.kind === kind && countdown.side === side);
  const isOwn = side === live.side;
  const isAway = isOwn ? !live.socket.isConnected.value : has('away');
  // The player's own clock stops on the screen when they move, until the server's snapshot corrects it.
  const movedAt = live.unconfirmed.value?.at;
  const left = (now: number) =>
    Math.max(0, (clock?.[side] ?? 0) - (has('time') ? Math.max(0, (movedAt ?? now) - at) : 0));
  return {
    ...seat,
    ...(!snapshot.result &&
      (isOwn || isAway) && { connection: { isConnected: !isAway, label: isAway ? t.notConnected : t.connected } }),
    ...(clock && { time: { left, isRunning: has('time') } }),
  };
}

/** Calls `action` once, when a countdown of this `kind` has `leftMs` to go. */
function useCountdownAlarm(
  { snapshot, at }: LiveView,
  kind: string,
  leftMs: number,
  action: (side: Side | null) => void,
): void {
  useEffect(() => {
    const countdown = snapshot.countdowns.find((own) => own.kind === kind);
    if (!countdown) return;
    const timer = setTimeout(() => action(countdown.side), at + countdown.ms - leftMs - Date.now() + 20);
    return () => clearTimeout(timer);
  }, [snapshot]);
}

export function LiveGameScreen(view: LiveView) {
  const { live, snapshot } = view;
  const { route } = useLocation();
  const { side } = live;
  const game = live.game.value;
  const rerender = useRerender();
  const hasRung = useRef(false);

  const isOver = game.outcome !== null;
  useEffect(() => (isOver ? undefined : requestWakeLock()), [isOver]);
  useCountdownAlarm(view, 'idle', STALL_WARNING_MS, rerender);
  useCountdownAlarm(view, 'time', LOW_TIME_MS, (low) => {
    if (low !== side || hasRung.current) return;
    hasRung.current = true;
    playSound('low');
  });
  useFollowRematch(snapshot);

  const standings = snapshot.tournamentId && pathTo('tournament', snapshot.tournamentId);
  const wasOver = useRef(isOver);
  useEffect(() => {
    if (!standings || !side || !isOver || wasOver.current) return;
    const timer = setTimeout(() => route(standings, true), RESULT_MS);
    return () => clearTimeout(timer);
  }, [isOver]);

  const leave: Command = standings
    ? { label: messages().game.tournament, icon: 'cup', run: () => route(standings) }
    : { label: messages().game.lobby, icon: 'globe', run: () => route(PAGES.online) };
  const panel = useOnlinePanel(
    { snapshot, game, side, toast: describeToast(live), leave, send: (message) => live.send(message) },
    (commands) => ({ ...statusOf(view), commands }),
  );
  // Under Swap2 a player places several marks in a row, and each waits for the server to have the one before.
  const mayMove = !isOver && side === sideToAct(game) && choicesOffered(game).length === 0 && !live.unconfirmed.value;
  return (
    <GameScreen
      title={titleOf(snapshot)}
      game={game}
      seats={seatsOf(snapshot, side).map((seat) => withClock(view, seat))}
      panel={panel}
      onMove={mayMove ? (point) => live.play(point) : undefined}
    />
  );
}
