// Piskvork's format. Its trailer names seats and not sides, so it is passed over.

import { columnOf, type Point, pointAt, rowOf } from '../rules/board.ts';
import { positionAfter } from '../rules/position.ts';
import type { Rule } from '../rules/ruleset.ts';
import { draftLine, refuse, validateDraft, withOmission } from './draft.ts';
import type { ReadResult } from './game-tree.ts';
import { MAX_MOVES, parseSize } from './url-reader.ts';

export const isPsq = (text: string): boolean => /^piskvorky/i.test(text);

/** The column, the row and perhaps the time. */
const MOVE = /^(-?\d+)\s*,\s*(-?\d+)(\s*,\s*-?\d+)?$/;

export function parsePsq(text: string, rule?: Rule): ReadResult {
  const [header = '', ...lines] = text.split(/[\r\n]\s*/, MAX_MOVES + 2).map((line) => line.trim());
  const [, width = '', height] = /^piskvorky\s*(\d+)\s*x\s*(\d+)/i.exec(header) ?? [];
  const size = width === height && parseSize(width);
  if (!size) return refuse({ reason: 'bad-size', text: header });

  // Where the file ends in the middle of a move, `10,1` may be the start of `10,12,300`.
  const [last = '', beforeLast = ''] = [...lines].reverse();
  const isShorter = MOVE.test(last) ? MOVE.exec(beforeLast)?.[3] : MOVE.test(beforeLast);
  const isCut = isShorter && /^[1-9]\d?(,\d*,?)?$/.test(last);
  if (isCut) lines.pop();

  // The trailer follows the last timed move, so a stray line before that is a damaged move. So is one of numbers alone.
  const firstStray = lines.findIndex((line) => !/^-?\d+\W[\W\d]*$/.test(line));
  const lastTimed = lines.map((line) => Boolean(MOVE.exec(line)?.[3])).lastIndexOf(true);
  const count = firstStray < 0 ? lines.length : Math.max(firstStray, lastTimed + 1);
  const moves = lines.slice(0, count).map((line) => {
    const [, column, row] = MOVE.exec(line) ?? [];
    if (!column) return { text: line, point: 'not-a-point' as const };
    const point = pointAt(Number(column) - 1, Number(row) - 1, size);
    return { text: `${column},${row}`, point: point ?? ('off-board' as const) };
  });
  const read = validateDraft({ start: positionAfter([], size, rule), names: {} }, draftLine(moves));
  const isWhole = !isCut || !read.ok || read.omissions.length > 0;
  return isWhole ? read : withOmission(read, 'cut-move', count);
}

/** `0:0` seats two people. Any other level has Piskvork give that seat to a computer. */
export function makePsq(moves: readonly Point[], size: number): string {
  const lines = moves.map((point) => `${columnOf(point, size) + 1},${rowOf(point, size) + 1},0`);
  return [`Piskvorky ${size}x${size}, 0:0, 0`, ...lines, '-1', ''].join('\r\n');
}
