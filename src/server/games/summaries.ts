import { type GameSummary, gameSummary } from '../../protocol/players.ts';
import { isUndamaged } from '../platform/database/damage.ts';
import type { Store } from '../platform/database/store.ts';
import { dateOf, type GameRow } from '../platform/database/tables.ts';
import { loadPlayersOf } from '../players/players.ts';
import { playersAt } from './snapshot.ts';
import { stateOf } from './state.ts';
import { playersOf } from './store.ts';

/** Damaged games are left out. */
export async function summariesOf({ db, now }: Store, rows: readonly GameRow[]): Promise<GameSummary[]> {
  const people = await loadPlayersOf(db, rows);
  const summaries = rows.flatMap((row) => {
    const [state, players] = [stateOf(row), playersOf(row, people, now())];
    if (!state || !players) return [];
    const { rule, opening, clock, moves, outcome } = state.online.game;
    return {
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
  });
  return summaries.filter(isUndamaged(gameSummary, 'game'));
}
