import type { Side } from '../../rules/board.ts';
import type { Player } from '../platform/database/tables.ts';

export type SideRecord = Pick<Player, 'side_balance' | 'owes_o'>;

/** X goes to whoever has had it less. Between equals, not to one who dodged O; and otherwise to `first`. */
export function chooseSides<Who extends SideRecord>(first: Who, second: Who): Record<Side, Who> {
  const lead = first.side_balance - second.side_balance || first.owes_o - second.owes_o;
  return lead > 0 ? { x: second, o: first } : { x: first, o: second };
}

/** Sides for two players of whom neither chose. Casual games leave the counts alone, so they go by lot. */
export function drawSides<Who extends SideRecord>(
  a: Who,
  b: Who,
  rated: boolean,
  random: () => number,
): Record<Side, Who> {
  const [first, second] = random() < 0.5 ? [a, b] : [b, a];
  if (rated) return chooseSides(first, second);
  return first.owes_o > second.owes_o ? { x: second, o: first } : { x: first, o: second };
}
