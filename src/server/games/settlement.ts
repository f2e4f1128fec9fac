// What the end of a game does to its players. It is stored in the transaction that ends the game, and so happens once.

import type { BySide } from '../../online/fair-play.ts';
import { afterPeriod } from '../../online/glicko.ts';
import { opponent, type Side } from '../../rules/board.ts';
import { startingSide } from '../../rules/opening.ts';
import type { Outcome } from '../../rules/outcome.ts';
import type { Player } from '../platform/database/tables.ts';
import { recentAborts } from '../players/aborts.ts';
import { type Category, categoryOf, columnOf, ratingOf, withRating } from '../players/categories.ts';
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

function ratingChange(
  side: Side,
  players: BySide<Player>,
  category: Category,
  result: Result,
  at: number,
): Partial<Player> {
  const [own, other] = [players[side], players[opponent(side)]];
  const score = result === 'draw' ? 0.5 : Number(result === side);
  const rating = afterPeriod(ratingOf(own, category, at), [{ opponent: ratingOf(other, category, at), score }]);
  return { ...withRating(category, rating, at), ...opponentsAfter(own, category, other.id) };
}

/** A live game counts when it ends with a result. A slow one counted when it started, so an abort takes that back. */
function balanceChange(
  own: Player,
  category: Category,
  hasOpened: boolean,
  isSlow: boolean,
  result: Result,
): Partial<Player> {
  const column = columnOf(category, 'side_balance');
  const games = Number(result !== 'aborted') - Number(isSlow);
  return { [column]: own[column] + (hasOpened ? games : -games) };
}

function abortChange(
  own: Player,
  side: Side,
  hasOpened: boolean,
  game: StoredGame,
  result: Result,
  at: number,
): Partial<Player> {
  const aborts = recentAborts(own, at);
  if (result !== 'aborted') return { aborts: Math.max(0, aborts - 1), ...(!hasOpened && { owes_o: 0 }) };
  if (game.state.online.abortedBy !== side) return { aborts };
  return { aborts, ...(!hasOpened && { owes_o: 1 }), ...(game.paired && { aborts: aborts + 1, aborted_at: at }) };
}

export function settle(game: StoredGame, outcome: Outcome, before: BySide<Player>): Settlement {
  const { online } = game.state;
  const { at, slow } = online;
  const category = categoryOf({ ...online.game, days: slow?.daysPerMove });
  const result = resultOf(outcome);
  const isRated = game.rated && result !== 'aborted';
  // Later than either player's last rated game, so that the stored times give the order in which ratings changed.
  const endedAt = Math.max(
    at,
    ...[before.x, before.o]
      .map((player) => player[columnOf(category, 'rated_at')])
      .map((ratedAt) => (Number.isSafeInteger(ratedAt) ? Number(ratedAt) + 1 : 0)),
  );
  const after = (side: Side): Player => {
    const own = before[side];
    const hasOpened = startingSide(side, online.game) === 'x';
    const player = {
      ...own,
      ...(!slow && abortChange(own, side, hasOpened, game, result, endedAt)),
      ...(game.rated && balanceChange(own, category, hasOpened, slow !== undefined, result)),
      ...(isRated && ratingChange(side, before, category, result, endedAt)),
    };
    for (const count of countsFor(side, result)) player[count]++;
    return player;
  };
  const players = { x: after('x'), o: after('o') };
  const rounded = (player: Player) => Math.round(ratingOf(player, category, at).rating);
  const shown = (side: Side) => ({ before: rounded(before[side]), after: rounded(players[side]) });
  return { players, endedAt, ratings: isRated ? { x: shown('x'), o: shown('o') } : undefined };
}
