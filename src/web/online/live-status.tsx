// What the status line says in a live game.

import type { ComponentChildren } from 'preact';
import { hasBegun, LEAVE_MS } from '../../online/fair-play.ts';
import type { Snapshot } from '../../protocol/game.ts';
import { sideToAct } from '../../rules/opening.ts';
import { sideName } from '../board/theme.ts';
import { describeFailure } from '../messages/failures.ts';
import { messages } from '../messages/language.ts';
import { useNow } from '../play/now.ts';
import { isChoosingSides, openingStatus, playerName, viewerOf } from '../play/opening.ts';
import { Countdown } from './Countdown.tsx';
import type { LiveGame } from './live-game.ts';

/** The countdown of the stalling rule shows only for this last part. */
export const STALL_WARNING_MS = 30_000;

export interface LiveView {
  readonly live: LiveGame;
  readonly snapshot: Snapshot;
  /** When the snapshot came. */
  readonly at: number;
}

export function describeToast({ toast: { value: toast }, game }: LiveGame): string | undefined {
  if (!toast) return undefined;
  const t = messages().game;
  if (toast.type === 'said') return t.says(playerName(game.value, toast.side), t.phrases[toast.phrase]);
  return toast.type === 'error' ? describeFailure(toast.code) : t.drawRefused;
}

function warning({ live, snapshot, at }: LiveView) {
  const t = messages().game;
  const game = live.game.value;
  for (const { kind, side, ms } of snapshot.countdowns) {
    if (kind === 'time' || (kind === 'idle' && at + ms - Date.now() > STALL_WARNING_MS)) continue;
    const guidance =
      kind === 'start' &&
      isChoosingSides(game) &&
      `${openingStatus(game, viewerOf(game, live.side))?.detail} ${messages().swap2.abortedIn}`;
    return (
      <>
        {guidance || (kind === 'meeting' || !side ? t.meeting : t[kind](playerName(game, side)))}{' '}
        <Countdown endsAt={at + ms} />
      </>
    );
  }
  return undefined;
}

/** The server counts from when it finds the player gone, which is no sooner than they last heard it. */
function Disconnected({ live }: LiveView) {
  const t = messages().game;
  const now = useNow(1000);
  if (!live.side) return <>{t.gameKept}</>;
  const endsAt = live.socket.lastMessageAt + LEAVE_MS;
  let risk: ComponentChildren = (
    <>
      {t.mayLose} <Countdown endsAt={endsAt} />
    </>
  );
  if (now > endsAt) risk = t.mayHaveLost;
  if (!hasBegun(live.game.value)) risk = t.mayAbort;
  return (
    <>
      {live.unconfirmed.value && t.moveKept} {risk}
    </>
  );
}

export function statusOf(context: LiveView) {
  const { live } = context;
  const t = messages();
  const game = live.game.value;
  if (!live.socket.isConnected.value) return { headline: t.game.reconnecting, detail: <Disconnected {...context} /> };
  if (live.isServerUnavailable) return { headline: t.game.notStored, detail: t.game.noTimeLost };
  const mover = sideToAct(game);
  const opening = openingStatus(game, viewerOf(game, live.side));
  const toast = describeToast(live) ?? (game.drawOffer ? t.friend.offers(playerName(game, game.drawOffer)) : undefined);
  const countdown = warning(context);
  return {
    headline: opening?.headline ?? (mover === live.side ? t.status.yourTurn : t.status.turn)(sideName(mover)),
    detail:
      countdown && toast ? (
        <>
          {toast} · {countdown}
        </>
      ) : (
        (countdown ?? toast ?? opening?.detail)
      ),
  };
}
