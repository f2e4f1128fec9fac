// The main mode of the analysis page: the moves, the engine's evaluation, and the tools.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { TurningPoint } from '../../engine/review.ts';
import { movesIn } from '../../engine/solver.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Point } from '../../rules/board.ts';
import { fivesOn, isOver } from '../../rules/position.ts';
import { sideName } from '../board/theme.ts';
import { markersAt, moveNumbers, viewAfter } from '../board/view.ts';
import { useEngine } from '../engine/use-engine.ts';
import { messages } from '../messages/language.ts';
import { Actions, type Command } from '../play/Actions.tsx';
import { MoveList } from '../play/MoveList.tsx';
import { describeOutcome } from '../play/status.ts';
import { threatOverlay } from '../play/threats.ts';
import { settings } from '../storage/settings.ts';
import { StudyBoard } from '../study/StudyBoard.tsx';
import { labelMarkers } from './Annotations.tsx';
import { BestMoves, markersOf } from './BestMoves.tsx';
import { describeTurningPoint } from './descriptions.ts';
import { type Analysis, pathOf, playMoves, positionOf } from './state.ts';

interface Props {
  analysis: Analysis;
  onChange(analysis: Analysis): void;
  /** The review is using the engine. */
  isBusy: boolean;
  /** The turning point that the board stands on. */
  turningPoint: TurningPoint | undefined;
  /** The review's panel, which comes first while it is open. */
  review: ComponentChildren;
  reviewCommand: Command;
  children: ComponentChildren;
}

export function Explorer({ analysis, onChange, isBusy, turningPoint, review, reviewCommand, children }: Props) {
  const t = messages();
  const { tree, line, ply } = analysis;
  const path = pathOf(analysis);
  const position = positionOf(analysis);
  const { size } = position;
  const mover = sideName(position.turn);
  const isEnded = isOver(position);
  const positionKey = `${position.turn}${position.marks}`;
  const [isEngineOn, setEngineOn] = useState(!review);
  const [areThreatsOn, setThreatsOn] = useState(false);
  const [solvedAt, setSolvedAt] = useState('');
  const isSolving = solvedAt === positionKey && !isEnded;

  const solver = useEngine('solve', isSolving ? { position } : undefined);
  const isEngineFree = !isBusy && !isEnded && (!isSolving || solver.isDone);
  const advisor = useEngine('advise', isEngineOn && isEngineFree ? { position } : undefined);
  const threats = areThreatsOn ? threatOverlay(position) : undefined;
  const win = solver.result ?? [];
  const play = (point: Point) => onChange(playMoves(analysis, [point]));

  // A win that is found becomes a variation, with the board left where it stands, to step through.
  useLayoutEffect(() => void (win.length > 0 && onChange({ ...playMoves(analysis, win), ply })), [solver.isDone]);

  const fives = fivesOn(position);
  const winner = position.marks[fives[0] ?? -1];
  const outcome = winner ? ({ winner, reason: 'five' } as const) : ({ winner: null, reason: 'full' } as const);
  let headline = isEnded ? describeOutcome(outcome) : t.status.turn(mover);
  let detail = [tree.names.x, tree.names.o].filter(Boolean).join(' – ') || (isEnded ? '' : t.analysis.hint);
  let view = {
    ...viewAfter(tree.start, path),
    winning: fives,
    markers: {
      ...(settings.value.numbers && moveNumbers(path)),
      ...(advisor.result && markersOf(advisor.result)),
      ...labelMarkers(analysis),
    },
  };
  if (threats) [detail, view.markers] = [threats.detail, { ...threats.markers, ...view.markers }];
  if (turningPoint)
    [detail, view.markers] = [
      describeTurningPoint(turningPoint, size),
      { ...view.markers, ...markersAt([turningPoint.better], 'ring') },
    ];
  if (isSolving) detail = solver.isDone ? t.analysis.noWin : t.assist.thinking;
  if (win.length > 0) {
    headline = t.analysis.wins(mover, movesIn(win.length));
    detail = win.map((point) => makePoint(point, size)).join(' ');
    const shown = viewAfter(position, win);
    view = { ...shown, winning: [...shown.winning], markers: moveNumbers(win) };
  }
  if (solver.hasFailed || advisor.hasFailed) detail = t.analysis.failed;

  const commands: Command[] = [
    { label: t.assist.threats, icon: 'eye', pressed: areThreatsOn, run: () => setThreatsOn(!areThreatsOn) },
    {
      label: t.analysis.findWin,
      icon: 'target',
      pressed: isSolving,
      run: () => setSolvedAt(isSolving ? '' : positionKey),
    },
    reviewCommand,
  ];
  const isShowingWin = win.length > 0;
  return (
    <StudyBoard
      view={view}
      turn={isEnded || isShowingWin ? undefined : position.turn}
      onChoose={isShowingWin ? () => setSolvedAt('') : isEnded ? () => {} : play}
      headline={headline}
      detail={detail}
    >
      <MoveList
        game={{ moves: line, size }}
        firstSide={tree.start.turn}
        ply={ply}
        onView={(at) => onChange({ ...analysis, ply: at })}
      />
      {review}
      <BestMoves
        position={position}
        advice={advisor.result}
        isOn={isEngineOn}
        onSwitch={() => setEngineOn(!isEngineOn)}
        onPlay={play}
      />
      <Actions commands={commands} />
      {children}
    </StudyBoard>
  );
}
