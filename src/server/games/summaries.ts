import { type GameSummary, gameSummary } from '../../protocol/players.ts';
import { isUndamaged } from '../platform/database/damage.ts';
import type { Store } from '../platform/database/store.ts';
import { dateOf, type GameRow } from '../platform/database/tables.ts';
import { loadPlayersOf } from '../players/players.ts';
import { playersAt } from './snapshot.ts';
import { stateOf } from './state.ts';
import { playersOf } from './store.ts';

const fitsSchema = isUndamaged(gameSummary, 'game');

/** Each game's state, with its summary. Damaged games are left out. */
export async function withSummaries({ db, now }: Store, rows: readonly GameRow[]) {
  const people = await loadPlayersOf(db, rows);
  return rows.flatMap((row) => {
    const [state, players] = [stateOf(row), playersOf(row, people, now())];
    if (!state || !players) return [];
    const { rule, opening, clock, moves, outcome } = state.online.game;
    const summary: GameSummary = {
      id: row.id,
      rated: row.rated === 1,
      rule,
      opening,
      control: clock?.control ?? null,
      daysPerMove: state.online.slow?.daysPerMove,
      players: playersAt(state, players),
      plies: moves.length,
      result: outcome,
      startedAt: dateOf(row),
    };
    return fitsSchema(summary) ? { state, summary } : [];
  });
}

export const summariesOf = async (store: Store, rows: readonly GameRow[]): Promise<GameSummary[]> =>
  (await withSummaries(store, rows)).map(({ summary }) => summary);
