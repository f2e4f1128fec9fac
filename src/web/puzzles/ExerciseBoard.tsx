// An exercise on a board: a puzzle, or the position at the end of a guide.

import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useReducer } from 'preact/hooks';
import { movesIn } from '../../engine/solver.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Exercise } from '../../notation/puzzle.ts';
import { opponent } from '../../rules/board.ts';
import { playOn } from '../../rules/position.ts';
import { sideName } from '../board/theme.ts';
import { noted, numbered, type Picture, pictureAfter } from '../board/view.ts';
import { useAnswer } from '../engine/use-engine.ts';
import { words } from '../messages/language.ts';
import { Actions, type Command } from '../play/Actions.tsx';
import { playSound } from '../play/sound.ts';
import { Desk } from '../study/StudyBoard.tsx';
import { type Attempt, advance, begin, type Event, mayMove, type Result, resultOf } from './attempt.ts';

/** A reply that comes sooner is easy to miss. */
const LEAST_PAUSE_MS = 250;

function pictureOf({ position }: Exercise, { played, phase }: Attempt): Picture {
  if ('line' in phase) return { ...pictureAfter(position, [...played, ...phase.line]), notes: numbered(phase.line) };
  if (phase.name === 'judging') return pictureAfter(position, [...played, phase.move]);
  return {
    ...pictureAfter(position, played),
    notes: phase.name === 'hinted' ? noted([phase.point], 'ring') : undefined,
  };
}

function describe({ position: { size, turn }, moves, answers, isStrict }: Exercise, { played, left, phase }: Attempt) {
  const t = words().puzzles;
  const [own, other] = [sideName(turn), sideName(opponent(turn))];
  const name = (point: number | undefined) => makePoint(point ?? 0, size);
  const reply = name(played[played.length - 1]);
  const headline = moves === 0 ? t.defend(own) : t.win(own, left);
  switch (phase.name) {
    case 'solved':
      return { headline: t.solved, detail: moves === 0 ? t.held : words().status.five(own), mood: 'good' as const };
    case 'failed': {
      const [move, stop] = phase.line.map(name);
      const stopped =
        stop && (moves === 0 ? t.loses(other, stop, movesIn(phase.line.length - 1)) : t.stops(other, stop));
      return { headline: t.wrong(move ?? ''), detail: stopped, mood: 'bad' as const };
    }
    case 'shown':
      return { headline: t.solution, detail: phase.line.map(name).join(' ') };
    case 'unproved':
      return { headline: t.unproved, detail: t.unprovedCost };
    case 'slower':
      return { headline: t.slower(name(phase.move)), detail: isStrict ? t.fastest : t.faster(other, reply) };
    case 'hinted':
      return { headline, detail: words().aids.hinted(name(phase.point)) };
    case 'asking': {
      const task = moves > 0 ? (isStrict ? t.fastest : t.anyWin) : answers.length === 1 ? t.onlyMove : t.mostLose;
      return { headline, detail: played.length > 0 ? t.goOn(other, reply) : task };
    }
    default:
      return { headline, detail: words().aids.thinking };
  }
}

interface Props {
  exercise: Exercise;
  /** It opens on its solution, which the player has already seen. */
  isShown?: boolean | undefined;
  /** At each hint, slip, solution and solve, as it reaches the screen. */
  onResult?: (result: Result) => void;
  /** The way on. Without one, a finished exercise can be begun again. */
  next?: Command;
  children?: ComponentChildren;
}

export function Try({ exercise, isShown, onResult, next, children }: Props) {
  const t = words();
  const [attempt, send] = useReducer<Attempt, Event | 'again'>(
    (old, event) => (event === 'again' ? begin(exercise) : advance(exercise, old, event)),
    isShown ? advance(exercise, begin(exercise), { type: 'show' }) : begin(exercise),
  );
  const { phase, played, left, fork } = attempt;
  const position = playOn(exercise.position, played);
  const move = phase.name === 'judging' ? phase.move : undefined;
  const isAttack = exercise.moves > 0;

  const judge = useAnswer('judge', isAttack && move !== undefined ? { position, move, moves: left } : undefined);
  const isLineWanted = phase.name === 'hinting' || phase.name === 'showing' || (!isAttack && move !== undefined);
  const solver = useAnswer(
    'solve',
    isLineWanted ? { position: playOn(position, move === undefined ? [] : [move]), isKnown: isAttack } : undefined,
  );
  const [verdict, line] = [judge.isDone && judge.answer, solver.isDone && solver.answer];
  useEffect(() => {
    const event: Event | undefined = verdict ? { type: 'verdict', verdict } : line ? { type: 'line', line } : undefined;
    const timer = event && setTimeout(() => send(event), LEAST_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [verdict, line]);

  const result = resultOf(attempt);
  useLayoutEffect(() => void (result && onResult?.(result)), [result]);
  useEffect(() => {
    if (phase.name === 'judging') playSound(position.turn);
    if (phase.name === 'solved') playSound('win');
  }, [phase.name]);

  const failure = [judge, solver].find(({ hasFailed }) => hasFailed);
  const show: Command = { label: t.puzzles.solution, icon: 'eye', run: () => send({ type: 'show' }) };
  const resume: Command = {
    label: t.computer.retry,
    icon: 'again',
    primary: true,
    run: failure?.retry ?? (() => send({ type: 'resume' })),
  };
  const skip = next ? [next] : [];
  let commands: Command[] = [{ label: t.aids.hint, icon: 'bulb', run: () => send({ type: 'hint' }) }, show, ...skip];
  if (fork) commands.unshift({ label: t.puzzles.back, icon: 'undo', primary: true, run: () => send({ type: 'back' }) });
  if (phase.name === 'failed' || failure) commands = [resume, show, ...skip];
  if (phase.name === 'solved' || phase.name === 'shown') {
    commands = [
      next ? { ...next, primary: true } : { label: t.puzzles.again, icon: 'again', run: () => send('again') },
    ];
  }

  return (
    <Desk
      picture={pictureOf(exercise, attempt)}
      turn={mayMove(attempt) ? position.turn : undefined}
      onChoose={(point) => send(phase.name === 'failed' ? { type: 'resume' } : { type: 'move', point })}
      {...(failure ? { headline: t.analysis.failed, detail: t.failures.offline } : describe(exercise, attempt))}
    >
      <Actions commands={commands} />
      {children}
    </Desk>
  );
}
