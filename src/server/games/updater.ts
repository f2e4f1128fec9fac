// Brings one game up to date: reads it if need be, applies the request, commits, and only then tells the clients.

import type { Timeouts } from '../../online/fair-play.ts';
import type { Store } from '../platform/database/store.ts';
import { Batcher, READ_BATCHING } from '../platform/jobs/batcher.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { COUNTERS } from '../platform/reporting/counters.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { presenceIn } from './presence.ts';
import type { Room } from './room.ts';
import { loadGames, type StoredGame } from './store.ts';
import { applyRequest, type PlayerRequest, type Transition } from './transition.ts';
import type { GameWriter } from './writer.ts';

/** Long enough for a dead process's lease to expire, and for a frozen one's locks to be broken. */
const TIMEOUT_MS = 6000;
const MAX_BACKOFF_MS = 100;
const COMMITS_PER_SAMPLE = 16;

interface QueuedRequest extends PlayerRequest {
  /** The room's count of reads when the request came. */
  readonly readsBefore: number;
}

export class GameUpdater {
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #writer: GameWriter;
  readonly #timeouts: Timeouts;
  readonly #reads: Batcher<string, StoredGame | undefined>;
  #commits = 0;
  #slowestCommitMs: number | undefined;

  constructor(store: Store, leases: Leases, writer: GameWriter, timeouts: Timeouts) {
    this.#store = store;
    this.#leases = leases;
    this.#writer = writer;
    this.#timeouts = timeouts;
    this.#reads = new Batcher((ids) => loadGames(store.priorityDb, ids, store.now()), READ_BATCHING, store.machineTime);
  }

  /** The longest that a player has waited for a commit since the last call, if any has. */
  takeSlowestCommitMs(): number | undefined {
    const slowest = this.#slowestCommitMs;
    this.#slowestCommitMs = undefined;
    return slowest;
  }

  async read(room: Room): Promise<StoredGame> {
    room.mayBeStale = false;
    room.cached = undefined;
    room.reads++;
    try {
      room.cached = await this.#leases.holdBackDuring(this.#reads.add(room.id));
    } catch (error) {
      this.#leases.abandon(error);
      throw error;
    }
    room.readAt = this.#store.now();
    if (!room.cached) {
      const isDamaged = await this.#writer.abortDamaged(room.id);
      throw new Refused('not-found', isDamaged ? 'The record of this game is damaged.' : 'There is no such game.');
    }
    // After a restore, or a failover to a standby, the stored game may be older than one that was announced.
    if (room.cached.revision < room.announcedRevision) [room.announcedRevision, room.mayBeStale] = [0, true];
    return room.cached;
  }

  /** Call from the room's queue. Without a request it only lets time pass, and takes note of who is connected. */
  async update(room: Room, request?: QueuedRequest): Promise<{ game: StoredGame; isMovePlayed: boolean }> {
    const store = this.#store;
    const { monotonic, sleep } = store.machineTime;
    const giveUpAt = monotonic() + TIMEOUT_MS;
    for (let conflicts = 0; monotonic() < giveUpAt; ) {
      const before = room.current ?? (await this.read(room));

      const now = store.now();
      const presence = this.#presence(room, before, now);
      if (!presence) {
        await this.#leases.nextRenewal();
        continue;
      }

      const transition = applyRequest(before, request, presence, now, this.#timeouts);
      const isUnchanged = transition.next === before;
      // Optimistic locking: the write fails if our copy is stale. With nothing to write, read again.
      if (request && isUnchanged && store.isShared && room.reads === request.readsBefore) {
        room.mayBeStale = true;
        continue;
      }
      const after = isUnchanged ? before : await this.#commit(room, before, transition, request !== undefined);
      if (!after) {
        COUNTERS.conflicts.inc();
        room.mayBeStale = true;
        if (conflicts++ > 0) await sleep(Math.random() * Math.min(MAX_BACKOFF_MS, 2 ** conflicts));
        continue;
      }
      room.cached = after;
      room.broadcast(after, store.now(), this.#timeouts);
      if (transition.refusal) throw new Refused(transition.refusal);
      return {
        game: after,
        isMovePlayed: after.state.online.game.moves.length > before.state.online.game.moves.length,
      };
    }
    throw new Refused('unavailable');
  }

  #presence(room: Room, game: StoredGame, now: number) {
    const { own: ownLease, view: leaseView } = this.#leases;
    if (!ownLease) return undefined;
    const view = { ownLease, leaseView, here: room.sidesHere(game), gameReadAt: room.readAt, now };
    return presenceIn(game, view, this.#timeouts);
  }

  async #commit(room: Room, before: StoredGame, transition: Transition, isPlayerWaiting: boolean) {
    const { bus, machineTime } = this.#store;
    const from = machineTime.monotonic();
    try {
      const saving = this.#writer.save(before, transition);
      const after = await (isPlayerWaiting ? this.#leases.holdBackDuring(saving) : saving);
      if (after) bus.publishToOthers({ type: 'changed', gameId: after.id, revision: after.revision });
      const ms = machineTime.monotonic() - from;
      if (isPlayerWaiting && ms >= (this.#slowestCommitMs ?? 0)) this.#slowestCommitMs = ms;
      if (this.#commits++ % COMMITS_PER_SAMPLE === 0) COUNTERS.commits.observe(ms / 1000);
      return after;
    } catch (error) {
      // A write that failed may yet have been committed.
      room.mayBeStale = true;
      if (!(error instanceof Refused)) this.#leases.abandon(error);
      throw error;
    }
  }
}
