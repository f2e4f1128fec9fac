import { useLayoutEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { LEVELS } from '../../engine/levels.ts';
import { pointsAt } from '../../online/points.ts';
import { PAGES } from '../../protocol/pages.ts';
import { SIDES } from '../../rules/board.ts';
import { movesBy, sideToMove } from '../../rules/game.ts';
import { sideName } from '../board/theme.ts';
import { CHARACTERS } from '../ladder/characters.ts';
import { hasBeaten } from '../ladder/record.ts';
import { messages } from '../messages/language.ts';
import { usePuzzleSearch } from '../mistakes/search.ts';
import type { Command } from '../play/Actions.tsx';
import { useAssist } from '../play/assist.ts';
import { useConfirm } from '../play/confirm.ts';
import { GameScreen, type Panel } from '../play/GameScreen.tsx';
import { useReviewCommand } from '../play/review.ts';
import { useShownGame } from '../play/shown-game.ts';
import { standing } from '../points/points.ts';
import { resultPanel } from './result.ts';
import { Setup } from './Setup.tsx';
import { computerSeats } from './seats.tsx';
import { computerGame, dispatch, hasFailed, makePractice, restart, retry, start } from './state.ts';

/** Starts the game that the address asks for. If that would end another, it returns the question to ask first. */
function useRequestedGame(): Panel | undefined {
  const t = messages();
  const { query, route } = useLocation();
  const played = computerGame.value;
  const level = LEVELS.find((known) => known === query.level);
  const side = SIDES.find((known) => known === query.side) ?? played.side;
  const isInPlay = !played.game.outcome && movesBy(played.game, played.side) > 0;
  const isAsked = isInPlay && (level !== played.level || side !== played.side);
  const keep = () => route(PAGES.computer, true);
  const begin = () => {
    restart(level, side);
    keep();
  };
  useLayoutEffect(() => void (level && !isAsked && (isInPlay ? keep() : begin())), [level, isAsked]);
  if (!level || !isAsked) return undefined;
  return {
    headline: t.ladder.askSwitch(CHARACTERS[level].name),
    detail: t.play.abandonCost,
    isQuestion: true,
    commands: [
      { label: t.play.newGame, icon: 'plus', primary: true, run: begin },
      { label: t.play.cancel, icon: 'close', dismisses: true, run: keep },
    ],
  };
}

export function ComputerPage() {
  useLayoutEffect(start, []);
  const t = messages();
  const { route } = useLocation();
  const request = useRequestedGame();
  const played = computerGame.value;
  const { game, side } = played;
  useShownGame(played.id);
  usePuzzleSearch(game.outcome !== null);
  const hasBegun = movesBy(game, side) > 0;
  const isPlayersTurn = !game.outcome && sideToMove(game) === side;
  // The computer's reply leaves a question standing; the player's next move withdraws it.
  const confirm = useConfirm(`${played.id} ${movesBy(game, side)}`);

  const question = request ?? confirm.question;

  const isAtStake = !played.practice && (pointsAt(played.level) > 0 || !hasBeaten(played.level, side));
  const reviewOf = useReviewCommand();
  const assist = useAssist(played.id, game, isPlayersTurn, (command) => {
    const { pressed: _, ...button } = command;
    const run = () => {
      makePractice();
      command.run();
    };
    return isAtStake ? confirm.ask(t.assist.ask, t.computer.practiceCost, { ...button, run }) : { ...command, run };
  });

  const panel = (): Panel => {
    if (game.outcome) return resultPanel(played, game.outcome, reviewOf(game), route);
    if (question) return question;
    const startAgain = confirm.abandon(() => restart());
    if (hasFailed.value) {
      const again: Command = { label: t.computer.retry, icon: 'again', primary: true, run: retry };
      return { headline: t.computer.failed, detail: t.computer.failedHint, commands: [again, startAgain] };
    }
    const headline = (isPlayersTurn ? t.status.yourTurn : t.status.thinking)(sideName(sideToMove(game)));
    if (!hasBegun) {
      return { headline, intro: t.ladder.about[played.level], setup: <Setup level={played.level} side={side} /> };
    }
    const undo: Command = { label: t.play.undo, icon: 'undo', run: () => dispatch({ type: 'undo', side }) };
    const commands = [
      isAtStake ? confirm.ask(t.computer.askUndo, t.computer.practiceCost, undo) : undo,
      confirm.resign(side, () => dispatch({ type: 'resign', side })),
      startAgain,
    ];
    return { headline, commands };
  };

  return (
    <GameScreen
      title={t.home.computer}
      game={game}
      seats={computerSeats(played, standing.value.points)}
      panel={panel()}
      assist={hasBegun && !game.outcome && !question && !hasFailed.value ? assist : undefined}
      onMove={isPlayersTurn && !request ? (point) => dispatch({ type: 'move', side, point }) : undefined}
    />
  );
}
