// Writes a link: `h8i9&size=20&x=a1b2&o=c3&turn=o&rule=exact&xname=Ana`. The reader is in `url-reader.ts`, which loads on demand.

import { type Point, SIDES, STANDARD_SIZE } from '../rules/board.ts';
import { pointsOf } from '../rules/position.ts';
import { type GameTree, isRenju, mainLine } from './game-tree.ts';
import { makePos } from './pos.ts';

/** What follows the `#`. It holds `moves`, by default the main line, and whatever differs from the standard start. */
export function makeUrl(
  { start, next, names, choices, ruleName }: GameTree,
  moves: readonly Point[] = mainLine(next),
): string {
  const { size, marks, turn, rule } = start;
  const fields = new URLSearchParams();
  if (size !== STANDARD_SIZE) fields.set('size', String(size));
  for (const side of SIDES) if (marks.includes(side)) fields.set(side, makePos(pointsOf(marks, side), size));
  if (turn !== 'x') fields.set('turn', turn);
  if (isRenju(ruleName)) fields.set('rule', 'renju');
  else if (rule !== 'freestyle') fields.set('rule', rule);
  if (choices) fields.set('swap2', choices.join('-'));
  for (const side of SIDES) if (names[side]) fields.set(`${side}name`, names[side]);
  return [makePos(moves, size), ...(String(fields) ? [fields] : [])].join('&');
}
