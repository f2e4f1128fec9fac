// What the end of a game does to its players. It is stored in the transaction that ends the game, and so happens once.

import type { BySide } from '../../online/fair-play.ts';
import { afterPeriod, ratingAt } from '../../online/glicko.ts';
import { opponent, type Side } from '../../rules/board.ts';
import { recentAborts } from '../pairing/pairs.ts';
import type { Player } from '../platform/database/tables.ts';
import { opponentsAfter } from '../ratings/listing.ts';
import type { GameState } from './state.ts';
import type { Ending, StoredGame } from './store.ts';

interface Settlement {
  readonly players: BySide<Player>;
  readonly ratings: GameState['ratings'];
  readonly ending: Ending;
}

/** The counts in a player's row that a game adds to. */
export function countsFor(side: Side, result: Ending['result']) {
  if (result === 'aborted') return ['games'] as const;
  return ['games', `${side}_${result === 'draw' ? 'drawn' : result === side ? 'won' : 'lost'}`] as const;
}

function changeFor(side: Side, players: BySide<Player>, record: StoredGame, ending: Ending): Partial<Player> {
  const own = players[side];
  const { ended_at: at, result } = ending;
  const aborts = recentAborts(own, at);
  if (result === 'aborted') {
    if (record.online.abortedBy !== side) return { aborts };
    return { aborts, ...(side === 'o' && { owes_o: 1 }), ...(record.paired && { aborts: aborts + 1, aborted_at: at }) };
  }
  const played = { aborts: Math.max(0, aborts - 1), ...(side === 'o' && { owes_o: 0 }) };
  if (!record.rated) return played;
  const score = result === 'draw' ? 0.5 : Number(result === side);
  return {
    ...played,
    ...afterPeriod(ratingAt(own, at), [{ opponent: ratingAt(players[opponent(side)], at), score }]),
    rated_at: at,
    opponents: opponentsAfter(own, players[opponent(side)].id),
    side_balance: own.side_balance + (side === 'x' ? 1 : -1),
  };
}

export function settle(record: StoredGame, before: BySide<Player>): Settlement {
  const { at, game } = record.online;
  const ending: Ending = {
    // Later than either player's last rated game, so that the stored times give the order in which ratings changed.
    ended_at: Math.max(
      at,
      ...[before.x, before.o].map(({ rated_at }) => (Number.isSafeInteger(rated_at) ? Number(rated_at) + 1 : 0)),
    ),
    result: game.outcome?.winner ?? (game.outcome?.reason === 'aborted' ? 'aborted' : 'draw'),
  };
  const after = (side: Side): Player => {
    const player = { ...before[side], ...changeFor(side, before, record, ending) };
    for (const count of countsFor(side, ending.result)) player[count]++;
    return player;
  };
  const players = { x: after('x'), o: after('o') };
  const rounded = (player: Player) => Math.round(ratingAt(player, at).rating);
  const shown = (side: Side) => ({ before: rounded(before[side]), after: rounded(players[side]) });
  const isRated = record.rated && ending.result !== 'aborted';
  return { players, ending, ratings: isRated ? { x: shown('x'), o: shown('o') } : undefined };
}
