// The main mode of the analysis page: the board, the moves, and what the engine says of them.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { TurningPoint } from '../../engine/review.ts';
import { movesIn } from '../../engine/solver.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Point } from '../../rules/board.ts';
import { fivesOn, isOver } from '../../rules/position.ts';
import { sideName } from '../board/theme.ts';
import { markersAt, moveNumbers, viewAfter } from '../board/view.ts';
import { useEngine } from '../engine/use-engine.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { Actions, type Command } from '../play/Actions.tsx';
import { MoveList } from '../play/MoveList.tsx';
import { describeOutcome, describeRules } from '../play/status.ts';
import { threatOverlay } from '../play/threats.ts';
import { settings } from '../storage/settings.ts';
import { StudyBoard } from '../study/StudyBoard.tsx';
import { useKeyedState } from '../ui/keyed-state.ts';
import { labelMarkers } from './Annotations.tsx';
import { BestMoves, ghostsOf, markersOf } from './BestMoves.tsx';
import { describeTurningPoint, percentOf } from './descriptions.ts';
import { type Analysis, keyOf, pathOf, playMoves, positionOf } from './state.ts';
import { useAdvice } from './use-advice.ts';

interface Props {
  analysis: Analysis;
  onChange(analysis: Analysis): void;
  /** The review is using the engine. */
  isBusy: boolean;
  /** The turning point that the board stands on. */
  turningPoint: TurningPoint | undefined;
  /** What stands right under the moves, in sight of the board. */
  above: ComponentChildren;
  reviewCommand: Command;
  children: ComponentChildren;
}

export function Explorer({ analysis, onChange, isBusy, turningPoint, above, reviewCommand, children }: Props) {
  const t = analysisMessages();
  const { tree, line, ply } = analysis;
  const path = pathOf(analysis);
  const position = positionOf(analysis);
  const { size, rule } = position;
  const mover = sideName(position.turn);
  const isEnded = isOver(position);
  const [areThreatsOn, setThreatsOn] = useKeyedState<boolean>(undefined);
  const [asked, ask] = useKeyedState<'solve' | 'balance'>(keyOf(position));
  const [ghosts, setGhosts] = useKeyedState<readonly Point[]>(keyOf(position));
  const question = isEnded ? undefined : asked;

  const solver = useEngine('solve', question === 'solve' ? { position } : undefined);
  const balancer = useEngine('balance', question === 'balance' ? { position } : undefined);
  const isAnswered = !question || solver.isDone === true || balancer.isDone === true;
  const advisor = useAdvice(position, !isBusy && !isEnded && isAnswered, !reviewCommand.pressed);
  const threats = areThreatsOn ? threatOverlay(position) : undefined;
  const win = solver.result ?? [];
  const enter = (moves: readonly Point[], steps: number) =>
    onChange({ ...playMoves(analysis, moves), ply: ply + steps });

  // A win that is found becomes a variation, with the board left where it stands, to step through.
  useLayoutEffect(() => void (win.length > 0 && enter(win, 0)), [solver.isDone]);

  const fives = fivesOn(position);
  const winner = position.marks[fives[0] ?? -1];
  const outcome = winner ? ({ winner, reason: 'five' } as const) : ({ winner: null, reason: 'full' } as const);
  const names = [tree.names.x, tree.names.o].filter(Boolean).join(' – ');
  let headline = isEnded ? describeOutcome(outcome) : t.status.turn(mover);
  let detail = [names, ...describeRules({ rule })].filter(Boolean).join(' · ') || (isEnded ? '' : t.study.hint);
  const numbers = settings.value.numbers && moveNumbers(path);
  let view = {
    ...viewAfter(tree.start, path),
    winning: fives,
    markers: { ...numbers, ...(advisor.advice && markersOf(advisor.advice)), ...labelMarkers(analysis) },
  };
  if (threats) [detail, view.markers] = [threats.detail, { ...threats.markers, ...view.markers }];
  if (turningPoint)
    [detail, view.markers] = [
      describeTurningPoint(turningPoint, size),
      { ...view.markers, ...markersAt([turningPoint.better], 'ring') },
    ];
  if (question) detail = isAnswered ? t.study[question === 'solve' ? 'noWin' : 'noBalance'] : t.assist.thinking;
  if (balancer.result) {
    const { point, chance } = balancer.result;
    detail = `${t.study.balanced(makePoint(point, size), mover, percentOf(chance))} ${isAnswered ? '' : t.assist.thinking}`;
    view.markers = { ...numbers, ...markersAt([point], 'ring') };
  }
  if (ghosts) [detail, view.markers] = [t.study.ghosts, ghostsOf(position, ghosts)];
  else if (win.length > 0) {
    headline = t.study.wins(mover, movesIn(win.length));
    detail = win.map((point) => makePoint(point, size)).join(' ');
    const shown = viewAfter(position, win);
    view = { ...shown, winning: [...shown.winning], markers: moveNumbers(win) };
  }
  if (solver.hasFailed || balancer.hasFailed || advisor.hasFailed) detail = t.analysis.failed;

  const toggle = (name: 'solve' | 'balance') => ({
    pressed: question === name,
    run() {
      setGhosts(undefined);
      ask(question === name ? undefined : name);
    },
  });
  const commands: Command[] = [
    { label: t.assist.threats, icon: 'eye', pressed: areThreatsOn === true, run: () => setThreatsOn(!areThreatsOn) },
    { label: t.study.findWin, icon: 'target', ...toggle('solve') },
    { label: t.study.findBalance, icon: 'draw', ...toggle('balance') },
    reviewCommand,
  ];
  const isShowingLine = ghosts !== undefined || win.length > 0;
  const onChoose = (point: Point) => {
    if (ghosts?.includes(point)) enter(ghosts, ghosts.indexOf(point) + 1);
    else if (ghosts) setGhosts(undefined);
    else if (isShowingLine) ask(undefined);
    else if (!isEnded) enter([point], 1);
  };
  return (
    <StudyBoard
      view={view}
      turn={isEnded || isShowingLine ? undefined : position.turn}
      onChoose={onChoose}
      headline={headline}
      detail={detail}
    >
      <MoveList
        game={{ moves: line, size }}
        firstSide={tree.start.turn}
        ply={ply}
        onView={(at) => onChange({ ...analysis, ply: at })}
      />
      {above}
      <BestMoves size={size} advisor={advisor} shown={ghosts} onShow={setGhosts} onEnter={enter} />
      <Actions commands={commands} />
      {children}
    </StudyBoard>
  );
}
