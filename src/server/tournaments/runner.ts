// Takes tournaments forward. Each step is one transaction that checks it is still due, and what comes next is always
// worked out from the database. So any process may run any tournament, and may die between any two steps.

import type { Timeouts } from '../../online/fair-play.ts';
import { SIDES } from '../../rules/board.ts';
import { rulesetOf } from '../../rules/ruleset.ts';
import type { GameStarter } from '../games/starter.ts';
import { prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database } from '../platform/database/tables.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { logUnlessRefused, Refused } from '../platform/reporting/refused.ts';
import type { StoredTournament, TournamentCache } from './cache.ts';
import { endEarly } from './organiser.ts';
import { hasUnmetPair, isPresent, pairRound, pairWaiting, presentIn } from './pairing.ts';
import { forfeitResult } from './results.ts';
import {
  isPairingOver,
  lockTournament,
  type PairingRow,
  type TournamentRow,
  updatePairing,
  updateTournament,
} from './rows.ts';
import { arenaEndsAt, giveUpAt, meetingTime, nextRoundAt } from './schedule.ts';
import { clockOf } from './views.ts';

export const RUNNER_MS = 200;
/** More at once would hold up the moves of other games. */
const STARTED_AT_ONCE = 10;
const BUSY_RECHECK_MS = 2000;

/** `again` after a change. Otherwise, when there will next be something to do, unless a write comes first. */
type Next = 'again' | number | null;

interface Dependencies {
  readonly store: Store;
  readonly leases: Leases;
  readonly starter: GameStarter;
  readonly tournaments: TournamentCache;
  readonly timeouts: Timeouts;
}

const selectDue = prepared((db, { now }: { now: number }) =>
  db.selectFrom('tournaments').select('id').where('wake_at', '<=', now),
);

export const unstartedIn = ({ pairings }: StoredTournament): PairingRow[] =>
  pairings.filter(
    ({ game_id, result, is_return, number }) => !game_id && !result && (!is_return || pairings[number - 1]?.result),
  );

const hasOpenPairings = ({ pairings }: StoredTournament): boolean => pairings.some(({ result }) => result === null);

export class TournamentRunner {
  readonly #site: Dependencies;
  /** For each tournament, the last of its queued runs. */
  readonly #queues = new Map<string, Promise<unknown>>();
  #isStopped = false;

  constructor(site: Dependencies) {
    this.#site = site;
  }

  /** Call every `RUNNER_MS`. It does not wait, since one tournament may take a second to pair. */
  async wakeDue(): Promise<void> {
    const { db, now } = this.#site.store;
    for (const { id } of (await selectDue(db, { now: now() })).rows) if (!this.#queues.has(id)) void this.advance(id);
  }

  /** Does all that is due. It never rejects: the tournament stays due, and is tried again. */
  advance(id: string): Promise<unknown> {
    const run: Promise<unknown> = Promise.resolve(this.#queues.get(id))
      .then(() => this.#run(id))
      .catch(logUnlessRefused)
      .then(() => this.#queues.get(id) === run && this.#queues.delete(id));
    this.#queues.set(id, run);
    return run;
  }

  /** For the organiser, whatever the break and the hold. */
  async startNextRound(id: string): Promise<void> {
    await this.advance(id);
    const stored = await this.#site.tournaments.load(id);
    const { row } = stored;
    if (isPairingOver(row) || (row.round === row.rounds && !hasOpenPairings(stored)))
      throw new Refused('tournament-over');
    if (row.state === 'open' || row.format === 'arena' || hasOpenPairings(stored)) throw new Refused('round-not-over');
    if (presentIn(stored).length < 2 && hasUnmetPair(stored)) throw new Refused('too-few-players');
    await pairRound(this.#site.store, stored);
    await this.advance(id);
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all(this.#queues.values());
  }

  async #run(id: string): Promise<void> {
    const { store, leases, tournaments } = this.#site;
    while (!this.#isStopped && leases.own) {
      const stored = await tournaments.load(id);
      const next = await this.#step(stored);
      if (next === 'again') continue;
      const unchanged = store.db
        .updateTable('tournaments')
        .where('id', '=', id)
        .where('revision', '=', stored.row.revision);
      await unchanged.set({ wake_at: next }).execute();
      return;
    }
  }

  async #step(stored: StoredTournament): Promise<Next> {
    if (stored.row.state !== 'playing') return null;
    const unstarted = unstartedIn(stored);
    if (unstarted.length === 0)
      return stored.row.format === 'arena' ? this.#stepArena(stored) : this.#stepRounds(stored);
    while (unstarted.length > 0 && !this.#isStopped) {
      await Promise.all(unstarted.splice(0, STARTED_AT_ONCE).map((pairing) => this.#startGame(stored, pairing)));
      await new Promise(setImmediate);
    }
    return 'again';
  }

  async #stepArena(stored: StoredTournament): Promise<Next> {
    const { store, leases } = this.#site;
    const endsAt = arenaEndsAt(stored.row, leases.view) ?? 0;
    if (store.now() >= endsAt || isPairingOver(stored.row))
      return hasOpenPairings(stored) ? null : this.#finish(stored);
    const { hasPaired, hasBusy } = await pairWaiting(store, stored);
    return hasPaired ? 'again' : hasBusy ? store.now() + BUSY_RECHECK_MS : endsAt;
  }

  async #stepRounds(stored: StoredTournament): Promise<Next> {
    const { store, leases } = this.#site;
    const { row } = stored;
    const now = store.now();
    if (hasOpenPairings(stored)) return null;
    if (isPairingOver(row) || row.round === row.rounds) return this.#finish(stored);
    if (row.round > 0 && row.round_ended_at === null)
      return this.#change(stored, (trx, locked) => updateTournament(trx, locked, { round_ended_at: now }));
    const dueAt = row.round === 0 ? now : nextRoundAt(row);
    if (dueAt === null || now < dueAt) return dueAt;
    if (presentIn(stored).length < 2 && hasUnmetPair(stored)) {
      const until = giveUpAt(row, leases.view);
      return now < until ? until : this.#change(stored, (trx, locked) => endEarly(trx, locked, 'too-few-players'));
    }
    await pairRound(store, stored);
    return 'again';
  }

  #finish(stored: StoredTournament): Promise<Next> {
    return this.#change(stored, (trx, locked) => updateTournament(trx, locked, { state: 'finished' }));
  }

  /** Writes on condition that nothing has been written since `stored` was read. */
  async #change(
    { row }: StoredTournament,
    write: (trx: Database, locked: TournamentRow) => Promise<unknown>,
  ): Promise<Next> {
    const { store } = this.#site;
    await store.transact(async (trx) => {
      const current = trx
        .updateTable('tournaments')
        .set({ wake_at: 0 })
        .where('id', '=', row.id)
        .where('revision', '=', row.revision);
      if (await current.returning('id').executeTakeFirst())
        await write(trx, await lockTournament(trx, row.id, store.now()));
    });
    return 'again';
  }

  /** A player who is known to be away forfeits with no game. */
  async #startGame(stored: StoredTournament, pairing: PairingRow): Promise<unknown> {
    const { store, leases, starter, timeouts } = this.#site;
    const { row, entrants } = stored;
    const take = async (trx: Database, change: Partial<PairingRow>) => {
      const update = updatePairing(trx, await lockTournament(trx, row.id, store.now()), pairing.number, change);
      return (
        (await update.where('game_id', 'is', null).where('result', 'is', null).executeTakeFirst()).numUpdatedRows === 1n
      );
    };
    const absentees = SIDES.filter((side) => !isPresent(stored, pairing[side]));
    if (absentees.length > 0)
      return store.transact((trx) => take(trx, { result: forfeitResult(absentees), is_forfeit: 1 }));
    const playerOf = (number: number | null) => entrants[number ?? -1]?.player_id ?? '';
    const terms = {
      playerIds: [playerOf(pairing.x), playerOf(pairing.o)],
      sides: 'fixed',
      rules: rulesetOf(row),
      rated: row.rated === 1,
      control: clockOf(row),
      origin: 'tournament',
      isPrivate: row.class_id !== null,
      tournament: { tournamentId: row.id, meetBy: meetingTime(row, leases.view, store.now(), timeouts) },
    } as const;
    return starter.start(terms, (trx, game_id) => take(trx, { game_id }));
  }
}
