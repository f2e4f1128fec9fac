// A turning point, played again.

import { useState } from 'preact/hooks';
import type { Evaluation } from '../../engine/evaluation.ts';
import { isGoodRetry } from '../../engine/retry.ts';
import type { TurningPoint } from '../../engine/review.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Point } from '../../rules/board.ts';
import { type Position, playOn } from '../../rules/position.ts';
import { sideName } from '../board/theme.ts';
import { markersAt, moveNumbers, viewAfter } from '../board/view.ts';
import { useEngine } from '../engine/use-engine.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { Actions, type Command } from '../play/Actions.tsx';
import { StudyBoard } from '../study/StudyBoard.tsx';
import { percentOf } from './descriptions.ts';

interface Props {
  start: Position;
  moves: readonly Point[];
  turningPoint: TurningPoint;
  /** The evaluation of the position before the mistake. */
  previousEvaluation: Evaluation | undefined;
  /** With the new move, if the player wants to go on from it. */
  onLeave(move: Point | undefined): void;
}

/** Under this, a percentage would say little of a move that was not refuted. */
const SLIM_CHANCE = 0.02;

export function Retry({ start, moves, turningPoint, previousEvaluation, onLeave }: Props) {
  const t = analysisMessages();
  const before = moves.slice(0, turningPoint.ply);
  const position = playOn(start, before);
  const name = (point: Point) => makePoint(point, start.size);
  const [move, setMove] = useState<Point | undefined>(undefined);
  const [isShown, setShown] = useState(false);
  const { result, hasFailed } = useEngine('refute', move === undefined ? undefined : { position, move });

  const leave: Command = { label: t.findings.back, icon: 'chart', run: () => onLeave(undefined) };
  const again: Command = { label: t.computer.retry, icon: 'again', run: () => setMove(undefined) };
  if (move === undefined) {
    return (
      <StudyBoard
        view={{ ...viewAfter(start, before), markers: isShown ? markersAt([turningPoint.better], 'ring') : undefined }}
        turn={position.turn}
        onChoose={setMove}
        headline={t.findings.find(sideName(position.turn))}
        detail={
          isShown ? t.assist.hinted(name(turningPoint.better)) : t.findings.inGame(name(moves[turningPoint.ply] ?? 0))
        }
      >
        <Actions commands={[{ label: t.assist.hint, icon: 'bulb', run: () => setShown(true) }, leave]} />
      </StudyBoard>
    );
  }

  const isGood =
    result && move !== moves[turningPoint.ply] && isGoodRetry(turningPoint, previousEvaluation, move, result);
  const line = !isGood && result?.best !== undefined ? [move, result.best] : [move];
  const goOn: Command = { label: t.findings.goOn, icon: 'search', primary: true, run: () => onLeave(move) };
  const chance = 1 - (result?.chance ?? 0);
  const waiting = hasFailed ? t.analysis.failed : t.assist.thinking;
  return (
    <StudyBoard
      view={{ ...viewAfter(start, [...before, ...line]), markers: line.length > 1 ? moveNumbers(line) : undefined }}
      turn={undefined}
      onChoose={() => !isGood && setMove(undefined)}
      headline={result ? (isGood ? t.findings.good : t.puzzles.wrong)(name(move)) : waiting}
      detail={
        isGood && chance < SLIM_CHANCE
          ? t.study.noWin
          : result && t.study.chance(sideName(position.turn), percentOf(chance))
      }
      tone={result && (isGood ? 'good' : 'bad')}
    >
      <Actions commands={isGood ? [goOn, again, leave] : [{ ...again, primary: true }, leave]} />
    </StudyBoard>
  );
}
