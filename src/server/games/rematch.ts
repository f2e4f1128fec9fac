import type { BySide } from '../../online/fair-play.ts';
import type { Rematch } from '../../protocol/game.ts';
import { opponent, SIDES, type Side } from '../../rules/board.ts';
import type { Player } from '../platform/database/tables.ts';
import { chooseSides } from './sides.ts';
import type { StoredGame, Terms } from './store.ts';

/** An offer falls as soon as either player leaves. */
export function rematchAmong(rematch: Rematch | undefined, connected: BySide<boolean>): Rematch | undefined {
  const absent = SIDES.find((side) => !connected[side]);
  return rematch?.state === 'offered' && absent ? { state: 'left', side: absent } : rematch;
}

/** Two offers make a rematch, so two clicks at once make one game. */
export function rematchAfter(
  rematch: Rematch | undefined,
  side: Side,
  action: 'offer' | 'decline',
  connected: BySide<boolean>,
): Rematch | 'agreed' | 'no-offer' | 'opponent-left' {
  if (rematch?.state === 'started') return rematch;
  if (action === 'decline') {
    if (rematch?.state !== 'offered') return 'no-offer';
    return { state: 'declined', side };
  }
  if (!connected[opponent(side)]) return 'opponent-left';
  if (rematch?.state !== 'offered') return { state: 'offered', side };
  return rematch.side === side ? rematch : 'agreed';
}

/** Sides are swapped, unless the game is rated and the counts say otherwise. */
export function rematchTerms({ rated, online: { game } }: StoredGame, wasX: Player, wasO: Player): Terms {
  const swapped = rated ? chooseSides(wasO, wasX) : { x: wasO, o: wasX };
  // An aborted game counts for nothing, so its rematch is the same game again.
  const { x, o } = game.outcome?.reason === 'aborted' ? { x: wasX, o: wasO } : swapped;
  return { ids: { x: x.id, o: o.id }, rated, control: game.clock?.control ?? null, origin: 'rematch' };
}
