// What the end of a game does to its players. It is stored in the transaction that ends the game, and so happens once.

import type { BySide } from '../../online/fair-play.ts';
import { afterPeriod, ratingAt } from '../../online/glicko.ts';
import { opponent, type Side } from '../../rules/board.ts';
import type { Outcome } from '../../rules/outcome.ts';
import type { Player } from '../platform/database/tables.ts';
import { recentAborts } from '../players/aborts.ts';
import { opponentsAfter } from '../ratings/scores.ts';
import { resultOf } from './endings.ts';
import type { GameState } from './state.ts';
import type { StoredGame } from './store.ts';

type Result = ReturnType<typeof resultOf>;

interface Settlement {
  readonly players: BySide<Player>;
  readonly ratings: GameState['ratings'];
  readonly endedAt: number;
}

/** The counts in a player's row that a game adds to. */
export function countsFor(side: Side, result: Result) {
  if (result === 'aborted') return ['games'] as const;
  return ['games', `${side}_${result === 'draw' ? 'drawn' : result === side ? 'won' : 'lost'}`] as const;
}

function changeFor(side: Side, players: BySide<Player>, game: StoredGame, result: Result, at: number): Partial<Player> {
  const own = players[side];
  const aborts = recentAborts(own, at);
  if (result === 'aborted') {
    if (game.state.online.abortedBy !== side) return { aborts };
    return { aborts, ...(side === 'o' && { owes_o: 1 }), ...(game.paired && { aborts: aborts + 1, aborted_at: at }) };
  }
  const played = { aborts: Math.max(0, aborts - 1), ...(side === 'o' && { owes_o: 0 }) };
  if (!game.rated) return played;
  const score = result === 'draw' ? 0.5 : Number(result === side);
  return {
    ...played,
    ...afterPeriod(ratingAt(own, at), [{ opponent: ratingAt(players[opponent(side)], at), score }]),
    rated_at: at,
    opponents: opponentsAfter(own, players[opponent(side)].id),
    side_balance: own.side_balance + (side === 'x' ? 1 : -1),
  };
}

export function settle(game: StoredGame, outcome: Outcome, before: BySide<Player>): Settlement {
  const { at } = game.state.online;
  const result = resultOf(outcome);
  // Later than either player's last rated game, so that the stored times give the order in which ratings changed.
  const endedAt = Math.max(
    at,
    ...[before.x, before.o].map(({ rated_at }) => (Number.isSafeInteger(rated_at) ? Number(rated_at) + 1 : 0)),
  );
  const after = (side: Side): Player => {
    const player = { ...before[side], ...changeFor(side, before, game, result, endedAt) };
    for (const count of countsFor(side, result)) player[count]++;
    return player;
  };
  const players = { x: after('x'), o: after('o') };
  const rounded = (player: Player) => Math.round(ratingAt(player, at).rating);
  const shown = (side: Side) => ({ before: rounded(before[side]), after: rounded(players[side]) });
  const isRated = game.rated && result !== 'aborted';
  return { players, endedAt, ratings: isRated ? { x: shown('x'), o: shown('o') } : undefined };
}
