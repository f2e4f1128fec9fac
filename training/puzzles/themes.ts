import type { Theme } from '../../src/notation/puzzle.ts';
import { columnOf, opponent, type Point, rowOf } from '../../src/rules/board.ts';
import { winningMarks } from '../../src/rules/outcome.ts';
import { type Position, playOn, pointsOf } from '../../src/rules/position.ts';
import { type Made, madeBy, threatsOf } from '../../src/rules/threats.ts';

const OPENING_MARKS = 14;
const isDouble = (made: Made | undefined) => made === 'double-four' || made === 'four-three' || made === 'double-three';

/** What each of the attacker's moves in a line makes. */
export const madeAlong = (position: Position, line: readonly Point[]): (Made | undefined)[] =>
  line.flatMap((point, ply) => (ply % 2 === 0 ? [madeBy(playOn(position, line.slice(0, ply)), point)] : []));

/** The themes of a win, from its line. There is always one. */
export function themesOfWin(position: Position, line: readonly Point[]): Theme[] {
  const { size, marks, turn } = position;
  const [first = 0] = line;
  const made = madeAlong(position, line);
  const five = winningMarks(playOn(position, line), line[line.length - 1] ?? 0);
  const [from = 0, to = 0] = five;
  const holds: Partial<Record<Theme, boolean>> = {
    five: made.length === 1,
    diagonal: made.length <= 2 && columnOf(from, size) !== columnOf(to, size) && rowOf(from, size) !== rowOf(to, size),
    opening: size * size - pointsOf(marks, undefined).length <= OPENING_MARKS,
    three: made[0] === 'open-four' || (made.length <= 4 && made[0] === 'three'),
    fours: made.length > 2 && made.every((kind) => kind !== 'three' && kind !== 'double-three'),
    double: isDouble(made[0]) || (made.length <= 4 && made.some(isDouble)),
    forcing: made.length >= 4,
    counter: threatsOf(position, opponent(turn)).some(({ blocks }) => blocks.includes(first)) && made.length > 1,
  };
  const themes = (Object.keys(holds) as Theme[]).filter((theme) => holds[theme]);
  return themes.length > 0 ? themes : ['forcing'];
}

export function themesOfDefence(position: Position, answer: Point): Theme[] {
  return madeBy(position, answer) ? ['counter', 'defence'] : ['defence'];
}
