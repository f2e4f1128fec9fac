// Sentences for a review's findings and a file reader's errors.

import type { TooLate, TurningPoint } from '../../engine/review.ts';
import type { GameTree, Omission, ReadError } from '../../notation/game-tree.ts';
import { makePoint } from '../../notation/pos.ts';
import { opponent } from '../../rules/board.ts';
import { sideName } from '../board/theme.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { describeSpan } from '../play/threats.ts';

export function describeTurningPoint(turningPoint: TurningPoint | TooLate, size: number): string {
  const t = analysisMessages().findings;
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
  const t = analysisMessages().files.faults;
  if ('ply' in fault) return t[fault.reason](fault.ply + 1, fault.text);
  return 'text' in fault ? t[fault.reason](fault.text) : t[fault.reason];
}

/** The list of a file's games speaks for itself. */
export const describeOmission = ({ kind, count }: Omission): string =>
  kind === 'more-games' ? '' : analysisMessages().files.omissions[kind](count);

export function describeResult(result: string, names: GameTree['names']): string {
  const t = analysisMessages().files;
  if (!/^[BW]\+/i.test(result)) return /^(0|draw)$/i.test(result) ? t.drawn : result;
  const side = /^B/i.test(result) ? 'x' : 'o';
  return t.won(names[side] ? `${names[side]} (${sideName(side)})` : sideName(side));
}

export const percentOf = (chance: number): string => analysisMessages().study.percent(Math.round(chance * 100));
