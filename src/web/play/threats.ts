// The threat overlay, as markers and as a sentence.

import { makePoint } from '../../notation/pos.ts';
import { type Point, SIDES } from '../../rules/board.ts';
import type { Position } from '../../rules/position.ts';
import { threatsOf } from '../../rules/threats.ts';
import type { Marker, Markers } from '../board/Row.tsx';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';

/** Such as "h8–j10", from left to right and from the bottom up. */
export function describeSpan(from: Point, to: Point, size: number): string {
  const isBackwards = from % size === to % size ? from < to : from % size > to % size;
  return (isBackwards ? [to, from] : [from, to]).map((point) => makePoint(point, size)).join('–');
}

export function threatOverlay(position: Position): { markers: Markers; detail: string } {
  const t = messages().assist;
  const { size } = position;
  const threats = SIDES.flatMap((side) => threatsOf(position, side).map((threat) => ({ ...threat, side })));
  // The most urgent go last, so that they are drawn over the others.
  threats.sort((a, b) => a.marks.length - b.marks.length);
  const markers: Record<Point, Marker> = {};
  for (const { side, marks: own, points } of threats) {
    for (const point of own) markers[point] = { kind: `threat ${side}` };
    for (const point of points) markers[point] = { kind: `threat ${side}`, text: String(own.length + 1) };
  }
  const worst = threats[threats.length - 1];
  if (!worst) return { markers, detail: t.noThreats };
  const span = describeSpan(worst.marks[0] ?? 0, worst.marks[worst.marks.length - 1] ?? 0, size);
  return { markers, detail: t[worst.kind](sideName(worst.side), span) };
}
