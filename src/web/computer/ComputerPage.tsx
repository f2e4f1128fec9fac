import { useLayoutEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { pointsAt } from '../../online/points.ts';
import { sideToMove } from '../../rules/game.ts';
import { lastStepOf, sideToAct } from '../../rules/opening.ts';
import { isDefaultRules } from '../../rules/ruleset.ts';
import { sideName } from '../board/theme.ts';
import { hasBeaten } from '../ladder/record.ts';
import { messages } from '../messages/language.ts';
import { usePuzzleSearch } from '../mistakes/search.ts';
import type { Command } from '../play/Actions.tsx';
import { useAssist } from '../play/assist.ts';
import { useConfirm } from '../play/confirm.ts';
import { GameScreen, type Panel } from '../play/GameScreen.tsx';
import { choiceCommands, isChoosingSides, openingStatus } from '../play/opening.ts';
import { RulesPicker, rulesToggle } from '../play/RulesPicker.tsx';
import { useReviewCommand } from '../play/review.ts';
import { useShownGame } from '../play/shown-game.ts';
import { standing } from '../points/points.ts';
import { useKeyedState } from '../ui/keyed-state.ts';
import { useRequestedGame } from './request.ts';
import { resultPanel } from './result.ts';
import { Setup } from './Setup.tsx';
import { computerSeats } from './seats.tsx';
import { computerGame, dispatch, hasFailed, makePractice, restart, retry, start } from './state.ts';

export function ComputerPage() {
  useLayoutEffect(start, []);
  const t = messages();
  const { route } = useLocation();
  const request = useRequestedGame();
  const played = computerGame.value;
  const { game, side } = played;
  useShownGame(played.id);
  usePuzzleSearch(game.outcome !== null);
  const hasBegun = lastStepOf(game, side) >= 0 || played.studiedPlies !== undefined;
  const isPlayersTurn = !game.outcome && sideToAct(game) === side;
  const choices = isPlayersTurn ? choiceCommands(game, (choice) => dispatch({ type: 'choose', side, choice })) : [];
  const [shown, setShown] = useKeyedState<'rules' | 'level'>(hasBegun);
  // The computer's reply leaves a question standing; the player's next move withdraws it.
  const confirm = useConfirm(`${played.id} ${lastStepOf(game, side)}`);

  const question = request ?? confirm.question;

  const isAtStake =
    !played.practice && isDefaultRules(game) && (pointsAt(played.level) > 0 || !hasBeaten(played.level, side));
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
    const opening = openingStatus(game, isPlayersTurn ? 'actor' : 'opponent');
    const status = opening ?? { headline, intro: t.ladder.about[played.level] };
    if (shown === 'rules')
      return { ...status, setup: <RulesPicker rules={game} onChoose={(rules) => restart({ rules })} /> };
    if (!hasBegun && choices.length > 0 && !shown) return { ...status, commands: choices };
    if (!hasBegun) return { ...status, setup: <Setup {...played} /> };
    const undo: Command = { label: t.play.undo, icon: 'undo', run: () => dispatch({ type: 'undo', side }) };
    const mayUndo = lastStepOf(game, side) >= (played.studiedPlies ?? 0);
    const commands = [
      ...(mayUndo ? [isAtStake ? confirm.ask(t.computer.askUndo, t.computer.practiceCost, undo) : undo] : []),
      ...(opening ? [] : [confirm.resign(game, side, () => dispatch({ type: 'resign', side }))]),
      startAgain,
    ];
    return { ...status, commands };
  };

  // Where the computer has opened, the choice of a side stands in the place of the choice of a level.
  const toggle = (name: 'rules' | 'level') => () => setShown(shown === name ? undefined : name);
  const toggles = [rulesToggle(shown === 'rules', toggle('rules'))];
  if (choices.length > 0)
    toggles.push({ label: t.computer.level, icon: 'ladder', pressed: shown === 'level', run: toggle('level') });
  const help = hasBegun ? !isChoosingSides(game) && assist : { commands: toggles, isForSetup: true };

  return (
    <GameScreen
      title={t.home.computer}
      game={game}
      seats={computerSeats(played, standing.value.points)}
      panel={panel()}
      assist={help && !game.outcome && !question && !hasFailed.value ? help : undefined}
      onMove={
        isPlayersTurn && !request && choices.length === 0
          ? (point) => dispatch({ type: 'move', side, point })
          : undefined
      }
    />
  );
}
