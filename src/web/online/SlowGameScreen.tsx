import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { makePoint } from '../../notation/pos.ts';
import type { PlayerMessage, Snapshot } from '../../protocol/game.ts';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { NOTIFICATION_KINDS } from '../../protocol/push.ts';
import type { Point } from '../../rules/board.ts';
import { choicesOffered, sideToAct } from '../../rules/opening.ts';
import { failureOf, request } from '../api/http.ts';
import { describeFailure } from '../messages/failures.ts';
import { linkTo, messages } from '../messages/language.ts';
import type { Command } from '../play/Actions.tsx';
import { GameScreen, type Panel } from '../play/GameScreen.tsx';
import { useNow } from '../play/now.ts';
import { playSoundForChange } from '../play/sound.ts';
import { chooseKinds, declinePush, noteSlowMove, shouldOfferPush } from '../push/subscription.ts';
import { me, returnAfterSigningIn } from '../session/session.ts';
import type { SlowGame } from '../slow/format.ts';
import { gameOf, keepSnapshot, ownSide } from '../slow/games.ts';
import { describeTimeLeft } from '../slow/time-left.ts';
import { lastSync, turns } from '../slow/turns.ts';
import { pendingMove, playMove, sending, unsentMoves } from '../slow/unsent.ts';
import { useKeyedState } from '../ui/keyed-state.ts';
import { shareText } from '../ui/share-text.ts';
import { useOnlinePanel } from './commands.ts';
import { useFollowRematch } from './rematch.ts';
import { seatsOf, titleOf } from './seats.ts';
import { describePhrase, statusOf } from './slow-status.ts';

function pushQuestion(): Panel {
  const t = messages().push;
  return {
    headline: t.ask,
    detail: t.reason,
    isQuestion: true,
    commands: [
      { label: t.yes, icon: 'bell', primary: true, run: () => void chooseKinds(NOTIFICATION_KINDS) },
      { label: t.no, icon: 'close', dismisses: true, run: declinePush },
    ],
  };
}

export function SlowGameScreen({ snapshot, dueAt, isStale }: SlowGame & { isStale: boolean }) {
  const t = messages();
  const { id } = snapshot;
  const { route } = useLocation();
  const side = ownSide(snapshot);
  const pending = pendingMove(snapshot);
  const latest = gameOf(snapshot, pending?.point);
  // The array keeps its identity while the moves are the same, so that a phrase does not clear the draft.
  const moves = useMemo(() => latest.moves, [String(latest.moves)]);
  const game = { ...latest, moves };
  const [draft, setDraft] = useKeyedState<Point>(moves);
  const [toast, setToast] = useKeyedState<string>(`${snapshot.version} ${lastSync.value.at}`);
  const [showsMore, setShowsMore] = useKeyedState<boolean>(snapshot.version);
  const [movedAt, setMovedAt] = useState<number>();
  const now = useNow(30_000);
  const isOwnTurn = !game.outcome && side === sideToAct(game);
  const mayMove = isOwnTurn && !pending && choicesOffered(game).length === 0;
  useFollowRematch(snapshot);
  const heard = useRef(game);
  useEffect(() => {
    if (!heard.current.outcome) playSoundForChange(heard.current, game, game.outcome?.winner === side);
    heard.current = game;
  }, [moves, game.outcome?.reason]);

  const send = (message: PlayerMessage) =>
    request<Snapshot>(`games/${id}/messages`, message).then(keepSnapshot, (error) =>
      setToast(describeFailure(failureOf(error))),
    );
  const nextId = turns.value.own.find((other) => other.snapshot.id !== id)?.snapshot.id;
  const next: Command[] = nextId
    ? [{ label: t.slow.next, icon: 'next', primary: true, run: () => route(pathTo('game', nextId)) }]
    : [];
  const remind: Command = {
    label: t.slow.remind,
    icon: 'bell',
    run: () =>
      void shareText(`${t.slow.reminder} ${linkTo(pathTo('game', id))}`).then(
        (isCopied) => isCopied && setToast(t.slow.copied),
      ),
  };
  const signIn: Command = {
    label: t.account.modes.login,
    icon: 'person',
    run() {
      returnAfterSigningIn(pathTo('game', id));
      route(PAGES.account);
    },
  };

  // A phone has room for four buttons.
  const whileWaiting = (commands: readonly Command[]): readonly Command[] => {
    if (game.drawOffer && game.drawOffer !== side) return [...next, ...commands];
    if (showsMore)
      return [...commands, { label: t.play.cancel, icon: 'close', dismisses: true, run: () => setShowsMore(false) }];
    const more: Command = { label: t.slow.more, icon: 'more', run: () => setShowsMore(true) };
    return [...next, remind, ...commands.slice(0, 1), more];
  };

  const inPlay = (commands: readonly Command[]): Panel => {
    if (mayMove && draft !== undefined) {
      const point = makePoint(draft, game.size);
      const run = () => {
        setMovedAt(moves.length + 1);
        void playMove(snapshot, point).then(noteSlowMove);
      };
      const cancel: Command = { label: t.play.cancel, icon: 'close', dismisses: true, run: () => setDraft(undefined) };
      const confirm: Command = { label: t.slow.send, icon: 'check', primary: true, run };
      return { headline: t.slow.ask(point), detail: t.slow.final, isQuestion: true, commands: [confirm, cancel] };
    }
    if (pending && sending.value.includes(id)) return { headline: t.slow.sending, commands: next };
    if (pending)
      return { headline: t.slow.notSent, detail: `${t.slow.kept} ${describeTimeLeft(dueAt, now)}.`, commands: next };
    if (movedAt === moves.length && !isOwnTurn && !game.drawOffer && shouldOfferPush.value) return pushQuestion();
    const status = statusOf({
      snapshot,
      game,
      side,
      dueAt,
      now,
      news: toast ?? (isStale ? t.slow.lastSeen : undefined),
    });
    if (!side) return { ...status, commands: me.value ? commands : [signIn, ...commands] };
    return { ...status, commands: isOwnTurn ? commands : whileWaiting(commands) };
  };
  const leave: Command = next[0]
    ? { ...next[0], primary: false }
    : { label: t.game.lobby, icon: 'globe', run: () => route(PAGES.online) };
  const isLate = unsentMoves.value[id]?.isLate;
  const endedToast =
    toast ??
    (isLate
      ? `${t.slow.late}.`
      : snapshot.rematch || snapshot.ratingChange
        ? undefined
        : describePhrase(snapshot, side));
  const panel = useOnlinePanel({ snapshot, game, side, toast: endedToast, leave, send }, inPlay);
  return (
    <GameScreen
      title={titleOf(snapshot)}
      game={game}
      seats={seatsOf(snapshot, side)}
      panel={panel}
      draft={{ point: mayMove ? draft : undefined }}
      onMove={mayMove ? setDraft : undefined}
    />
  );
}
