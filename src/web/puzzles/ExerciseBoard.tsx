// An exercise on a board: a puzzle, or the position at the end of a guide.

import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useReducer } from 'preact/hooks';
import { movesIn } from '../../engine/solver.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Exercise } from '../../notation/puzzle.ts';
import { opponent } from '../../rules/board.ts';
import { playOn } from '../../rules/position.ts';
import { sideName } from '../board/theme.ts';
import { type BoardView, markersAt, moveNumbers, viewAfter } from '../board/view.ts';
import { useEngine } from '../engine/use-engine.ts';
import { messages } from '../messages/language.ts';
import { Actions, type Command } from '../play/Actions.tsx';
import { playSound } from '../play/sound.ts';
import { StudyBoard } from '../study/StudyBoard.tsx';
import { type Attempt, advance, begin, type Event, mayMove, type Result, resultOf } from './attempt.ts';

/** A reply that comes sooner is easy to miss. */
const MIN_REPLY_DELAY_MS = 250;

function viewOf({ position }: Exercise, { played, phase }: Attempt): BoardView {
  if ('line' in phase) return { ...viewAfter(position, [...played, ...phase.line]), markers: moveNumbers(phase.line) };
  if (phase.name === 'checking') return viewAfter(position, [...played, phase.move]);
  return {
    ...viewAfter(position, played),
    markers: phase.name === 'hinted' ? markersAt([phase.point], 'ring') : undefined,
  };
}

function describe(
  { position: { size, turn }, moves, answers, isStrict }: Exercise,
  { played, left, phase }: Attempt,
  defenceTask?: string,
) {
  const t = messages().puzzles;
  const [own, other] = [sideName(turn), sideName(opponent(turn))];
  const name = (point: number | undefined) => makePoint(point ?? 0, size);
  const reply = name(played[played.length - 1]);
  const headline = moves === 0 ? t.defend(own) : t.win(own, left);
  switch (phase.name) {
    case 'solved':
      return { headline: t.solved, detail: moves === 0 ? t.held : messages().status.five(own), tone: 'good' as const };
    case 'failed': {
      const [move, stop] = phase.line.map(name);
      const stopped =
        stop && (moves === 0 ? t.loses(other, stop, movesIn(phase.line.length - 1)) : t.stops(other, stop));
      return { headline: t.wrong(move ?? ''), detail: stopped, tone: 'bad' as const };
    }
    case 'shown':
      return { headline: t.solution, detail: phase.line.map(name).join(' ') };
    case 'unproved':
      return { headline: t.unproved, detail: t.unprovedCost };
    case 'slower':
      return { headline: t.slower(name(phase.move)), detail: isStrict ? t.fastest : t.faster(other, reply) };
    case 'hinted':
      return { headline, detail: messages().assist.hinted(name(phase.point)) };
    case 'waiting': {
      const task =
        moves > 0
          ? isStrict
            ? t.fastest
            : t.anyWin
          : (defenceTask ?? (answers.length === 1 ? t.onlyMove : t.mostLose));
      return { headline, detail: played.length > 0 ? t.goOn(other, reply) : task };
    }
    default:
      return { headline, detail: messages().assist.thinking };
  }
}

interface Props {
  exercise: Exercise;
  /** It opens on its solution, which the player has already seen. */
  isShown?: boolean | undefined;
  /** What a defence asks for, where its answer may not save the game. */
  defenceTask?: string;
  /** There is no help, and no second try. */
  isTimed?: boolean;
  /** Called at each hint, mistake, solution and solve, as it reaches the screen. */
  onResult?: (result: Result) => void;
  /** The button for the next exercise. Without one, a finished exercise can be begun again. */
  next?: Command;
  /** With this, it can be begun again after its solution even where there is a next one. */
  onAgain?: (() => void) | undefined;
  children?: ComponentChildren;
}

export function ExerciseBoard({ exercise, isShown, isTimed, onResult, next, onAgain, defenceTask, children }: Props) {
  const t = messages();
  const [attempt, send] = useReducer<Attempt, Event | 'again'>(
    (old, event) => (event === 'again' ? begin(exercise) : advance(exercise, old, event)),
    isShown ? advance(exercise, begin(exercise), { type: 'show' }) : begin(exercise),
  );
  const { phase, played, left, checkpoint } = attempt;
  const position = playOn(exercise.position, played);
  const move = phase.name === 'checking' ? phase.move : undefined;
  const isAttack = exercise.moves > 0;

  const checker = useEngine('checkMove', isAttack && move !== undefined ? { position, move, moves: left } : undefined);
  const isLineWanted = phase.name === 'hinting' || phase.name === 'showing' || (!isAttack && move !== undefined);
  const solver = useEngine(
    'solve',
    isLineWanted ? { position: playOn(position, move === undefined ? [] : [move]), isKnown: isAttack } : undefined,
  );
  const [verdict, line] = [checker.isDone && checker.result, solver.isDone && solver.result];
  useEffect(() => {
    const event: Event | undefined = verdict ? { type: 'verdict', verdict } : line ? { type: 'line', line } : undefined;
    const timer = event && setTimeout(() => send(event), MIN_REPLY_DELAY_MS);
    return () => clearTimeout(timer);
  }, [verdict, line]);

  const result = resultOf(attempt);
  useLayoutEffect(() => void (result && onResult?.(result)), [result]);
  useEffect(() => {
    if (phase.name === 'checking') playSound(position.turn);
    if (phase.name === 'solved') playSound('win');
  }, [phase.name]);

  const failure = [checker, solver].find(({ hasFailed }) => hasFailed);
  const show: Command = { label: t.puzzles.solution, icon: 'eye', run: () => send({ type: 'show' }) };
  const resume: Command = {
    label: t.computer.retry,
    icon: 'again',
    primary: true,
    run: failure?.retry ?? (() => send({ type: 'resume' })),
  };
  const skip = next ? [next] : [];
  let commands: Command[] = [{ label: t.assist.hint, icon: 'bulb', run: () => send({ type: 'hint' }) }, show, ...skip];
  if (checkpoint)
    commands.unshift({ label: t.puzzles.back, icon: 'undo', primary: true, run: () => send({ type: 'back' }) });
  if (phase.name === 'failed' || failure) commands = [resume, show, ...skip];
  if (isTimed && !failure) commands = skip;
  else if (phase.name === 'solved' || phase.name === 'shown') {
    const run = () => {
      onAgain?.();
      send('again');
    };
    const again: Command = { label: t.puzzles.again, icon: 'again', run };
    if (onAgain && phase.name === 'shown') commands = [{ ...again, primary: true }, ...skip];
    else commands = [next ? { ...next, primary: true } : again];
  }

  return (
    <StudyBoard
      view={viewOf(exercise, attempt)}
      turn={mayMove(attempt) ? position.turn : undefined}
      onChoose={(point) => send(phase.name === 'failed' && !isTimed ? { type: 'resume' } : { type: 'move', point })}
      {...(failure
        ? { headline: t.analysis.failed, detail: t.failures.offline }
        : describe(exercise, attempt, defenceTask))}
    >
      <Actions commands={commands} />
      {children}
    </StudyBoard>
  );
}
