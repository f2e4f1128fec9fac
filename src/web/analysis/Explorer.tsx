// The analysis board at work: the moves, the engine's view of them, and the tools.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Turn } from '../../engine/review.ts';
import { movesIn } from '../../engine/solver.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Point } from '../../rules/board.ts';
import { fivesOn, isOver } from '../../rules/position.ts';
import { sideName } from '../board/theme.ts';
import { noted, numbered, pictureAfter } from '../board/view.ts';
import { useAnswer } from '../engine/use-engine.ts';
import { words } from '../messages/language.ts';
import { Actions, type Command } from '../play/Actions.tsx';
import { MoveList } from '../play/MoveList.tsx';
import { describeOutcome } from '../play/status.ts';
import { showThreats } from '../play/threats.ts';
import { Desk } from '../study/StudyBoard.tsx';
import { labelNotes } from './Annotations.tsx';
import { Lines, notesOf } from './BestMoves.tsx';
import { describeTurn } from './descriptions.ts';
import { pathOf, playing, positionOf, type Study } from './state.ts';

interface Props {
  study: Study;
  onChange(study: Study): void;
  /** The review has the engine. */
  isBusy: boolean;
  /** The turning point that the board stands on. */
  turn: Turn | undefined;
  /** The review's panel, which comes first while it is open. */
  review: ComponentChildren;
  reviewCommand: Command;
  children: ComponentChildren;
}

export function Exploring({ study, onChange, isBusy, turn, review, reviewCommand, children }: Props) {
  const t = words();
  const { record, line, ply } = study;
  const path = pathOf(study);
  const position = positionOf(study);
  const { size } = position;
  const mover = sideName(position.turn);
  const isEnded = isOver(position);
  const moment = `${position.turn}${position.marks}`;
  const [isEngineOn, setEngineOn] = useState(!review);
  const [areThreatsOn, setThreatsOn] = useState(false);
  const [solvedAt, setSolvedAt] = useState('');
  const isSolving = solvedAt === moment && !isEnded;

  const solver = useAnswer('solve', isSolving ? { position } : undefined);
  const isEngineFree = !isBusy && !isEnded && (!isSolving || solver.isDone);
  const advisor = useAnswer('advise', isEngineOn && isEngineFree ? { position } : undefined);
  const threats = areThreatsOn ? showThreats(position) : undefined;
  const win = solver.answer ?? [];
  const play = (point: Point) => onChange(playing(study, [point]));

  // A win that is found becomes a variation, with the board left where it stands, to step through.
  useLayoutEffect(() => void (win.length > 0 && onChange({ ...playing(study, win), ply })), [solver.isDone]);

  const fives = fivesOn(position);
  const winner = position.marks[fives[0] ?? -1];
  const outcome = winner ? ({ winner, reason: 'five' } as const) : ({ winner: null, reason: 'full' } as const);
  let headline = isEnded ? describeOutcome(outcome) : t.status.turn(mover);
  let detail = [record.names.x, record.names.o].filter(Boolean).join(' – ') || (isEnded ? '' : t.analysis.hint);
  let picture = {
    ...pictureAfter(record.start, path),
    winning: fives,
    notes: { ...(advisor.answer && notesOf(advisor.answer)), ...labelNotes(study) },
  };
  if (threats) [detail, picture.notes] = [threats.detail, { ...threats.notes, ...picture.notes }];
  if (turn) [detail, picture.notes] = [describeTurn(turn, size), { ...picture.notes, ...noted([turn.better], 'ring') }];
  if (isSolving) detail = solver.isDone ? t.analysis.noWin : t.aids.thinking;
  if (win.length > 0) {
    headline = t.analysis.wins(mover, movesIn(win.length));
    detail = win.map((point) => makePoint(point, size)).join(' ');
    const shown = pictureAfter(position, win);
    picture = { ...shown, winning: [...shown.winning], notes: numbered(win) };
  }
  if (solver.hasFailed || advisor.hasFailed) detail = t.analysis.failed;

  const commands: Command[] = [
    { label: t.aids.threats, icon: 'eye', pressed: areThreatsOn, run: () => setThreatsOn(!areThreatsOn) },
    { label: t.analysis.findWin, icon: 'target', pressed: isSolving, run: () => setSolvedAt(isSolving ? '' : moment) },
    reviewCommand,
  ];
  const isShowingWin = win.length > 0;
  return (
    <Desk
      picture={picture}
      turn={isEnded || isShowingWin ? undefined : position.turn}
      onChoose={isShowingWin ? () => setSolvedAt('') : isEnded ? () => {} : play}
      headline={headline}
      detail={detail}
    >
      <MoveList
        game={{ moves: line, size }}
        opener={record.start.turn}
        ply={ply}
        onView={(at) => onChange({ ...study, ply: at })}
      />
      {review}
      <Lines
        position={position}
        advice={advisor.answer}
        isOn={isEngineOn}
        onSwitch={() => setEngineOn(!isEngineOn)}
        onPlay={play}
      />
      <Actions commands={commands} />
      {children}
    </Desk>
  );
}
