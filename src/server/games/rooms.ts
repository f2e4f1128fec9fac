// The games that this process holds. A room does one thing at a time.

import type { Timeouts } from '../../online/fair-play.ts';
import type { GameEvent, PlayerMessage, Snapshot } from '../../protocol/game.ts';
import type { Store } from '../platform/database/store.ts';
import type { Client } from '../platform/http/client.ts';
import { frameOf } from '../platform/http/frame.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { Allowance, LIMITS } from '../platform/limits/limits.ts';
import { logUnlessRefused, Refused } from '../platform/reporting/refused.ts';
import { IDLE, Room } from './room.ts';
import { snapshotOf, snapshotText } from './snapshot.ts';
import { sideOf } from './transition.ts';
import { Referee } from './updater.ts';
import type { Writer } from './writer.ts';

export class Rooms {
  /** Games that need another look, since one failed or there was an outage. The sweeper sees to them. */
  readonly unsure = new Set<string>();
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #timeouts: Timeouts;
  readonly #referee: Referee;
  readonly #rooms = new Map<string, Room>();
  readonly #phrases = new Allowance(LIMITS.phrasesPerPlayer);
  #movesPlayed = 0;
  #isClosing = false;

  constructor(store: Store, leases: Leases, writer: Writer, timeouts: Timeouts) {
    this.#store = store;
    this.#leases = leases;
    this.#timeouts = timeouts;
    this.#referee = new Referee(store, leases, writer, timeouts);

    leases.onOutage = () => {
      for (const id of this.#rooms.keys()) this.unsure.add(id);
    };
    store.bus.on('changed', ({ gameId, revision }) => this.hearOf(gameId, revision));
    store.bus.on('said', ({ gameId, type, side, phrase }) => {
      for (const client of this.#rooms.get(gameId)?.clients.keys() ?? []) client.send({ type, side, phrase });
    });
    store.bus.on('player', ({ playerId }) => {
      for (const room of this.#rooms.values()) {
        if (room.record && !sideOf(room.record, playerId)) continue;
        room.isInDoubt = true;
        this.unsure.add(room.id);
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

  takeSlowestCommitMs = (): number | undefined => this.#referee.takeSlowestCommitMs();

  /** Another process has stored this revision. */
  hearOf(id: string, revision: number): void {
    const room = this.#rooms.get(id);
    if (!room || revision <= Math.max(room.heardOf, room.record?.revision ?? 0)) return;
    room.heardOf = revision;
    void this.tick(id);
  }

  /** Lets time pass, and takes note of who is connected. It never fails: it is tried again. */
  tick(id: string): Promise<unknown> {
    return this.#inTurn(id, (room) => this.#look(room)).catch(logUnlessRefused);
  }

  snapshot(id: string): Promise<Snapshot> {
    this.#room(id).isInDoubt ||= this.#store.isShared;
    return this.#inTurn(id, async (room) => {
      const { record, at } = await this.#look(room);
      return snapshotOf(record, at, this.#timeouts);
    });
  }

  join(id: string, client: Client<GameEvent>): void {
    const room = this.#room(id);
    room.clients.set(client, -1);
    room.isInDoubt ||= this.#store.isShared;
    void this.tick(id);
    client.onRevival = () => void this.tick(id);
    client.onClose(() => {
      room.clients.delete(client);
      void this.tick(id);
    });
  }

  /** Resolves with whether the message was a move that was played. */
  receive(id: string, client: Client<GameEvent>, message: PlayerMessage): Promise<boolean> {
    const readsBefore = this.#room(id).reads;
    return this.#inTurn(id, async (room) => {
      const playerId = client.session?.playerId;
      if (message.type === 'say') {
        const side = sideOf(room.current ?? (await this.#referee.read(room)), playerId);
        if (!side) throw new Refused('not-a-player');
        if (!this.#phrases.take(playerId)) throw new Refused('too-fast');
        this.#store.bus.tellAll({ type: 'said', gameId: id, side, phrase: message.phrase });
        return false;
      }
      const shown = room.clients.get(client);
      const { record, isPlayed } = await this.#referee.advance(room, {
        playerId,
        message,
        lagMs: client.lagMs,
        readsBefore,
      });
      // A repeated message changes nothing, but still gets its answer.
      if (record.version === shown) client.sendFrame(frameOf(snapshotText(record, this.#store.now(), this.#timeouts)));
      if (isPlayed) this.#movesPlayed++;
      return isPlayed;
    });
  }

  async resignFor(id: string, playerId: string): Promise<void> {
    await this.#inTurn(id, (room) =>
      this.#referee.advance(room, { playerId, message: { type: 'resign' }, lagMs: 0, readsBefore: room.reads }),
    ).catch((error) => {
      if (!(error instanceof Refused && ['game-over', 'not-found'].includes(error.code))) throw error;
    });
  }

  /** From here on nothing is judged, so a connection that our own shutdown cuts is an outage, and nobody's leaving. */
  async close(): Promise<void> {
    this.#isClosing = true;
    await Promise.all([...this.#rooms.values()].map(({ tail }) => tail));
  }

  /** A game that can be read but not written is shown as it is stored, at the time when the clocks last counted. */
  async #look(room: Room) {
    try {
      return { record: (await this.#referee.advance(room)).record, at: this.#store.now() };
    } catch (error) {
      const { record } = room;
      if (!record || this.#isClosing) throw error;
      logUnlessRefused(error);
      this.unsure.add(room.id);
      const at = Math.max(record.online.at, this.#leases.aliveAt);
      room.publish(record, at, this.#timeouts);
      return { record, at };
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

  #inTurn<Result>(id: string, task: (room: Room) => Promise<Result>): Promise<Result> {
    if (this.#isClosing) return Promise.reject(new Refused('unavailable'));
    const room = this.#room(id);
    const result = room.tasks++ === 0 ? task(room) : room.tail.then(() => task(room));
    const finish = () => {
      if (--room.tasks > 0) return;
      room.tail = IDLE;
      if (room.clients.size === 0) this.#rooms.delete(id);
    };
    room.tail = result.then(finish, (error) => {
      const isOurFault = !(error instanceof Refused) || error.code === 'unavailable';
      if (isOurFault && room.clients.size > 0) this.unsure.add(id);
      finish();
    });
    return result;
  }
}
