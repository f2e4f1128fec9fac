// The games of a tournament, as a list for a phone, and as boards for the projector.

import { makePos } from '../../notation/pos.ts';
import type { Board } from '../../protocol/tournaments.ts';
import { opponent } from '../../rules/board.ts';
import type { Game } from '../../rules/game.ts';
import { openerSide } from '../../rules/opening.ts';
import { stateOf } from '../games/state.ts';
import { isAnyOf } from '../platform/database/prepared.ts';
import type { Database } from '../platform/database/tables.ts';
import type { StoredTournament } from './cache.ts';
import type { PairingRow } from './rows.ts';
import { nameOfEntrant } from './views.ts';

export const boardOf = (stored: StoredTournament, { x, o, game_id, result }: PairingRow): Board => ({
  gameId: game_id,
  x: nameOfEntrant(stored, x),
  o: nameOfEntrant(stored, o),
  result,
});

/** The board by the sides that Swap2 gave. */
function asPlayed(board: Board, game: Game): Board {
  const { x, o, result } = board;
  if (openerSide(game) === 'x') return board;
  return { ...board, x: o, o: x, result: result === 'x' || result === 'o' ? opponent(result) : result };
}

/** Damaged games are left out. */
async function withGames(db: Database, stored: StoredTournament, pairings: readonly PairingRow[]) {
  const ids = pairings.flatMap(({ game_id }) => game_id ?? []);
  const rows = await db
    .selectFrom('games')
    .select(['id', 'state'])
    .where(isAnyOf(db, 'id', ids))
    .execute();
  return pairings.flatMap((pairing) => {
    const row = rows.find(({ id }) => id === pairing.game_id);
    const game = row && stateOf(row)?.online.game;
    return game ? { game, board: asPlayed(boardOf(stored, pairing), game) } : [];
  });
}

/** A round's boards stay when their games end, so that the others keep their places. A second game replaces the first. */
export async function liveBoards(db: Database, stored: StoredTournament, limit: number): Promise<Board[]> {
  const { row, pairings } = stored;
  const isReplaced = ({ number }: PairingRow) => pairings[number + 1]?.is_return && pairings[number + 1]?.game_id;
  const started = pairings.filter((pairing) => pairing.round === row.round && pairing.game_id && !isReplaced(pairing));
  const shown = row.format === 'arena' || started.length > limit ? started.filter(({ result }) => !result) : started;
  const games = await withGames(db, stored, shown.slice(0, limit));
  return games.map(({ board, game }) => ({ ...board, moves: makePos(game.moves, game.size) }));
}
