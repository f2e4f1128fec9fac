// A tournament as clients are sent it.

import type { EntrantName, StandingRow, Tournament, TournamentSummary } from '../../protocol/tournaments.ts';
import type { LeaseView } from '../platform/leases/leases.ts';
import { personOf } from '../players/players.ts';
import { memoised, type StoredTournament, standingsIn } from './cache.ts';
import type { TournamentRow } from './rows.ts';
import { arenaEndsAt, nextRoundAt } from './schedule.ts';

export const clockOf = ({ initial_ms, increment_ms }: TournamentRow) =>
  initial_ms === null ? null : { initialMs: initial_ms, incrementMs: increment_ms ?? 0 };

export const summaryOf = (row: TournamentRow, leases: LeaseView): TournamentSummary => ({
  id: row.id,
  joinCode: row.code.toUpperCase(),
  name: row.name,
  organiserId: row.organiser_id,
  classId: row.class_id,
  format: row.format,
  rated: row.rated === 1,
  clock: clockOf(row),
  rule: row.rule,
  opening: row.opening,
  rounds: row.rounds,
  minutes: row.duration_ms && row.duration_ms / 60_000,
  breakSeconds: row.break_ms && row.break_ms / 1000,
  gamesPerRound: row.games_per_round,
  listed: row.listed === 1,
  ...(row.admits_bots === 1 && { bots: true }),
  state: row.state,
  round: row.round,
  isHeld: row.is_held === 1,
  nextRoundAt: nextRoundAt(row),
  endsAt: arenaEndsAt(row, leases),
  endedEarly: row.ended_early,
});

export function nameOfEntrant({ entrants }: StoredTournament, number: number | null): EntrantName {
  const { player_id: playerId = '', player } = entrants[number ?? -1] ?? {};
  const { name = '', nickname, bot } = player ? personOf(player, 0) : {};
  return { playerId, name, ...(nickname && { nickname }), ...(bot && { bot }) };
}

export const standingRowsOf = memoised((stored): StandingRow[] =>
  standingsIn(stored).map(({ entrant, ...figures }) => ({
    ...nameOfEntrant(stored, entrant),
    ...figures,
    status: stored.entrants[entrant]?.status ?? 'left',
  })),
);

/** A pairing is shown once it has a game or a result. */
export const resultsOf = memoised((stored): Omit<Tournament, keyof TournamentSummary> => {
  const idOf = (number: number) => stored.entrants[number]?.player_id ?? '';
  return {
    standings: standingRowsOf(stored),
    removed: stored.entrants
      .filter(({ status }) => status === 'removed')
      .map(({ number }) => nameOfEntrant(stored, number)),
    pairings: stored.pairings
      .filter(({ game_id, result }) => game_id || result)
      .map(({ number, round, x, o, game_id, result, is_forfeit, is_corrected }) => ({
        number,
        round,
        x: idOf(x),
        o: o === null ? null : idOf(o),
        gameId: game_id,
        result,
        ...(is_forfeit && { forfeit: true }),
        ...(is_corrected && { corrected: true }),
      })),
  };
});
