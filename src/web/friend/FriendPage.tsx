import { useLayoutEffect } from 'preact/hooks';
import { nameOfControl, POOL_NAMES, POOLS } from '../../protocol/pools.ts';
import { opponent, type Side } from '../../rules/board.ts';
import type { TimeControl } from '../../rules/clock.ts';
import { actorAt, sideToAct, stepCount } from '../../rules/opening.ts';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import type { Command } from '../play/Actions.tsx';
import { useAssist } from '../play/assist.ts';
import { useConfirm } from '../play/confirm.ts';
import { GameScreen, type Panel } from '../play/GameScreen.tsx';
import { choiceCommands, isChoosingSides, openingStatus } from '../play/opening.ts';
import { pictureCommand } from '../play/picture.ts';
import { RulesPicker, rulesToggle } from '../play/RulesPicker.tsx';
import { useReviewCommand } from '../play/review.ts';
import { useShownGame, wasShown } from '../play/shown-game.ts';
import { describeOutcome } from '../play/status.ts';
import { useKeyedState } from '../ui/keyed-state.ts';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { friendSeats } from './seats.ts';
import { formatScore, scoreOf } from './series.ts';
import { dispatch, friendGame, rematch, resetScore, restart, start } from './state.ts';

function ClockPicker({ control }: { control: TimeControl | undefined }) {
  const t = messages().friend;
  return (
    <RadioGroup
      label={t.clock}
      showLabel
      value={POOL_NAMES.find((name) => control && name === nameOfControl(control)) ?? 'none'}
      options={[{ value: 'none', label: t.noClock }, ...POOL_NAMES.map((name) => ({ value: name, label: name }))]}
      onChoose={(name) => restart(name === 'none' ? null : POOLS[name])}
    />
  );
}

function offerPanel(offerer: Side): Panel {
  const t = messages().friend;
  const side = opponent(offerer);
  return {
    headline: t.offers(sideName(offerer)),
    detail: t.asks(sideName(side)),
    isQuestion: true,
    commands: [
      { label: t.accept, icon: 'check', primary: true, run: () => dispatch({ type: 'draw', side, action: 'accept' }) },
      {
        label: t.refuse,
        icon: 'close',
        dismisses: true,
        run: () => dispatch({ type: 'draw', side, action: 'decline' }),
      },
    ],
  };
}

export function FriendPage() {
  useLayoutEffect(() => {
    if (!wasShown(friendGame.value.id)) rematch();
    return start();
  }, []);
  const t = messages();
  const played = friendGame.value;
  const { game } = played;
  const side = sideToAct(game);
  const isUnstarted = game.moves.length === 0;
  const [showsRules, setShowsRules] = useKeyedState<boolean>(isUnstarted);
  const choices = choiceCommands(game, (choice) => dispatch({ type: 'choose', side, choice }));
  useShownGame(played.id);
  const confirm = useConfirm(`${played.id} ${stepCount(game)} ${game.outcome?.reason}`);
  const reviewOf = useReviewCommand();
  const assist = useAssist(played.id, game, true);
  const reset = confirm.ask(t.friend.askReset, t.friend.resetCost(scoreOf(played).map(formatScore).join('–')), {
    label: t.friend.resetScore,
    icon: 'plus',
    run: resetScore,
  });

  const panel = (): Panel => {
    if (confirm.question) return confirm.question;
    if (game.outcome) {
      const again: Command = { label: t.friend.rematch, icon: 'again', primary: true, run: rematch };
      const headline = describeOutcome(game.outcome);
      return {
        headline,
        tone: game.outcome.winner ? 'won' : 'drawn',
        commands: [again, reviewOf(game), pictureCommand(game, headline), { ...reset, label: t.play.newGame }],
      };
    }
    if (game.drawOffer) return offerPanel(game.drawOffer);
    const opening = openingStatus(game, 'actor');
    const player = t.friend.player(side === played.firstPlayer ? 1 : 2);
    const status = opening
      ? { ...opening, detail: `${player}. ${opening.detail}` }
      : { headline: t.status.turn(sideName(side)) };
    if (showsRules)
      return { ...status, setup: <RulesPicker rules={game} onChoose={(rules) => restart(undefined, rules)} /> };
    if (isUnstarted) {
      const setup = <ClockPicker control={game.clock?.control} />;
      return { ...status, setup, ...(played.score.some((score) => score > 0) && { commands: [reset] }) };
    }
    const lastActor = actorAt(game, stepCount(game) - 1);
    const undo: Command = { label: t.play.undo, icon: 'undo', run: () => dispatch({ type: 'undo', side: lastActor }) };
    if (opening)
      return {
        ...status,
        commands: choices.length > 0 ? [...choices, undo] : [undo, confirm.abandon(() => restart())],
      };
    const commands: Command[] = [
      undo,
      { label: t.friend.draw, icon: 'draw', run: () => dispatch({ type: 'draw', side, action: 'offer' }) },
      confirm.resign(game, side, () => dispatch({ type: 'resign', side })),
      confirm.abandon(() => restart()),
    ];
    return { ...status, commands };
  };
  const help = isUnstarted
    ? { commands: [rulesToggle(showsRules === true, () => setShowsRules(!showsRules))], isForSetup: true }
    : !isChoosingSides(game) && assist;

  return (
    <GameScreen
      title={t.home.friend}
      game={game}
      seats={friendSeats(played)}
      panel={panel()}
      assist={help && !game.outcome && !game.drawOffer && !confirm.question ? help : undefined}
      onMove={game.outcome || choices.length > 0 ? undefined : (point) => dispatch({ type: 'move', side, point })}
    />
  );
}
