// Piskvork's format. Its trailer names seats and not sides, so it is passed over.

import { columnOf, type Point, pointAt, rowOf } from '../rules/board.ts';
import { positionAfter } from '../rules/position.ts';
import { parseSize } from './link.ts';
import { checkRecord, draftLine, type Read, refuse } from './record.ts';

export const isPsq = (text: string): boolean => /^piskvorky/i.test(text);

const MOVE = /^(-?\d+)\s*,\s*(-?\d+)(\s*,\s*-?\d+)?$/;

export function parsePsq(text: string): Read {
  const [header = '', ...lines] = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const [, width = '', height] = /^piskvorky\s*(\d+)\s*x\s*(\d+)/i.exec(header) ?? [];
  const size = width === height && parseSize(width);
  if (!size) return refuse({ reason: 'bad-size', text: header });

  // The trailer follows the last whole move, so a stray line before that is a damaged move.
  const firstStray = lines.findIndex((line) => !MOVE.test(line));
  const lastWhole = lines.map((line) => Boolean(MOVE.exec(line)?.[3])).lastIndexOf(true);
  const count = Math.min(firstStray < 0 ? lines.length : Math.max(firstStray, lastWhole + 1), size * size + 1);
  const moves = lines.slice(0, count).map((line) => {
    const [, column, row] = MOVE.exec(line) ?? [];
    if (!column) return { text: line, point: 'not-a-point' as const };
    const point = pointAt(Number(column) - 1, Number(row) - 1, size);
    return { text: `${column},${row}`, point: point ?? ('off-board' as const) };
  });
  return checkRecord({ start: positionAfter([], size), names: {} }, draftLine(moves));
}

export function makePsq(moves: readonly Point[], size: number): string {
  const lines = moves.map((point) => `${columnOf(point, size) + 1},${rowOf(point, size) + 1},0`);
  return [`Piskvorky ${size}x${size}, 11:11, 0`, ...lines, '-1', ''].join('\r\n');
}
