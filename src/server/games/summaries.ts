import type { GameSummary } from '../../protocol/players.ts';
import { loadPeople } from '../accounts/players.ts';
import type { Database, GameRow } from '../database/tables.ts';
import { playersAt } from './snapshot.ts';
import { decodeState } from './state.ts';

export async function summariesOf(db: Database, rows: readonly GameRow[]): Promise<GameSummary[]> {
  const personWith = await loadPeople(db, rows);
  return rows.map((row) => {
    const state = decodeState(row.state);
    const { clock, moves, outcome } = state.online.game;
    return {
      id: row.id,
      rated: row.rated === 1,
      control: clock?.control ?? null,
      players: playersAt(state, { x: personWith(row.x_id), o: personWith(row.o_id) }),
      plies: moves.length,
      result: outcome,
      startedAt: row.created_at,
    };
  });
}
