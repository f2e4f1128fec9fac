// What the end of a game does to its players. It runs in the transaction that ends the game, and so happens once.

import type { Updateable } from 'kysely';
import { opponent, SIDES, type Side } from '../../rules/board.ts';
import { lockPlayer } from '../accounts/players.ts';
import type { Database, Player, Tables } from '../database/tables.ts';
import { recentAborts } from '../pairing/pairs.ts';
import { afterPeriod, ratingAt } from '../ratings/glicko.ts';
import type { GameRecord, GameState } from './store.ts';

function changeFor(
  side: Side,
  players: Record<Side, Player>,
  { online, rated, paired }: GameRecord,
): Updateable<Tables['players']> {
  const own = players[side];
  const { at, abortedBy, game } = online;
  const aborts = recentAborts(own, at);
  if (game.outcome?.reason === 'aborted') {
    if (abortedBy !== side) return { aborts };
    return { aborts, ...(side === 'o' && { owes_o: 1 }), ...(paired && { aborts: aborts + 1, aborted_at: at }) };
  }
  const played = { aborts: Math.max(0, aborts - 1), ...(side === 'o' && { owes_o: 0 }) };
  if (!rated) return played;
  const score = game.outcome?.winner ? Number(game.outcome.winner === side) : 0.5;
  return {
    ...played,
    ...afterPeriod(ratingAt(own, at), [{ opponent: ratingAt(players[opponent(side)], at), score }]),
    rated_at: at,
    side_balance: own.side_balance + (side === 'x' ? 1 : -1),
  };
}

export async function settle(trx: Database, record: GameRecord): Promise<GameState['ratings']> {
  const ids = { x: record.players.x.id, o: record.players.o.id };
  if (ids.o < ids.x) await lockPlayer(trx, ids.o);
  const players = { x: await lockPlayer(trx, ids.x), o: await lockPlayer(trx, ids.o) };
  const changes = { x: changeFor('x', players, record), o: changeFor('o', players, record) };
  for (const side of SIDES) await trx.updateTable('players').set(changes[side]).where('id', '=', ids[side]).execute();
  if (changes.x.rating === undefined || changes.o.rating === undefined) return undefined;
  return {
    x: { before: Math.round(players.x.rating), after: Math.round(changes.x.rating) },
    o: { before: Math.round(players.o.rating), after: Math.round(changes.o.rating) },
  };
}
