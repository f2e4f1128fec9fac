// Classifies a mistake in the game's own terms, such as an open three that was not blocked.

import { opponent, type Point } from '../rules/board.ts';
import { type Position, playOn } from '../rules/position.ts';
import { type Made, madeBy, threatsOf } from '../rules/threats.ts';

const DOUBLES = ['double-four', 'four-three', 'double-three'] as const satisfies readonly Made[];

/** A win that is proved, or an attack against which no defence was found. */
type Attack = 'allowed-win' | 'allowed-attack';

interface ThreatLeft {
  readonly kind: 'left-four' | 'left-three';
  readonly from: Point;
  readonly to: Point;
  readonly blocks: readonly Point[];
}

export type MistakeKind =
  | { readonly kind: 'missed-five' | 'slip' }
  | ThreatLeft
  | { readonly kind: 'missed-win'; readonly moves: number }
  | { readonly kind: 'allowed-double'; readonly at: Point; readonly made: (typeof DOUBLES)[number] }
  | { readonly kind: Attack; readonly at: Point };

/** A threat that `move` did not answer, though one mark would have blocked it. The rules alone can tell. */
export function threatLeft(before: Position, move: Point): ThreatLeft | undefined {
  const { turn } = before;
  const after = playOn(before, [move]);
  const faced = threatsOf(before, opponent(turn));
  const [left] = threatsOf(after, opponent(turn));
  const isFour = left?.kind !== 'three';
  if (!left || madeBy(before, move) === 'five') return undefined;
  if (!isFour && threatsOf(after, turn).some(({ kind }) => kind !== 'three')) return undefined;
  const urgent = faced.filter(({ kind }) => (kind !== 'three') === isFour);
  const blocks = left.blocks.filter((block) => urgent.every((threat) => threat.blocks.includes(block)));
  const ends = { from: left.marks[0] ?? move, to: left.marks[left.marks.length - 1] ?? move };
  // A player who had to block a four is not at fault for leaving a three.
  if (blocks.length === 0 || (!isFour && faced.length > urgent.length)) return undefined;
  return { kind: isFour ? 'left-four' : 'left-three', blocks, ...ends };
}

/** The mistake of letting the opponent, who is to move in `after`, attack `at` a point. */
export function attackAllowed(after: Position, at: Point, kind: Attack = 'allowed-attack'): MistakeKind {
  const made = DOUBLES.find((double) => double === madeBy(after, at));
  return made ? { kind: 'allowed-double', at, made } : { kind, at };
}
