import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useLocation, useRoute } from 'preact-iso';
import { hasBegun } from '../../online/fair-play.ts';
import type { Snapshot } from '../../protocol/game.ts';
import { pathTo } from '../../protocol/pages.ts';
import { PHRASES } from '../../protocol/phrases.ts';
import { opponent, type Side } from '../../rules/board.ts';
import { sideToMove } from '../../rules/game.ts';
import { useQuery } from '../api/hooks.ts';
import { messages } from '../messages/language.ts';
import type { Command } from '../play/Actions.tsx';
import { useConfirm } from '../play/confirm.ts';
import { GameScreen } from '../play/GameScreen.tsx';
import { useReviewCommand } from '../play/review.ts';
import type { SeatProps } from '../play/Seat.tsx';
import { playSound } from '../play/sound.ts';
import { LOW_TIME_MS } from '../play/time.ts';
import { formatRatingChange, nameOf, ratingOf } from '../players/names.ts';
import { addGameInPlay, refreshMe } from '../session/session.ts';
import { Pending } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';
import { useRerender } from '../ui/rerender.ts';
import { type LiveGame, liveGames, viewGame } from './live-game.ts';
import { takeFreshPairing } from './lobby.ts';
import { panelOf, STALL_WARNING_MS } from './panel.tsx';
import { requestWakeLock } from './wake-lock.ts';

interface Props {
  live: LiveGame;
  snapshot: Snapshot;
  at: number;
}

function seatOf({ live, snapshot, at }: Props, side: Side): SeatProps {
  const t = messages().game;
  const { players, clock, countdowns, ratingChange } = snapshot;
  const player = players[side];
  const has = (kind: string) => countdowns.some((countdown) => countdown.kind === kind && countdown.side === side);
  const isOwn = side === live.side;
  const isAway = isOwn ? !live.socket.isConnected.value : has('away');
  // The player's own clock stops on the screen when they move, until the server's snapshot corrects it.
  const movedAt = live.unconfirmed.value?.at;
  const left = (now: number) =>
    Math.max(0, (clock?.[side] ?? 0) - (has('time') ? Math.max(0, (movedAt ?? now) - at) : 0));
  return {
    side,
    name: nameOf(player),
    note: [ratingOf(player) || (isOwn && t.you), ratingChange && formatRatingChange(ratingChange[side])]
      .filter(Boolean)
      .join(' '),
    ...(player.rating !== undefined && snapshot.result && { href: pathTo('player', player.name) }),
    ...(!snapshot.result &&
      (isOwn || isAway) && { connection: { isConnected: !isAway, label: isAway ? t.notConnected : t.connected } }),
    ...(clock && { time: { left, isRunning: has('time') } }),
  };
}

/** Calls `action` once, when a countdown of this `kind` has `leftMs` to go. */
function useCountdownAlarm(
  { snapshot, at }: Props,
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

function Playing(props: Props) {
  const { live, snapshot } = props;
  const t = messages();
  const { route } = useLocation();
  const { side } = live;
  const game = live.game.value;
  const confirm = useConfirm(String(hasBegun(snapshot)));
  const [isTalking, setTalking] = useState(false);
  const reviewOf = useReviewCommand();
  const rerender = useRerender();
  const hasRung = useRef(false);

  const isOver = game.outcome !== null;
  useEffect(() => (isOver ? undefined : requestWakeLock()), [isOver]);
  useCountdownAlarm(props, 'idle', STALL_WARNING_MS, rerender);
  useCountdownAlarm(props, 'time', LOW_TIME_MS, (low) => {
    if (low !== side || hasRung.current) return;
    hasRung.current = true;
    playSound('low');
  });

  // A rematch that begins while this game is on the screen is opened for every viewer. An earlier one is not.
  const nextId = snapshot.rematch?.state === 'started' ? snapshot.rematch.gameId : undefined;
  const knownId = useRef(nextId);
  useEffect(() => {
    if (nextId && nextId !== knownId.current) route(pathTo('game', nextId), true);
  }, [nextId]);

  const talk: Command = { label: t.game.talk, icon: 'talk', run: () => setTalking(true) };
  const phrases = PHRASES.map((phrase) => ({
    label: t.game.phrases[phrase],
    run() {
      live.send({ type: 'say', phrase });
      setTalking(false);
    },
  }));
  const review = reviewOf(game, { x: nameOf(snapshot.players.x), o: nameOf(snapshot.players.o) });
  const panel = panelOf({ ...props, confirm, talk, review, navigate: route });
  const first = side ?? 'x';
  return (
    <GameScreen
      title={`${nameOf(snapshot.players.x)} – ${nameOf(snapshot.players.o)}`}
      game={game}
      seats={[seatOf(props, first), seatOf(props, opponent(first))]}
      panel={
        isTalking
          ? {
              ...panel,
              commands: [...phrases, { label: t.play.cancel, dismisses: true, run: () => setTalking(false) }],
            }
          : panel
      }
      onMove={!isOver && side === sideToMove(game) ? (point) => live.play(point) : undefined}
    />
  );
}

const LATE_SOCKET_MS = 3000;

export function GamePage() {
  const { id = '' } = useRoute().params;
  const live = liveGames.value.find((own) => own.id === id);
  const latest = live?.latest.value;
  const isFreshPairing = useMemo(() => takeFreshPairing(id), [id]);
  const [lateId, setLateId] = useState<string>();
  // A socket cannot say why it failed to open, so the game is also asked for, once. One that the lobby has just made
  // surely exists, so it is asked for only if its socket is late.
  const isAsked = !isFreshPairing || (lateId === id && !latest);
  const query = useQuery<Snapshot>(isAsked ? `games/${encodeURIComponent(id)}` : undefined);
  const isMissing = query.failure === 'not-found' || query.failure === 'malformed';
  useLayoutEffect(() => (isMissing ? undefined : viewGame(id)), [id, isMissing]);
  useEffect(() => {
    if (!isFreshPairing) return void refreshMe();
    addGameInPlay(id);
    const timer = setTimeout(() => setLateId(id), LATE_SOCKET_MS);
    return () => clearTimeout(timer);
  }, [id]);
  if (live && latest) return <Playing key={id} live={live} {...latest} />;
  return (
    <Page title={messages().online.title} class="narrow">
      <Pending {...query} failure={isMissing ? 'not-found' : query.failure} />
    </Page>
  );
}
