import { useLayoutEffect } from 'preact/hooks';
import { LEVELS } from '../../engine/levels.ts';
import { POINTS } from '../../online/points.ts';
import { SIDES } from '../../rules/board.ts';
import { movesBy, sideToMove } from '../../rules/game.ts';
import { Mark } from '../board/Mark.tsx';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import type { Command } from '../play/Actions.tsx';
import { useAssist } from '../play/assist.ts';
import { useConfirm } from '../play/confirm.ts';
import { GameScreen, type Panel } from '../play/GameScreen.tsx';
import { useReviewCommand } from '../play/review.ts';
import { useShownGame } from '../play/shown-game.ts';
import { describeLastMove, describeOutcome } from '../play/status.ts';
import { pointsFor, standing, statusOf } from '../points/points.ts';
import { describeWin } from '../points/Standing.tsx';
import type { ComputerGame } from '../storage/formats.ts';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { computerSeats } from './seats.ts';
import { computerGame, dispatch, hasFailed, makePractice, restart, retry, start } from './state.ts';

function Setup({ level, side }: Pick<ComputerGame, 'level' | 'side'>) {
  const t = messages();
  return (
    <>
      <RadioGroup
        label={t.computer.level}
        value={level}
        options={LEVELS.map((value) => ({
          value,
          label: t.levels[value],
          hint: POINTS[value] > 0 ? `+${t.points(POINTS[value])}` : t.computer.noPoints,
        }))}
        onChoose={(chosen) => restart(chosen, side)}
      />
      <RadioGroup
        label={t.computer.side}
        value={side}
        options={SIDES.map((value) => ({
          value,
          label: (
            <>
              <Mark side={value} />
              <span class="side-name">{sideName(value)}</span>{' '}
              <small>{value === 'x' ? t.computer.movesFirst : t.computer.movesSecond}</small>
            </>
          ),
        }))}
        onChoose={(chosen) => restart(level, chosen)}
      />
    </>
  );
}

/** What the finished game means for the player's points. */
function describeReward(played: ComputerGame): string {
  const t = messages();
  if (played.game.outcome?.winner !== played.side) return describeLastMove(played.game.moves, played.game.size);
  if (played.level === 'full') return t.computer.fullEarnsNothing;
  if (played.practice) return t.computer.practiceCost;
  const { state } = statusOf(played);
  if (state === 'repeated' || state === 'refused') return t.computer[state];
  if (pointsFor(played) === 0) return t.history.accountWins;
  const { points, best } = standing.value;
  return `${t.computer.earned(t.points(pointsFor(played)), t.points(points))} ${t.history.bestIs(describeWin(best))}`;
}

export function ComputerPage() {
  useLayoutEffect(start, []);
  const t = messages();
  const played = computerGame.value;
  const { game, side } = played;
  useShownGame(played.id);
  const hasBegun = movesBy(game, side) > 0;
  const isPlayersTurn = !game.outcome && sideToMove(game) === side;
  // The computer's reply leaves a question standing; the player's next move withdraws it.
  const confirm = useConfirm(`${played.id} ${movesBy(game, side)}`);

  const costsPoints = !played.practice && POINTS[played.level] > 0;
  const reviewOf = useReviewCommand();
  const assist = useAssist(played.id, game, isPlayersTurn, (command) => {
    const { pressed: _, ...button } = command;
    const run = () => {
      makePractice();
      command.run();
    };
    return costsPoints ? confirm.ask(t.assist.ask, t.computer.practiceCost, { ...button, run }) : { ...command, run };
  });

  const panel = (): Panel => {
    if (game.outcome) {
      const again: Command = { label: t.computer.playAgain, icon: 'again', primary: true, run: () => restart() };
      return {
        headline: describeOutcome(game.outcome),
        detail: describeReward(played),
        commands: [again, reviewOf(game)],
      };
    }
    if (confirm.question) return confirm.question;
    const startAgain = confirm.abandon(() => restart());
    if (hasFailed.value) {
      const again: Command = { label: t.computer.retry, icon: 'again', primary: true, run: retry };
      return { headline: t.computer.failed, detail: t.computer.failedHint, commands: [again, startAgain] };
    }
    const headline = (isPlayersTurn ? t.status.yourTurn : t.status.thinking)(sideName(sideToMove(game)));
    if (!hasBegun) return { headline, setup: <Setup level={played.level} side={side} /> };
    const undo: Command = { label: t.play.undo, icon: 'undo', run: () => dispatch({ type: 'undo', side }) };
    const commands = [
      costsPoints ? confirm.ask(t.computer.askUndo, t.computer.practiceCost, undo) : undo,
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
      assist={hasBegun && !game.outcome && !confirm.question && !hasFailed.value ? assist : undefined}
      onMove={isPlayersTurn ? (point) => dispatch({ type: 'move', side, point }) : undefined}
    />
  );
}
