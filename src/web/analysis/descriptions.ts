// Sentences for a review's findings and a file reader's errors.

import type { TooLate, TurningPoint } from '../../engine/review.ts';
import type { Omission, ReadError } from '../../notation/game-tree.ts';
import { makePoint } from '../../notation/pos.ts';
import { opponent } from '../../rules/board.ts';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { describeSpan } from '../play/threats.ts';

export function describeTurn(turn: TurningPoint | TooLate, size: number): string {
  const t = messages().review;
  const [own, other] = [sideName(turn.side), sideName(opponent(turn.side))];
  const better = 'better' in turn ? makePoint(turn.better, size) : '';
  const advice = 'better' in turn ? t.better(better) : turn.isProved ? t.allLost : t.noneHeld;
  switch (turn.kind) {
    case 'left-four':
    case 'left-three':
      return t[turn.kind](own, describeSpan(turn.from, turn.to, size)) + (better ? t.blocks(better) : `. ${advice}`);
    case 'missed-win':
      return t[turn.kind](own, turn.moves, better);
    case 'allowed-double':
      return `${t[turn.kind](own, t.doubles[turn.made], makePoint(turn.at, size))} ${advice}`;
    case 'allowed-win':
    case 'allowed-attack':
      return `${t[turn.kind](own, other, makePoint(turn.at, size))} ${advice}`;
    case 'missed-five':
      return t[turn.kind](own, better);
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
