// A turning point, played again.

import { useState } from 'preact/hooks';
import { type Rating, SLIP, type Turn } from '../../engine/review.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Point } from '../../rules/board.ts';
import { type Position, playOn } from '../../rules/position.ts';
import { madeBy } from '../../rules/threats.ts';
import { noted, numbered, pictureAfter } from '../board/picture.ts';
import { useAnswer } from '../engine/answer.ts';
import { words } from '../messages/language.ts';
import { Actions, type Command } from '../play/Actions.tsx';
import { sideName } from '../settings/appearance.ts';
import { Desk } from '../study/Desk.tsx';
import { percentOf } from './sentences.ts';

interface Props {
  start: Position;
  moves: readonly Point[];
  turn: Turn;
  /** Of the position before the fault. */
  was: Rating | undefined;
  /** With the new move, if the player wants to go on from it. */
  onLeave(move: Point | undefined): void;
}

/** Whether the opponent's outlook after a move shows that it was about as good as the best. */
function isGoodEnough(was: Rating | undefined, became: Rating): boolean {
  const losesIn = (became.decidedIn ?? 0) > 0 ? (became.decidedIn ?? 0) + 1 : Infinity;
  const lostIn = (was?.decidedIn ?? 0) < 0 ? -(was?.decidedIn ?? 0) : Infinity;
  const keepsWin = (was?.decidedIn ?? 0) <= 0 || became.chance < 0.01;
  return keepsWin && losesIn >= lostIn && (was?.chance ?? 0) - (1 - became.chance) < SLIP / 2;
}

export function Retry({ start, moves, turn, was, onLeave }: Props) {
  const t = words();
  const before = moves.slice(0, turn.ply);
  const position = playOn(start, before);
  const name = (point: Point) => makePoint(point, start.size);
  const [move, setMove] = useState<Point | undefined>(undefined);
  const [isShown, setShown] = useState(false);
  const { answer, hasFailed } = useAnswer(
    'rate',
    move === undefined ? undefined : { position: playOn(position, [move]) },
  );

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

  const isPlausible = move !== moves[turn.ply] && (turn.kind !== 'missed-five' || madeBy(position, move) === 'five');
  const isGood = answer && (move === turn.better || (isPlausible && isGoodEnough(was, answer)));
  const line = !isGood && answer?.best !== undefined ? [move, answer.best] : [move];
  const goOn: Command = { label: t.review.goOn, icon: 'search', primary: true, run: () => onLeave(move) };
  const waiting = hasFailed ? t.analysis.failed : t.aids.thinking;
  return (
    <Desk
      picture={{ ...pictureAfter(start, [...before, ...line]), notes: line.length > 1 ? numbered(line) : undefined }}
      turn={undefined}
      onChoose={() => !isGood && setMove(undefined)}
      headline={answer ? (isGood ? t.review.good : t.puzzles.wrong)(name(move)) : waiting}
      detail={answer && t.analysis.chance(sideName(position.turn), percentOf(1 - answer.chance))}
      mood={answer && (isGood ? 'good' : 'bad')}
    >
      <Actions commands={isGood ? [goOn, again, leave] : [{ ...again, primary: true }, leave]} />
    </Desk>
  );
}
