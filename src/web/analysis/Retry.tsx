// A turning point, played again.

import { useState } from 'preact/hooks';
import type { Rating } from '../../engine/rating.ts';
import { isGoodRetry } from '../../engine/retry.ts';
import type { Turn } from '../../engine/review.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Point } from '../../rules/board.ts';
import { type Position, playOn } from '../../rules/position.ts';
import { sideName } from '../board/theme.ts';
import { noted, numbered, pictureAfter } from '../board/view.ts';
import { useAnswer } from '../engine/use-engine.ts';
import { words } from '../messages/language.ts';
import { Actions, type Command } from '../play/Actions.tsx';
import { Desk } from '../study/StudyBoard.tsx';
import { percentOf } from './descriptions.ts';

interface Props {
  start: Position;
  moves: readonly Point[];
  turn: Turn;
  /** Of the position before the fault. */
  was: Rating | undefined;
  /** With the new move, if the player wants to go on from it. */
  onLeave(move: Point | undefined): void;
}

/** Under this, a percentage would say little of a move that was not refuted. */
const SLIM_CHANCE = 0.02;

export function Retry({ start, moves, turn, was, onLeave }: Props) {
  const t = words();
  const before = moves.slice(0, turn.ply);
  const position = playOn(start, before);
  const name = (point: Point) => makePoint(point, start.size);
  const [move, setMove] = useState<Point | undefined>(undefined);
  const [isShown, setShown] = useState(false);
  const { answer, hasFailed } = useAnswer('refute', move === undefined ? undefined : { position, move });

  const leave: Command = { label: t.review.back, icon: 'chart', run: () => onLeave(undefined) };
  const again: Command = { label: t.computer.retry, icon: 'again', run: () => setMove(undefined) };
  if (move === undefined) {
    return (
      <Desk
        picture={{ ...pictureAfter(start, before), notes: isShown ? noted([turn.better], 'ring') : undefined }}
        turn={position.turn}
        onChoose={setMove}
        headline={t.review.find(sideName(position.turn))}
        detail={isShown ? t.aids.hinted(name(turn.better)) : t.review.inGame(name(moves[turn.ply] ?? 0))}
      >
        <Actions commands={[{ label: t.aids.hint, icon: 'bulb', run: () => setShown(true) }, leave]} />
      </Desk>
    );
  }

  const isGood = answer && move !== moves[turn.ply] && isGoodRetry(turn, was, move, answer);
  const line = !isGood && answer?.best !== undefined ? [move, answer.best] : [move];
  const goOn: Command = { label: t.review.goOn, icon: 'search', primary: true, run: () => onLeave(move) };
  const chance = 1 - (answer?.chance ?? 0);
  const waiting = hasFailed ? t.analysis.failed : t.aids.thinking;
  return (
    <Desk
      picture={{ ...pictureAfter(start, [...before, ...line]), notes: line.length > 1 ? numbered(line) : undefined }}
      turn={undefined}
      onChoose={() => !isGood && setMove(undefined)}
      headline={answer ? (isGood ? t.review.good : t.puzzles.wrong)(name(move)) : waiting}
      detail={
        isGood && chance < SLIM_CHANCE
          ? t.analysis.noWin
          : answer && t.analysis.chance(sideName(position.turn), percentOf(chance))
      }
      mood={answer && (isGood ? 'good' : 'bad')}
    >
      <Actions commands={isGood ? [goOn, again, leave] : [{ ...again, primary: true }, leave]} />
    </Desk>
  );
}
