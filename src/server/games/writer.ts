// Commits changes to games. Those that come together share a transaction, and so one sync to disk.

import type { Patience } from '../../rules/fair-play.ts';
import { lockPlayers, needFree } from '../accounts/players.ts';
import type { Capacity } from '../cluster/capacity.ts';
import type { Leases } from '../cluster/leases.ts';
import { COUNTERS } from '../counters.ts';
import { Batches } from '../database/batches.ts';
import type { Store } from '../database/store.ts';
import type { Database } from '../database/tables.ts';
import { Refused } from '../http/refused.ts';
import { log } from '../log.ts';
import { savePlayers } from '../ratings/listing.ts';
import type { Ruling } from './judge.ts';
import { rematchTerms } from './rematch.ts';
import { settle } from './settle.ts';
import { changeOf, createGame, type GameRecord, updateGame } from './store.ts';

/** Under load a move waits up to this long for others to share its commit. */
const GAP_MS = 10;

/** The game as it was committed, or undefined if another process changed it first. */
type Saved = GameRecord | undefined;

const idsIn = ({ players }: GameRecord) => [players.x.id, players.o.id];

/** Players are locked first, here and wherever a transaction takes both players and games. */
async function endGames(trx: Database, records: readonly GameRecord[], now: number): Promise<Saved[]> {
  const players = await lockPlayers(trx, records.flatMap(idsIn));
  const saved: Saved[] = [];
  for (const record of records) {
    const settled = settle(record, { x: players.get(record.players.x.id), o: players.get(record.players.o.id) });
    const next = { ...record, ratings: settled.ratings };
    const isStored = await updateGame(trx, next, settled.ending);
    if (isStored) players.set(settled.players.x, settled.players.o);
    saved.push(isStored ? next : undefined);
  }
  await savePlayers(trx, players, now);
  return saved;
}

export class Writer {
  readonly #store: Store;
  readonly #capacity: Capacity;
  readonly #patience: Patience;
  readonly #changes: Batches<GameRecord, Saved>;
  readonly #endings: Batches<GameRecord, Saved>;

  constructor(store: Store, leases: Leases, capacity: Capacity, patience: Patience) {
    this.#store = store;
    this.#capacity = capacity;
    this.#patience = patience;
    const commit = (write: (records: GameRecord[]) => Promise<Saved[]>) => async (records: GameRecord[]) => {
      const stopTimer = COUNTERS.commits.startTimer();
      const saved = await write(records).catch((error) => {
        leases.giveUp(error);
        throw error;
      });
      stopTimer();
      for (const record of saved) if (record) this.#tell(record);
      return saved;
    };
    this.#changes = new Batches(
      commit(async (records) => {
        const stored = await store.rewriteGames(records.map(changeOf));
        return records.map((record, index) => (stored[index] ? record : undefined));
      }),
      { gapMs: GAP_MS, most: 500 },
    );
    this.#endings = new Batches(
      commit((records) => store.urgent.transaction().execute((trx) => endGames(trx, records, store.now()))),
      { gapMs: GAP_MS, most: 50 },
    );
  }

  save(before: GameRecord, { next, isRematch }: Ruling): Promise<Saved> {
    if (isRematch) return this.#capacity.admit(() => this.#saveRematch(next));
    return next.online.game.outcome && !before.online.game.outcome ? this.#saveEnding(next) : this.#changes.add(next);
  }

  #tell({ id, revision }: GameRecord): void {
    this.#store.bus.tellOthers({ type: 'changed', gameId: id, revision });
  }

  async #saveEnding(record: GameRecord): Promise<Saved> {
    const saved = await this.#endings.add(record);
    const { outcome } = record.online.game;
    if (saved && outcome) {
      COUNTERS.endings.inc({ reason: outcome.reason });
      log.debug({ game: record.id, ...outcome }, 'game ended');
    }
    return saved;
  }

  async #saveRematch(record: GameRecord): Promise<Saved> {
    const store = this.#store;
    const playerIds = idsIn(record);
    const made = await store.db.transaction().execute(async (trx) => {
      const players = await lockPlayers(trx, playerIds);
      // Takes this revision before anything else, so that of two processes only one goes on.
      if (!(await updateGame(trx, record))) return undefined;
      await needFree(trx, playerIds);
      const terms = rematchTerms(record, players.get(record.players.x.id), players.get(record.players.o.id));
      const gameId = await createGame(trx, terms, store.now(), this.#patience);
      const next: GameRecord = { ...record, revision: record.revision + 1, rematch: { state: 'started', gameId } };
      if (!(await updateGame(trx, next))) throw new Refused('unavailable');
      return { next, gameId };
    });
    if (!made) return undefined;
    this.#tell(made.next);
    store.bus.tellAll({ type: 'started', gameId: made.gameId, playerIds });
    return made.next;
  }
}
