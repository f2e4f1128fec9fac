// Games as the wire has them.

import { makePoint } from '../../notation/pos.ts';
import type { Person, Snapshot } from '../../protocol/game.ts';
import type { GameSummary } from '../../protocol/players.ts';
import type { Side } from '../../rules/board.ts';
import { timeLeft } from '../../rules/clock.ts';
import { deadlinesOf, type Patience } from '../../rules/fair-play.ts';
import { loadPeople } from '../accounts/players.ts';
import type { Database, GameRow } from '../database/tables.ts';
import { decodeState, type GameRecord, type GameState } from './store.ts';

const bySide = <Value>(of: (side: Side) => Value) => ({ x: of('x'), o: of('o') });

/** A finished rated game shows the ratings that it was played at. */
function playersAt({ ratings }: GameState, players: Record<Side, Person>) {
  return bySide((side) =>
    ratings && players[side].name ? { ...players[side], rating: ratings[side].before } : players[side],
  );
}

export function snapshotOf(record: GameRecord, now: number, patience: Patience): Snapshot {
  const { id, version, rated, online, ratings, rematch } = record;
  const { moves, size, clock, drawOffer, outcome } = online.game;
  return {
    type: 'game',
    id,
    version,
    rated,
    moves: moves.map((point) => makePoint(point, size)),
    players: ratings ? playersAt(record, record.players) : record.players,
    clock: clock && { x: timeLeft(clock, 'x', now), o: timeLeft(clock, 'o', now) },
    drawOffer,
    result: outcome,
    control: clock?.control ?? null,
    countdowns: deadlinesOf(online, patience).map(({ kind, side, at }) => ({ kind, side, ms: Math.max(0, at - now) })),
    offerFrom: Math.max(online.offerFrom.x, online.offerFrom.o) > moves.length ? online.offerFrom : undefined,
    ratingChange: ratings && bySide((side) => ratings[side].after - ratings[side].before),
    rematch,
  };
}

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
