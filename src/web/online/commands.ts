// The buttons and the result that live and slow games share.

import { useState } from 'preact/hooks';
import { hasBegun } from '../../online/fair-play.ts';
import type { PlayerMessage, Snapshot } from '../../protocol/game.ts';
import { PHRASES } from '../../protocol/phrases.ts';
import { opponent, type Side } from '../../rules/board.ts';
import type { Game } from '../../rules/game.ts';
import { sideToAct } from '../../rules/opening.ts';
import type { Outcome } from '../../rules/outcome.ts';
import { isTournamentRules } from '../../rules/ruleset.ts';
import { messages } from '../messages/language.ts';
import type { Command } from '../play/Actions.tsx';
import { useConfirm } from '../play/confirm.ts';
import type { Panel } from '../play/GameScreen.tsx';
import { choiceCommands } from '../play/opening.ts';
import { pictureCommand } from '../play/picture.ts';
import { useReviewCommand } from '../play/review.ts';
import { captionFor, describeOutcome, resultFor } from '../play/status.ts';
import { describeTerms, formatRatingChange, nameOf } from '../players/names.ts';

interface GameView {
  readonly snapshot: Snapshot;
  readonly game: Game;
  /** Undefined for a spectator. */
  readonly side: Side | undefined;
  /** A phrase or a refusal. */
  readonly toast: string | undefined;
  /** The button that leads away from the game. */
  readonly leave: Command;
  send(message: PlayerMessage): void;
}

function endedPanel(view: GameView, outcome: Outcome, talk: Command, review: Command): Panel {
  const t = messages();
  const { snapshot, game, side, leave, send } = view;
  const { rematch, ratingChange, players } = snapshot;
  const isAborted = outcome.reason === 'aborted';
  const picture =
    side && !isAborted ? [pictureCommand(game, captionFor(outcome, side, nameOf(players[opponent(side)])))] : [];
  const leaving = snapshot.moves.length > 0 ? [review, ...picture, leave] : [leave];
  let detail = isAborted
    ? snapshot.tournamentId
      ? t.game.forfeited
      : t.game.abortedCost
    : describeTerms(snapshot.control, snapshot);
  const told = (text: string): Panel => {
    if (!side || isAborted) return { headline: describeOutcome(outcome), detail: text };
    const result = resultFor(outcome, side);
    return { ...result, detail: `${result.detail} ${text}` };
  };
  if (!side || rematch?.state === 'started') return { ...told(detail), commands: leaving };

  if (ratingChange) {
    const describe = (isTournamentRules(game) ? t.rules : snapshot.daysPerMove ? t.slow : t.game).newRating;
    detail = describe((players[side].rating ?? 0) + ratingChange[side], formatRatingChange(ratingChange[side]));
  }
  if (snapshot.tournamentId)
    return { ...told(view.toast ?? detail), commands: [{ ...leave, primary: true }, talk, ...leaving.slice(0, -1)] };
  const offer: Command = {
    label: t.friend.rematch,
    icon: 'again',
    primary: true,
    run: () => send({ type: 'rematch', action: 'offer' }),
  };
  const decline = (label: string): Command => ({
    label,
    icon: 'close',
    run: () => send({ type: 'rematch', action: 'decline' }),
  });
  let commands = [offer, talk, ...leaving];
  if (rematch?.state === 'offered') {
    const isOwn = rematch.side === side;
    detail = isOwn ? t.game.rematchSent : t.game.rematchAsked;
    commands = isOwn ? [decline(t.online.cancel), talk, ...leaving] : [offer, decline(t.friend.refuse), ...leaving];
  } else if (rematch && rematch.side !== side) {
    detail = rematch.state === 'left' ? t.failures['opponent-left'] : t.game.rematchRefused;
  }
  return { ...told(view.toast ?? detail), commands };
}

function commandsInPlay(
  { snapshot, game, send }: GameView,
  side: Side,
  talk: Command,
  confirm: ReturnType<typeof useConfirm>,
): Command[] {
  const t = messages();
  const draw = (action: 'offer' | 'accept' | 'decline') => () => send({ type: 'draw', action });
  const resign = () => send({ type: 'resign' });
  const giveUp = hasBegun(game)
    ? confirm.resign(game, side, resign)
    : confirm.ask(t.game.askAbort, snapshot.tournamentId ? t.game.forfeited : t.game.abortedCost, {
        label: t.game.abort,
        icon: 'close',
        run: resign,
      });
  const choices = side === sideToAct(game) ? choiceCommands(game, (choice) => send({ type: 'choose', choice })) : [];
  // As a slow game's moves are, its choices are confirmed.
  const asked = (choice: Command) =>
    snapshot.daysPerMove
      ? { ...confirm.ask(choice.label, t.slow.final, { ...choice, label: t.slow.send }), label: choice.label }
      : choice;
  if (choices.length > 0 && game.drawOffer !== opponent(side)) return [...choices.map(asked), giveUp];
  if (!hasBegun(game) && game.drawOffer === null) return [talk, giveUp];
  const commands: Command[] =
    game.drawOffer === opponent(side)
      ? [
          { label: t.game.acceptDraw, icon: 'check', primary: true, run: draw('accept') },
          { label: t.friend.refuse, icon: 'close', dismisses: true, run: draw('decline') },
        ]
      : [talk, { label: t.friend.draw, icon: 'draw', run: draw('offer') }];
  return [...commands, giveUp];
}

/** `inPlay` makes the panel of a game that goes on, from the buttons that any such game has. */
export function useOnlinePanel(view: GameView, inPlay: (commands: readonly Command[]) => Panel): Panel {
  const t = messages();
  const { snapshot, game, side, send } = view;
  const confirm = useConfirm(String(hasBegun(game)));
  const [isTalking, setTalking] = useState(false);
  const review = useReviewCommand()(game, { x: nameOf(snapshot.players.x), o: nameOf(snapshot.players.o) });
  const talk: Command = { label: t.game.talk, icon: 'talk', run: () => setTalking(true) };
  const panel = game.outcome
    ? endedPanel(view, game.outcome, talk, review)
    : (confirm.question ?? inPlay(side ? commandsInPlay(view, side, talk, confirm) : [view.leave]));
  if (!isTalking) return panel;
  const phrases = PHRASES.map((phrase) => ({
    label: t.game.phrases[phrase],
    run() {
      send({ type: 'say', phrase });
      setTalking(false);
    },
  }));
  return { ...panel, commands: [...phrases, { label: t.play.cancel, dismisses: true, run: () => setTalking(false) }] };
}
