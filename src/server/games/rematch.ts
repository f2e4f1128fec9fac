import type { Rematch } from '../../protocol/game.ts';
import { opponent, SIDES, type Side } from '../../rules/board.ts';
import type { BySide } from '../../rules/fair-play.ts';
import { Refused } from '../http/refused.ts';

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
): Rematch | 'agreed' {
  if (rematch?.state === 'started') return rematch;
  if (action === 'decline') {
    if (rematch?.state !== 'offered') throw new Refused('no-offer');
    return { state: 'declined', side };
  }
  if (!connected[opponent(side)]) throw new Refused('opponent-left');
  if (rematch?.state !== 'offered') return { state: 'offered', side };
  return rematch.side === side ? rematch : 'agreed';
}
