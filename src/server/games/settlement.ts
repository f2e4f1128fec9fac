// What the end of a game does to its players. It is stored in the transaction that ends the game, and so happens once.

import type { BySide } from '../../online/fair-play.ts';
import { afterPeriod } from '../../online/glicko.ts';
import { opponent, type Side } from '../../rules/board.ts';
import type { Outcome } from '../../rules/outcome.ts';
import type { Player } from '../platform/database/tables.ts';
import { recentAborts } from '../players/aborts.ts';
import { type Pace, ratingOf } from '../players/players.ts';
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

function ratingAfter(side: Side, players: BySide<Player>, pace: Pace, result: Result, at: number) {
  const score = result === 'draw' ? 0.5 : Number(result === side);
  return afterPeriod(ratingOf(players[side], pace, at), [
    { opponent: ratingOf(players[opponent(side)], pace, at), score },
  ]);
}

function slowChangeFor(
  side: Side,
  players: BySide<Player>,
  game: StoredGame,
  result: Result,
  at: number,
): Partial<Player> {
  if (!game.rated) return {};
  // The side was counted when the game started.
  if (result === 'aborted') return { slow_side_balance: players[side].slow_side_balance - (side === 'x' ? 1 : -1) };
  const { rating, deviation, volatility } = ratingAfter(side, players, 'slow', result, at);
  return { slow_rating: rating, slow_deviation: deviation, slow_volatility: volatility, slow_rated_at: at };
}

function liveChangeFor(
  side: Side,
  players: BySide<Player>,
  game: StoredGame,
  result: Result,
  at: number,
): Partial<Player> {
  const own = players[side];
  const aborts = recentAborts(own, at);
  if (result === 'aborted') {
    if (game.state.online.abortedBy !== side) return { aborts };
    return { aborts, ...(side === 'o' && { owes_o: 1 }), ...(game.paired && { aborts: aborts + 1, aborted_at: at }) };
  }
  const played = { aborts: Math.max(0, aborts - 1), ...(side === 'o' && { owes_o: 0 }) };
  if (!game.rated) return played;
  return {
    ...played,
    ...ratingAfter(side, players, 'live', result, at),
    rated_at: at,
    opponents: opponentsAfter(own, players[opponent(side)].id),
    side_balance: own.side_balance + (side === 'x' ? 1 : -1),
  };
}

export function settle(game: StoredGame, outcome: Outcome, before: BySide<Player>): Settlement {
  const { at, slow } = game.state.online;
  const [pace, changeFor] = slow ? (['slow', slowChangeFor] as const) : (['live', liveChangeFor] as const);
  const result = resultOf(outcome);
  // Later than either player's last rated game, so that the stored times give the order in which ratings changed.
  const endedAt = Math.max(
    at,
    ...[before.x, before.o]
      .map((player) => (slow ? player.slow_rated_at : player.rated_at))
      .map((ratedAt) => (Number.isSafeInteger(ratedAt) ? Number(ratedAt) + 1 : 0)),
  );
  const after = (side: Side): Player => {
    const player = { ...before[side], ...changeFor(side, before, game, result, endedAt) };
    for (const count of countsFor(side, result)) player[count]++;
    return player;
  };
  const players = { x: after('x'), o: after('o') };
  const rounded = (player: Player) => Math.round(ratingOf(player, pace, at).rating);
  const shown = (side: Side) => ({ before: rounded(before[side]), after: rounded(players[side]) });
  const isRated = game.rated && result !== 'aborted';
  return { players, endedAt, ratings: isRated ? { x: shown('x'), o: shown('o') } : undefined };
}
