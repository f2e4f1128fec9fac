// What the status line says in a slow game.

import { hasBegun, OFFER_WAIT_PLIES } from '../../online/fair-play.ts';
import type { Snapshot } from '../../protocol/game.ts';
import type { Side } from '../../rules/board.ts';
import type { Game } from '../../rules/game.ts';
import { sideToAct } from '../../rules/opening.ts';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { openingStatus, playerName, viewerOf } from '../play/opening.ts';
import { describeLastStep } from '../play/status.ts';
import { me } from '../session/session.ts';
import type { SlowGame } from '../slow/format.ts';
import { gameOf } from '../slow/games.ts';
import { describeTimeLeft } from '../slow/time-left.ts';

interface SlowView extends SlowGame {
  readonly game: Game;
  /** Undefined for a spectator. */
  readonly side: Side | undefined;
  readonly now: number;
  /** Said in place of anything else that has happened. */
  readonly news: string | undefined;
}

/** A phrase is shown until the player whom it is for has moved. */
export function describePhrase(snapshot: Snapshot, ownSide: Side | undefined): string | undefined {
  const { said = [], moves } = snapshot;
  const t = messages().game;
  const isNews = ({ side, ply }: (typeof said)[number]) => ply >= moves.length - Number(side !== ownSide);
  const latest = said.filter(isNews).pop();
  return latest && t.says(playerName(gameOf(snapshot), latest.side), t.phrases[latest.phrase]);
}

function describeState({ snapshot, game, side }: SlowView): string {
  const t = messages();
  const lastMove = describeLastStep(game);
  // A reminder's link often opens in a chat app's own browser, which has no session.
  if (!side) return me.value ? lastMove : t.slow.watching;
  if (game.drawOffer) return `${t.friend.offers(playerName(game, game.drawOffer))}.`;
  const isOwnTurn = side === sideToAct(game);
  const refusedAt = (snapshot.offerFrom?.[side] ?? -Infinity) - OFFER_WAIT_PLIES;
  if (refusedAt >= game.moves.length - Number(isOwnTurn)) return t.game.drawRefused;
  return (
    describePhrase(snapshot, side) ??
    (isOwnTurn ? (openingStatus(game, 'actor')?.detail ?? lastMove) || t.status.begin : t.slow.mayLeave)
  );
}

export function statusOf(view: SlowView) {
  const { game, side, dueAt, now, news } = view;
  const t = messages();
  const mover = sideToAct(game);
  const mayAbort = !hasBegun(game) && now < (dueAt ?? 0);
  return {
    headline:
      openingStatus(game, viewerOf(game, side))?.headline ??
      (side === mover ? t.status.yourTurn : t.status.turn)(sideName(mover)),
    detail: `${news ?? describeState(view)} ${describeTimeLeft(dueAt, now)}${mayAbort ? t.slow.orAborted : ''}.`,
  };
}
