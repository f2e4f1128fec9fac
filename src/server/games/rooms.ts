// The games that this process holds. A room does one thing at a time.

import type { Timeouts } from '../../online/fair-play.ts';
import type { GameEvent, PlayerMessage, Snapshot } from '../../protocol/game.ts';
import type { Store } from '../platform/database/store.ts';
import type { Client } from '../platform/http/client.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { RateLimiter } from '../platform/limits/rate-limiter.ts';
import { logUnlessRefused, Refused } from '../platform/reporting/refused.ts';
import { IDLE, Room } from './room.ts';
import { snapshotOf } from './snapshot.ts';
import type { StoredGame } from './store.ts';
import { type PlayerRequest, sideOf } from './transition.ts';
import { GameUpdater } from './updater.ts';
import type { GameWriter } from './writer.ts';

export class Rooms {
  /** Games that need a tick, since one failed or there was an outage. The sweeper gives it to them. */
  readonly needingTick = new Set<string>();
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #timeouts: Timeouts;
  readonly #updater: GameUpdater;
  readonly #phrases: RateLimiter;
  readonly #rooms = new Map<string, Room>();
  #movesPlayed = 0;
  #isClosing = false;

  constructor(store: Store, leases: Leases, writer: GameWriter, timeouts: Timeouts) {
    this.#store = store;
    this.#leases = leases;
    this.#timeouts = timeouts;
    this.#updater = new GameUpdater(store, leases, writer, timeouts);
    this.#phrases = new RateLimiter(LIMITS.phrasesPerPlayer, store.machineTime.monotonic);

    leases.onOutage = () => {
      for (const id of this.#rooms.keys()) this.needingTick.add(id);
    };
    store.bus.on('changed', ({ gameId, revision }) => this.onRevision(gameId, revision));
    store.bus.on('said', ({ gameId, type, side, phrase }) => {
      for (const client of this.#rooms.get(gameId)?.clients.keys() ?? []) client.send({ type, side, phrase });
    });
    store.bus.on('player', ({ playerId }) => {
      for (const room of this.#rooms.values()) {
        if (room.cached && !sideOf(room.cached, playerId)) continue;
        room.mayBeStale = true;
        this.needingTick.add(room.id);
      }
    });
  }

  get count(): number {
    return this.#rooms.size;
  }

  get movesPlayed(): number {
    return this.#movesPlayed;
  }

  ids = (): string[] => [...this.#rooms.keys()];

  takeSlowestCommitMs = (): number | undefined => this.#updater.takeSlowestCommitMs();

  /** Another process has stored this revision. */
  onRevision(id: string, revision: number): void {
    const room = this.#rooms.get(id);
    if (!room || revision <= Math.max(room.announcedRevision, room.cached?.revision ?? 0)) return;
    room.announcedRevision = revision;
    void this.tick(id);
  }

  /** Lets time pass, and takes note of who is connected. It never rejects: a tick that fails is tried again. */
  tick(id: string): Promise<unknown> {
    return this.#enqueue(id, (room) => this.#refresh(room)).catch(logUnlessRefused);
  }

  snapshot(id: string): Promise<Snapshot> {
    this.#room(id).mayBeStale ||= this.#store.isShared;
    return this.#enqueue(id, async (room) => {
      const { game, at } = await this.#refresh(room);
      return snapshotOf(game, at, this.#timeouts);
    });
  }

  join(id: string, client: Client<GameEvent>): void {
    const room = this.#room(id);
    room.clients.set(client, -1);
    room.mayBeStale ||= this.#store.isShared;
    void this.tick(id);
    client.onActiveAgain = () => void this.tick(id);
    client.onClose(() => {
      room.clients.delete(client);
      void this.tick(id);
    });
  }

  /** Resolves with whether the message was a move that was played. */
  receive(id: string, client: Client<GameEvent>, message: PlayerMessage): Promise<boolean> {
    const readsBefore = this.#room(id).reads;
    return this.#enqueue(id, async (room) => {
      const sentVersion = room.clients.get(client);
      const request = { playerId: client.session?.playerId, message, lagMs: client.lagMs };
      const { game, isMovePlayed } = await this.#apply(room, request, readsBefore);
      // A repeated message changes nothing, but still gets its answer.
      if (game.version === sentVersion && message.type !== 'say')
        client.send(snapshotOf(game, this.#store.now(), this.#timeouts));
      return isMovePlayed;
    });
  }

  /** As `receive`, for a player who sends no socket's message. */
  actFor(id: string, playerId: string, message: PlayerMessage): Promise<Snapshot> {
    const readsBefore = this.#room(id).reads;
    return this.#enqueue(id, async (room) => {
      const { game } = await this.#apply(room, { playerId, message, lagMs: 0 }, readsBefore);
      return snapshotOf(game, this.#store.now(), this.#timeouts);
    });
  }

  async resignFor(id: string, playerId: string): Promise<void> {
    await this.actFor(id, playerId, { type: 'resign' }).catch((error) => {
      if (!(error instanceof Refused && ['game-over', 'not-found'].includes(error.code))) throw error;
    });
  }

  /** From here on no game changes, so a connection that our own shutdown cuts counts as an outage, and not as leaving. */
  async close(): Promise<void> {
    this.#isClosing = true;
    await Promise.all([...this.#rooms.values()].map(({ queue }) => queue));
  }

  async #apply(
    room: Room,
    request: PlayerRequest,
    readsBefore: number,
  ): Promise<{ game: StoredGame; isMovePlayed: boolean }> {
    const { playerId, message } = request;
    if (message.type !== 'say') {
      const updated = await this.#updater.update(room, { ...request, readsBefore });
      if (updated.isMovePlayed) this.#movesPlayed++;
      return updated;
    }
    let game = room.current ?? (await this.#updater.read(room));
    const side = sideOf(game, playerId);
    if (!side) throw new Refused('not-a-player');
    if (!this.#phrases.take(playerId)) throw new Refused('too-fast');
    if (game.state.online.slow) ({ game } = await this.#updater.update(room, { ...request, readsBefore }));
    this.#store.bus.publish({ type: 'said', gameId: room.id, side, phrase: message.phrase });
    return { game, isMovePlayed: false };
  }

  /** A game that can be read but not written is shown as it is stored, at the time when the clocks last counted. */
  async #refresh(room: Room) {
    try {
      return { game: (await this.#updater.update(room)).game, at: this.#store.now() };
    } catch (error) {
      const game = room.cached;
      if (!game || this.#isClosing) throw error;
      logUnlessRefused(error);
      this.needingTick.add(room.id);
      const at = Math.max(game.state.online.at, this.#leases.aliveAt);
      room.broadcast(game, at, this.#timeouts);
      return { game, at };
    }
  }

  #room(id: string): Room {
    let room = this.#rooms.get(id);
    if (!room) {
      room = new Room(id);
      this.#rooms.set(id, room);
    }
    return room;
  }

  #enqueue<Result>(id: string, task: (room: Room) => Promise<Result>): Promise<Result> {
    if (this.#isClosing) return Promise.reject(new Refused('unavailable'));
    const room = this.#room(id);
    const result = room.queueLength++ === 0 ? task(room) : room.queue.then(() => task(room));
    const finish = () => {
      if (--room.queueLength > 0) return;
      room.queue = IDLE;
      if (room.clients.size === 0) this.#rooms.delete(id);
    };
    room.queue = result.then(finish, (error) => {
      const isOurFault = !(error instanceof Refused) || error.code === 'unavailable';
      if (isOurFault && room.clients.size > 0) this.needingTick.add(id);
      finish();
    });
    return result;
  }
}
