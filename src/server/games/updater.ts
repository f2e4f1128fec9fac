// Brings one game up to date: reads it if need be, judges, writes on condition that nobody else has, and only then tells.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Timeouts } from '../../online/fair-play.ts';
import type { Store } from '../platform/database/store.ts';
import { Batches, READ_PACE } from '../platform/jobs/batches.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { COUNTERS } from '../platform/reporting/counters.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { overwrite } from './overwrite.ts';
import { presenceIn } from './presence.ts';
import type { Room } from './room.ts';
import { loadGames, type StoredGame } from './store.ts';
import { judge, type Request, type Ruling } from './transition.ts';
import type { Writer } from './writer.ts';

/** Long enough for a dead process's lease to lapse, and for a frozen one's locks to be broken. */
const PATIENCE_MS = 6000;

interface Queued extends Request {
  /** The room's count of reads when the request came. */
  readonly readsBefore: number;
}

export class Referee {
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #writer: Writer;
  readonly #timeouts: Timeouts;
  readonly #reads: Batches<{ id: string; earlier: StoredGame | undefined }, StoredGame | undefined>;
  #saves = 0;
  #slowestCommitMs: number | undefined;

  constructor(store: Store, leases: Leases, writer: Writer, timeouts: Timeouts) {
    this.#store = store;
    this.#leases = leases;
    this.#writer = writer;
    this.#timeouts = timeouts;
    this.#reads = new Batches(
      (wanted) =>
        loadGames(
          store.urgent,
          wanted.map(({ id }) => id),
          store.now(),
          wanted.map(({ earlier }) => earlier),
        ),
      READ_PACE,
    );
  }

  /** The longest that a player has waited for a commit since the last call, if any has. */
  takeSlowestCommitMs(): number | undefined {
    const slowest = this.#slowestCommitMs;
    this.#slowestCommitMs = undefined;
    return slowest;
  }

  async read(room: Room): Promise<StoredGame> {
    const { id, record: earlier } = room;
    room.isInDoubt = false;
    room.record = undefined;
    room.reads++;
    this.#leases.waitsFor(room);
    try {
      room.record = await this.#reads.add({ id, earlier });
    } catch (error) {
      this.#leases.giveUp(error);
      throw error;
    } finally {
      this.#leases.stopsWaitingFor(room);
    }
    room.readAt = this.#store.now();
    if (!room.record) {
      const isDamaged = await this.#writer.abortDamaged(id);
      throw new Refused('not-found', isDamaged ? 'The record of this game is damaged.' : 'There is no such game.');
    }
    // After a restore, or a change to a standby, the stored game may be older than one that was told of.
    if (room.record.revision < room.heardOf) [room.heardOf, room.isInDoubt] = [0, true];
    return room.record;
  }

  /** Call in the room's turn. Without a request it only lets time pass, and takes note of who is connected. */
  async advance(room: Room, request?: Queued): Promise<{ record: StoredGame; isPlayed: boolean }> {
    const store = this.#store;
    const giveUpAt = performance.now() + PATIENCE_MS;
    for (let conflicts = 0; performance.now() < giveUpAt; ) {
      const before = room.current ?? (await this.read(room));

      const now = store.now();
      const { own, roster } = this.#leases;
      const presence =
        own &&
        presenceIn(before, { own, here: room.sidesHere(before), roster, heldSince: room.readAt, now }, this.#timeouts);
      if (!presence) {
        await this.#leases.nextReading();
        continue;
      }

      const ruling = judge(before, request, presence, now, this.#timeouts);
      // A write proves the copy current. An answer that needs none must come from a fresh one.
      if (request && ruling.next === before && store.isShared && room.reads === request.readsBefore) {
        room.isInDoubt = true;
        continue;
      }
      const after = ruling.next === before ? before : await this.#save(room, before, ruling, request !== undefined);
      if (!after) {
        COUNTERS.conflicts.inc();
        room.isInDoubt = true;
        if (conflicts++ > 0) await sleep(Math.random() * Math.min(100, 2 ** conflicts));
        continue;
      }
      const isPlayed = after.online.game.moves.length > before.online.game.moves.length;
      room.publish(after, store.now(), this.#timeouts);
      if (after !== before) overwrite(before, after);
      if (ruling.refusal) throw new Refused(ruling.refusal);
      return { record: before, isPlayed };
    }
    throw new Refused('unavailable');
  }

  async #save(room: Room, before: StoredGame, ruling: Ruling, isAwaited: boolean): Promise<StoredGame | undefined> {
    const from = performance.now();
    if (isAwaited) this.#leases.waitsFor(room);
    try {
      const after = await this.#writer.save(before, ruling);
      if (after) this.#store.bus.tellOthers({ type: 'changed', gameId: after.id, revision: after.revision });
      const ms = performance.now() - from;
      if (isAwaited && ms >= (this.#slowestCommitMs ?? 0)) this.#slowestCommitMs = ms;
      if (this.#saves++ % 16 === 0) COUNTERS.commits.observe(ms / 1000);
      return after;
    } catch (error) {
      // A write that failed may yet have been committed.
      room.isInDoubt = true;
      if (!(error instanceof Refused)) this.#leases.giveUp(error);
      throw error;
    } finally {
      this.#leases.stopsWaitingFor(room);
    }
  }
}
