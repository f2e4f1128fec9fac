// What an organiser does to a tournament. `runner.ts` does the rest.

import { sql } from 'kysely';
import { DAY_MS } from '../../online/fair-play.ts';
import { type Result, roundRobinRounds, suggestedRounds } from '../../online/tournament/pairings.ts';
import type { NewTournament } from '../../protocol/tournaments.ts';
import { rulesetOf } from '../../rules/ruleset.ts';
import { randomText } from '../platform/database/ids.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, Player } from '../platform/database/tables.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { lockPlayers } from '../players/players.ts';
import {
  entrantsOf,
  isPairingOver,
  lockTournament,
  pairingsOf,
  type TournamentRow,
  updateEntrants,
  updatePairing,
  updateTournament,
} from './rows.ts';

const CODE_LENGTH = 6;
const DEFAULT_ARENA_MINUTES = 30;
const ABANDONED_MS = 30 * DAY_MS;

/** Spelled out and not bound, so that the partial index applies. */
export const IS_UNFINISHED = sql<boolean>`state != 'finished'`;

const unfinished = (db: Database) => db.selectFrom('tournaments').select('id').where(IS_UNFINISHED);

/** A confined pupil's tournament is their class's. */
async function classFor(
  db: Database,
  organiser: Player,
  { classId, listed, bots }: NewTournament,
): Promise<string | null> {
  if (organiser.confined_to && (listed || bots)) throw new Refused('class-only');
  if (!classId) return organiser.confined_to;
  const taught = db.selectFrom('classes').select('id').where('id', '=', classId).where('teacher_id', '=', organiser.id);
  return (await taught.executeTakeFirstOrThrow(() => new Refused('not-teacher'))).id;
}

export function createTournament(store: Store, organiser: Player, terms: NewTournament): Promise<string> {
  const { name, format, rated, clock, breakSeconds = null } = terms;
  const isArena = format === 'arena';
  return store.transact(async (trx) => {
    await lockPlayers(trx, [organiser.id]);
    const { length } = await unfinished(trx).where('organiser_id', '=', organiser.id).execute();
    if (length >= LIMITS.unfinishedTournaments) throw new Refused('too-many-tournaments');
    const row = {
      id: randomText(),
      organiser_id: organiser.id,
      class_id: await classFor(trx, organiser, terms),
      name,
      format,
      rated: Number(rated),
      ...rulesetOf(terms),
      initial_ms: clock?.initialMs ?? null,
      increment_ms: clock?.incrementMs ?? null,
      rounds: format === 'swiss' ? (terms.rounds ?? null) : null,
      duration_ms: isArena ? Math.ceil((terms.minutes ?? DEFAULT_ARENA_MINUTES) * 60_000) : null,
      break_ms: isArena || breakSeconds === null ? null : Math.round(breakSeconds * 1000),
      games_per_round: isArena ? 1 : (terms.gamesPerRound ?? 1),
      listed: Number(terms.listed === true),
      admits_bots: Number(terms.bots === true),
      state: 'open',
      round: 0,
      is_held: 0,
      revision: 0,
      changed_at: store.now(),
      created_at: store.now(),
    } as const;
    for (;;) {
      const insertion = trx.insertInto('tournaments').values({ ...row, code: randomText(CODE_LENGTH) });
      if (
        await insertion
          .onConflict((conflict) => conflict.column('code').doNothing())
          .returning('id')
          .executeTakeFirst()
      )
        return row.id;
    }
  });
}

/** Doing it twice changes nothing. An arena may start empty, since anyone can come late. */
export async function start(trx: Database, row: TournamentRow, now: number, downtime: number): Promise<void> {
  if (isPairingOver(row)) throw new Refused('tournament-over');
  if (row.state !== 'open') return;
  const field = await entrantsOf(trx, row.id).select('number').where('status', '=', 'in').orderBy('number').execute();
  if (field.length < 2 && row.format !== 'arena') throw new Refused('too-few-players');
  if (row.format === 'round-robin')
    for (const [seat, { number }] of field.entries())
      await updateEntrants(trx, row, { seat }).where('number', '=', number).execute();
  const rounds = {
    swiss: row.rounds ?? suggestedRounds(field.length),
    'round-robin': roundRobinRounds(field.length),
    arena: null,
  };
  const begun = { state: 'playing', started_at: now, downtime, round: Number(row.format === 'arena') } as const;
  await updateTournament(trx, row, { ...begun, rounds: rounds[row.format] });
}

/** Games in play go on, and count. */
export async function endEarly(trx: Database, row: TournamentRow, reason: TournamentRow['ended_early']): Promise<void> {
  if (!isPairingOver(row))
    await updateTournament(trx, row, { ended_early: reason, state: row.state === 'open' ? 'finished' : row.state });
}

/** A game that the player is in goes on, since it may be rated. One who is let back must join again. */
export async function setRemoved(
  trx: Database,
  row: TournamentRow,
  playerId: string,
  isRemoved: boolean,
): Promise<void> {
  const own = entrantsOf(trx, row.id).selectAll().where('player_id', '=', playerId);
  const { number, status } = await own.executeTakeFirstOrThrow(
    () => new Refused('not-found', 'That player has not entered.'),
  );
  if (isRemoved === (status === 'removed')) return;
  await updateEntrants(trx, row, { status: isRemoved ? 'removed' : 'left' })
    .where('number', '=', number)
    .execute();
}

/** The game itself, and the ratings, stay as they are. */
export async function correct(trx: Database, row: TournamentRow, number: number, result: Result): Promise<void> {
  const own = pairingsOf(trx, row.id).selectAll().where('number', '=', number).where('o', 'is not', null);
  const pairing = await own.executeTakeFirstOrThrow(
    () => new Refused('not-found', 'No two players have that pairing.'),
  );
  if (pairing.result === null) throw new Refused('game-not-over');
  if (pairing.result !== result) await updatePairing(trx, row, number, { result, is_corrected: 1 }).execute();
}

/** For an account that is deleted. */
export async function endOrganised(trx: Database, playerId: string): Promise<void> {
  for (const { id } of await unfinished(trx).where('organiser_id', '=', playerId).orderBy('id').execute())
    await endEarly(trx, await lockTournament(trx, id), 'organiser');
}

/** Returns how many it ended. */
export async function endAbandoned({ db, now, transact }: Store, limit: number): Promise<number> {
  const old = unfinished(db).where('changed_at', '<', now() - ABANDONED_MS);
  const rows = await old.where('ended_early', 'is', null).limit(limit).execute();
  for (const { id } of rows) await transact(async (trx) => endEarly(trx, await lockTournament(trx, id), 'abandoned'));
  return rows.length;
}
