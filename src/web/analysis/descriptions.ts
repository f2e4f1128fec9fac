// Sentences for a review's findings and a file reader's errors.

import type { TooLate, TurningPoint } from '../../engine/review.ts';
import type { Omission, ReadError } from '../../notation/game-tree.ts';
import { makePoint } from '../../notation/pos.ts';
import { opponent } from '../../rules/board.ts';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { describeSpan } from '../play/threats.ts';

export function describeTurningPoint(turningPoint: TurningPoint | TooLate, size: number): string {
  const t = messages().review;
  const [own, other] = [sideName(turningPoint.side), sideName(opponent(turningPoint.side))];
  const better = 'better' in turningPoint ? makePoint(turningPoint.better, size) : '';
  const advice = 'better' in turningPoint ? t.better(better) : turningPoint.isProved ? t.allLost : t.noneHeld;
  switch (turningPoint.kind) {
    case 'left-four':
    case 'left-three':
      return (
        t[turningPoint.kind](own, describeSpan(turningPoint.from, turningPoint.to, size)) +
        (better ? t.blocks(better) : `. ${advice}`)
      );
    case 'missed-win':
      return t[turningPoint.kind](own, turningPoint.moves, better);
    case 'allowed-double':
      return `${t[turningPoint.kind](own, t.doubles[turningPoint.made], makePoint(turningPoint.at, size))} ${advice}`;
    case 'allowed-win':
    case 'allowed-attack':
      return `${t[turningPoint.kind](own, other, makePoint(turningPoint.at, size))} ${advice}`;
    case 'missed-five':
      return t[turningPoint.kind](own, better);
    case 'slip':
      return `${t.slip(own)} ${advice}`;
  }
}

export function describeFault(fault: ReadError): string {
  const t = messages().files.faults;
  if ('ply' in fault) return t[fault.reason](fault.ply + 1, fault.text);
  return 'text' in fault ? t[fault.reason](fault.text) : t[fault.reason];
}

export const describeOmission = ({ kind, count }: Omission): string => messages().files.omissions[kind](count);

export const percentOf = (chance: number): string => messages().analysis.percent(Math.round(chance * 100));
