import type { BySide } from '../../online/fair-play.ts';
import type { Rematch } from '../../protocol/game.ts';
import { opponent, SIDES, type Side } from '../../rules/board.ts';
import { openerSide } from '../../rules/opening.ts';
import { rulesetOf } from '../../rules/ruleset.ts';
import type { Terms } from './starter.ts';
import type { StoredGame } from './store.ts';

/** An offer falls as soon as either player leaves. */
export function withdrawIfAbsent(rematch: Rematch | undefined, connected: BySide<boolean>): Rematch | undefined {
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

/** The other player opens, unless the game is rated and the players' counts say otherwise. */
export function rematchTerms({ rated, players, state }: StoredGame): Terms {
  const { game } = state.online;
  const { clock, outcome } = game;
  const [x, o] = [players[openerSide(game)], players[opponent(openerSide(game))]];
  const terms = {
    rules: rulesetOf(game),
    rated,
    control: clock?.control ?? null,
    daysPerMove: state.online.slow?.daysPerMove,
    origin: 'rematch',
  } as const;
  // An aborted game counts for nothing, so its rematch is the same game again.
  if (outcome?.reason === 'aborted') return { ...terms, playerIds: [x.id, o.id], sides: 'fixed' };
  return { ...terms, playerIds: [o.id, x.id], sides: rated ? 'balanced' : 'fixed' };
}
