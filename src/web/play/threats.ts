// The threat overlay, in marks and in words.

import { makePoint } from '../../notation/pos.ts';
import { type Point, SIDES } from '../../rules/board.ts';
import type { Position } from '../../rules/position.ts';
import { threatsOf } from '../../rules/threats.ts';
import type { Note, Notes } from '../board/Row.tsx';
import { sideName } from '../board/theme.ts';
import { words } from '../messages/language.ts';

/** Such as "h8–j10", from left to right and from the bottom up. */
export function describeSpan(from: Point, to: Point, size: number): string {
  const isBackwards = from % size === to % size ? from < to : from % size > to % size;
  return (isBackwards ? [to, from] : [from, to]).map((point) => makePoint(point, size)).join('–');
}

export function showThreats({ marks, size }: Position): { notes: Notes; detail: string } {
  const t = words().aids;
  const threats = SIDES.flatMap((side) => threatsOf(marks, size, side).map((threat) => ({ ...threat, side })));
  // The most urgent go last, so that they are drawn over the others.
  threats.sort((a, b) => a.marks.length - b.marks.length);
  const notes: Record<Point, Note> = {};
  for (const { side, marks: own, points } of threats) {
    for (const point of own) notes[point] = { look: `threat ${side}` };
    for (const point of points) notes[point] = { look: `threat ${side}`, text: String(own.length + 1) };
  }
  const worst = threats[threats.length - 1];
  if (!worst) return { notes, detail: t.noThreats };
  const span = describeSpan(worst.marks[0] ?? 0, worst.marks[worst.marks.length - 1] ?? 0, size);
  return { notes, detail: t[worst.kind](sideName(worst.side), span) };
}
