// What the status line says in an online game, and which buttons stand under it.

import type { ComponentChildren } from 'preact';
import { hasBegun, LEAVE_MS } from '../../online/fair-play.ts';
import type { Snapshot } from '../../protocol/game.ts';
import { PAGES } from '../../protocol/pages.ts';
import { opponent } from '../../rules/board.ts';
import { sideToMove } from '../../rules/game.ts';
import type { Outcome } from '../../rules/outcome.ts';
import { sideName } from '../board/theme.ts';
import { describeFailure } from '../messages/failures.ts';
import { messages } from '../messages/language.ts';
import type { Command } from '../play/Actions.tsx';
import type { useConfirm } from '../play/confirm.ts';
import type { Panel } from '../play/GameScreen.tsx';
import { useNow } from '../play/now.ts';
import { pictureCommand } from '../play/picture.ts';
import { captionFor, describeOutcome, resultFor } from '../play/status.ts';
import { describeTerms, formatRatingChange, nameOf } from '../players/names.ts';
import { Countdown } from './Countdown.tsx';
import type { LiveGame } from './live-game.ts';

/** The countdown of the stalling rule shows only for this last part. */
export const STALL_WARNING_MS = 30_000;

interface PanelContext {
  readonly live: LiveGame;
  readonly snapshot: Snapshot;
  /** When the snapshot came. */
  readonly at: number;
  readonly confirm: ReturnType<typeof useConfirm>;
  /** The button that opens the phrases. */
  readonly talk: Command;
  /** Shown only once the game is over. */
  readonly review: Command;
  navigate(path: string): void;
}

function describeToast({ toast: { value: toast } }: LiveGame): string | undefined {
  if (!toast) return undefined;
  const t = messages().game;
  if (toast.type === 'said') return t.says(sideName(toast.side), t.phrases[toast.phrase]);
  return toast.type === 'error' ? describeFailure(toast.code) : t.drawRefused;
}

function warning({ snapshot, at }: PanelContext) {
  const t = messages().game;
  for (const { kind, side, ms } of snapshot.countdowns) {
    if (kind === 'time' || (kind === 'idle' && at + ms - Date.now() > STALL_WARNING_MS)) continue;
    return (
      <>
        {kind === 'meeting' || !side ? t.meeting : t[kind](sideName(side))} <Countdown endsAt={at + ms} />
      </>
    );
  }
  return undefined;
}

function endedPanel({ live, snapshot, talk, review, navigate }: PanelContext, outcome: Outcome): Panel {
  const t = messages();
  const { side } = live;
  const { rematch, ratingChange, players } = snapshot;
  const headline = describeOutcome(outcome);
  const lobby: Command = { label: t.game.lobby, icon: 'globe', run: () => navigate(PAGES.online) };
  const picture =
    side && outcome.reason !== 'aborted'
      ? [pictureCommand(live.game.value, captionFor(outcome, side, nameOf(players[opponent(side)])))]
      : [];
  const leaving = snapshot.moves.length > 0 ? [review, ...picture, lobby] : [lobby];
  let detail = describeTerms(snapshot.control, snapshot.rated);
  if (outcome.reason === 'aborted') detail = t.game.abortedCost;
  const told = (text: string): Panel => {
    if (!side || outcome.reason === 'aborted') return { headline, detail: text };
    const result = resultFor(outcome, side);
    return { ...result, detail: `${result.detail} ${text}` };
  };
  if (!side || rematch?.state === 'started') return { ...told(detail), commands: leaving };

  if (ratingChange)
    detail = t.game.newRating((players[side].rating ?? 0) + ratingChange[side], formatRatingChange(ratingChange[side]));
  const offer: Command = {
    label: t.friend.rematch,
    icon: 'again',
    primary: true,
    run: () => live.send({ type: 'rematch', action: 'offer' }),
  };
  const decline = (label: string): Command => ({
    label,
    icon: 'close',
    run: () => live.send({ type: 'rematch', action: 'decline' }),
  });
  let commands = [offer, talk, ...leaving];
  if (rematch?.state === 'offered') {
    const isOwn = rematch.side === side;
    detail = isOwn ? t.game.rematchSent : t.game.rematchAsked;
    commands = isOwn ? [decline(t.online.cancel), talk, ...leaving] : [offer, decline(t.friend.refuse), ...leaving];
  } else if (rematch && rematch.side !== side) {
    detail = rematch.state === 'left' ? t.failures['opponent-left'] : t.game.rematchRefused;
  }
  return { ...told(describeToast(live) ?? detail), commands };
}

/** The server counts from when it finds the player gone, which is no sooner than they last heard it. */
function Disconnected({ live, snapshot }: PanelContext) {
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
  if (!hasBegun(snapshot)) risk = t.mayAbort;
  return (
    <>
      {live.unconfirmed.value && t.moveKept} {risk}
    </>
  );
}

function statusOf(context: PanelContext) {
  const { live } = context;
  const t = messages();
  const game = live.game.value;
  if (!live.socket.isConnected.value) return { headline: t.game.reconnecting, detail: <Disconnected {...context} /> };
  if (live.isServerUnavailable) return { headline: t.game.notStored, detail: t.game.noTimeLost };
  const mover = sideToMove(game);
  const toast = describeToast(live) ?? (game.drawOffer ? t.friend.offers(sideName(game.drawOffer)) : undefined);
  const countdown = warning(context);
  return {
    headline: (mover === live.side ? t.status.yourTurn : t.status.turn)(sideName(mover)),
    detail:
      countdown && toast ? (
        <>
          {toast} · {countdown}
        </>
      ) : (
        (countdown ?? toast)
      ),
  };
}

export function panelOf(context: PanelContext): Panel {
  const { live, snapshot, confirm, talk, navigate } = context;
  const t = messages();
  const { side } = live;
  const game = live.game.value;
  if (game.outcome) return endedPanel(context, game.outcome);

  const status = statusOf(context);
  if (!side)
    return { ...status, commands: [{ label: t.game.lobby, icon: 'globe', run: () => navigate(PAGES.online) }] };
  if (confirm.question) return confirm.question;

  const draw = (action: 'offer' | 'accept' | 'decline') => () => live.send({ type: 'draw', action });
  const resign = () => live.send({ type: 'resign' });
  if (!hasBegun(snapshot) && game.drawOffer === null) {
    return {
      ...status,
      commands: [
        talk,
        confirm.ask(t.game.askAbort, t.game.abortedCost, { label: t.game.abort, icon: 'close', run: resign }),
      ],
    };
  }
  const commands: Command[] =
    game.drawOffer === opponent(side)
      ? [
          { label: t.game.acceptDraw, icon: 'check', primary: true, run: draw('accept') },
          { label: t.friend.refuse, icon: 'close', dismisses: true, run: draw('decline') },
        ]
      : [talk, { label: t.friend.draw, icon: 'draw', run: draw('offer') }];
  return { ...status, commands: [...commands, confirm.resign(side, resign)] };
}
