// The plain mistakes in a game, for a teacher to see which of them a pupil repeats. No search is needed to find them.

import { columnOf, opponent, rowOf, type Side } from '../rules/board.ts';
import type { Game } from '../rules/game.ts';
import { openingPlies } from '../rules/opening.ts';
import { positionIn } from '../rules/position.ts';
import { type Threat, threatsOf } from '../rules/threats.ts';

export const MISTAKES = [
  'missed-five',
  'unblocked-four',
  'missed-open-four',
  'diagonal-three',
  'straight-three',
  'double-threat',
] as const;
export type Mistake = (typeof MISTAKES)[number];

const isFour = ({ kind }: Threat): boolean => kind !== 'three';

const isDiagonal = ({ marks: [from = 0, to = 0] }: Threat, size: number): boolean =>
  columnOf(from, size) !== columnOf(to, size) && rowOf(from, size) !== rowOf(to, size);

/** Whether one mark could end all of `threats`. */
const shareBlock = (threats: readonly Threat[]): boolean =>
  threats[0]?.blocks.some((point) => threats.every(({ blocks }) => blocks.includes(point))) ?? true;

/** The kinds of mistake that `side` made, each once. */
export function mistakesIn(game: Game, side: Side): Mistake[] {
  const found = new Set<Mistake>();
  const other = opponent(side);
  /** The opponent's threats were there before the player's last move, or grew out of one that was. */
  let wasThreatened = false;
  for (let ply = side === 'x' ? 0 : 1; ply < game.moves.length; ply += 2) {
    if (ply < openingPlies(game)) continue;
    const point = game.moves[ply] ?? 0;
    const [before, after] = [positionIn(game, ply), positionIn(game, ply + 1)];
    const [own, theirs] = [threatsOf(before, side), threatsOf(before, other)];
    const left = theirs.length > 0 ? threatsOf(after, other) : [];
    if (own.some(isFour)) {
      if (!own.some((threat) => isFour(threat) && threat.points.includes(point))) found.add('missed-five');
    } else if (theirs.some(isFour)) {
      if (!shareBlock(theirs) && !wasThreatened) found.add('double-threat');
      if (shareBlock(theirs.filter(isFour)) && left.some(isFour)) found.add('unblocked-four');
    } else if (!threatsOf(after, side).some(isFour)) {
      const [three] = left;
      if (own.length > 0) found.add('missed-open-four');
      else if (three && shareBlock(theirs))
        found.add(isDiagonal(three, game.size) ? 'diagonal-three' : 'straight-three');
      else if (three && !wasThreatened) found.add('double-threat');
    }
    wasThreatened = left.length > 0;
  }
  return [...found];
}
