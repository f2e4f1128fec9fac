import type { Side } from '../../rules/board.ts';
import type { Player } from '../platform/database/tables.ts';

export type SideHistory = Pick<Player, 'side_balance' | 'owes_o'>;

/**
 * How two players get their sides. With `fixed`, the first has X. With `balanced`, X goes to whoever has had it less;
 * between equals, not to one who aborted as O; and otherwise to the first. `random` is as `balanced`, with the first
 * chosen by lot.
 */
export type SideRule = 'fixed' | 'balanced' | 'random';

/** Only rated games count towards a player's balance, so only they are decided by it. */
export function assignSides<Who extends SideHistory>(
  [a, b]: readonly [Who, Who],
  { sides, rated }: { readonly sides: SideRule; readonly rated: boolean },
  random: () => number,
): Record<Side, Who> {
  if (sides === 'fixed') return { x: a, o: b };
  const [first, second] = sides === 'balanced' || random() < 0.5 ? [a, b] : [b, a];
  const lead = (rated && first.side_balance - second.side_balance) || first.owes_o - second.owes_o;
  return lead > 0 ? { x: second, o: first } : { x: first, o: second };
}
