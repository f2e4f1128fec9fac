// What the end of a game does to its tournament.

import { hasBegun, type OnlineGame } from '../../online/fair-play.ts';
import type { Result } from '../../online/tournament/pairings.ts';
import { SIDES, type Side } from '../../rules/board.ts';
import { placerOf, startingSide } from '../../rules/opening.ts';
import type { EndingHandler } from '../games/endings.ts';
import { stateOf } from '../games/state.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database } from '../platform/database/tables.ts';
import { lockTournament, type PairingRow, type TournamentRow, updateEntrants, updatePairing } from './rows.ts';

/** Those for want of whom a game was aborted. */
function absenteesOf({ game, away, abortedBy }: OnlineGame): Side[] {
  const gone = SIDES.filter((side) => away[side] !== null);
  if (abortedBy) return hasBegun(game) && gone.length === 2 && gone.includes(abortedBy) ? gone : [abortedBy];
  // One who has moved did come, and may have tired of waiting.
  const hasMoved = (side: Side) => game.moves.some((_, ply) => placerOf(game, ply) === side);
  return gone.length === 2 && !hasBegun(game) ? gone.filter((side) => !hasMoved(side)) : gone;
}

/** With nobody absent, the players agreed a draw before the game began. */
export const forfeitResult = ([absentee, other]: readonly Side[]): Result =>
  other ? 'none' : absentee ? ({ x: 'o', o: 'x' } as const)[absentee] : 'draw';

/** The sides are the pairing's, which Swap2 does not exchange. A damaged game counts for neither. */
function verdictOf(online: OnlineGame | undefined): { result: Result; absentees: Side[] } {
  const outcome = online?.game.outcome;
  if (!online || !outcome) return { result: 'none', absentees: [] };
  const { game } = online;
  if (outcome.reason !== 'aborted')
    return { result: outcome.winner ? startingSide(outcome.winner, game) : 'draw', absentees: [] };
  const absentees = absenteesOf(online).map((side) => startingSide(side, game));
  return { result: forfeitResult(absentees), absentees };
}

async function record(trx: Database, locked: TournamentRow, pairing: PairingRow, online: OnlineGame | undefined) {
  const { result, absentees } = verdictOf(online);
  await updatePairing(trx, locked, pairing.number, { result, is_forfeit: Number(absentees.length > 0) }).execute();
  for (const side of absentees)
    await updateEntrants(trx, locked, { status: 'absent' })
      .where('number', '=', pairing[side] ?? -1)
      .where('status', '=', 'in')
      .execute();
}

export const recordResults =
  ({ now }: Store): EndingHandler =>
  async (trx, endings) => {
    if (endings.length === 0) return;
    const pairings = await trx
      .selectFrom('pairings')
      .innerJoin('games', 'games.id', 'game_id')
      .selectAll('pairings')
      .select(['games.id', 'games.state'])
      .where(
        'game_id',
        'in',
        endings.map(({ game_id }) => game_id),
      )
      .orderBy('tournament_id')
      .execute();
    let locked: TournamentRow | undefined;
    for (const pairing of pairings) {
      if (locked?.id !== pairing.tournament_id) locked = await lockTournament(trx, pairing.tournament_id, now());
      await record(trx, locked, pairing, stateOf(pairing)?.online);
    }
  };
