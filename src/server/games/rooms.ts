// The games that someone is connected to. A room does one thing at a time, and tells its clients only what is stored.
// It holds a copy of the game, but nothing that the database lacks.

import { parsePos } from '../../notation/pos.ts';
import type { GameNews, PlayerMessage, Snapshot } from '../../protocol/game.ts';
import { SIDES, type Side } from '../../rules/board.ts';
import type { Patience } from '../../rules/fair-play.ts';
import { type Intent, step } from '../../rules/online.ts';
import type { Database } from '../database/tables.ts';
import { Allowance, LIMITS } from '../http/limits.ts';
import { logFault, Refused } from '../http/refused.ts';
import type { Client } from '../http/sockets.ts';
import type { Lobby } from '../pairing/lobby.ts';
import { rematchAfter, rematchAmong } from './rematch.ts';
import { snapshotOf } from './snapshot.ts';
import { type GameRecord, loadGame } from './store.ts';
import type { Uptime } from './uptime.ts';
import { Writer } from './writer.ts';

interface Room {
  record: GameRecord | undefined;
  /** Each client, and the version that it was last sent. */
  readonly clients: Map<Client<GameNews>, number>;
  tail: Promise<unknown>;
  tasks: number;
}

const sideOf = ({ players }: GameRecord, playerId: string | undefined) =>
  SIDES.find((side) => players[side].id === playerId);

function connectedIn(room: Room, record: GameRecord) {
  const connected = { x: false, o: false };
  for (const { session, isStale } of room.clients.keys()) {
    const side = sideOf(record, session?.playerId);
    if (side && !isStale) connected[side] = true;
  }
  return connected;
}

export class Rooms {
  readonly #db: Database;
  readonly #patience: Patience;
  readonly #uptime: Uptime;
  readonly #lobby: Lobby;
  readonly #writer: Writer;
  readonly #rooms = new Map<string, Room>();
  /** Games whose copy was dropped, and whose clients may be behind. The next sweep sees to them. */
  readonly #unsure = new Set<string>();
  readonly #phrases = new Allowance(LIMITS.phrasesPerPlayer);
  #isClosing = false;

  constructor(db: Database, patience: Patience, uptime: Uptime, lobby: Lobby) {
    this.#lobby = lobby;
    this.#db = db;
    this.#patience = patience;
    this.#uptime = uptime;
    this.#writer = new Writer(db, patience);
  }

  isEmpty = (): boolean => this.#rooms.size === 0;
  unsure = (): string[] => [...this.#unsure];

  /** Lets time pass, and takes note of who is connected. */
  tick(id: string): Promise<GameRecord> {
    return this.#inTurn(id, (room, record) => this.#advance(room, record));
  }

  async snapshot(id: string): Promise<Snapshot> {
    return snapshotOf(await this.tick(id), Date.now(), this.#patience);
  }

  join(id: string, client: Client<GameNews>): void {
    const room = this.#room(id);
    room.clients.set(client, -1);
    this.tick(id).catch(logFault);
    client.onRevival = () => void this.tick(id).catch(logFault);
    client.onClose(() => {
      room.clients.delete(client);
      // A connection that our own shutdown cuts is an outage, and nobody's leaving.
      if (!this.#isClosing) this.tick(id).catch(logFault);
    });
  }

  /** Resolves with whether the message was a move that was played. */
  receive(id: string, client: Client<GameNews>, message: PlayerMessage): Promise<boolean> {
    return this.#inTurn(id, async (room, record) => {
      const side = sideOf(record, client.session?.playerId);
      if (!side) throw new Refused('not-a-player');
      if (message.type === 'say') {
        if (!this.#phrases.take(record.players[side].id)) throw new Refused('too-fast');
        for (const other of room.clients.keys()) other.send({ type: 'said', side, phrase: message.phrase });
        return false;
      }
      const next = await (message.type === 'rematch'
        ? this.#rematch(room, record, side, message.action)
        : this.#advance(room, record, intentOf(message, side, client.lagMs, record)));
      // A repeated message changes nothing, but still gets its answer.
      if (next === record) client.send(snapshotOf(record, Date.now(), this.#patience));
      return next.online.game.moves.length > record.online.game.moves.length;
    });
  }

  async resignFor(id: string, playerId: string): Promise<void> {
    await this.#inTurn(id, async (room, before) => {
      const record = await this.#advance(room, before);
      const side = sideOf(record, playerId);
      if (side && !record.online.game.outcome) await this.#advance(room, record, { type: 'resign', side });
    });
  }

  /** Reads again the games of a player whose name or identity has changed. */
  forgetPlayer(playerId: string): void {
    for (const [id, { record }] of this.#rooms) {
      if (!record || !sideOf(record, playerId)) continue;
      this.#inTurn(id, async (room) => this.#dropCopy(id, room)).catch(logFault);
    }
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await Promise.all([...this.#rooms.values()].map(({ tail }) => tail));
  }

  #room(id: string): Room {
    const room = this.#rooms.get(id) ?? { record: undefined, clients: new Map(), tail: Promise.resolve(), tasks: 0 };
    this.#rooms.set(id, room);
    return room;
  }

  #dropCopy(id: string, room: Room): void {
    room.record = undefined;
    this.#unsure.add(id);
  }

  #inTurn<Result>(id: string, task: (room: Room, record: GameRecord) => Promise<Result>): Promise<Result> {
    if (this.#isClosing) return Promise.reject(new Refused('unavailable'));
    const room = this.#room(id);
    room.tasks++;
    const result = room.tail.then(async () => {
      try {
        room.record ??= await loadGame(this.#db, id);
        this.#unsure.delete(id);
        if (!room.record) throw new Refused('not-found', 'There is no such game.');
        return await task(room, room.record);
      } catch (error) {
        // A write that failed may yet have been committed, so only the database knows.
        if (!(error instanceof Refused)) this.#dropCopy(id, room);
        throw error;
      } finally {
        if (--room.tasks === 0 && room.clients.size === 0) this.#rooms.delete(id);
      }
    });
    room.tail = result.catch(() => {});
    return result;
  }

  #publish(room: Room, record: GameRecord): GameRecord {
    room.record = record;
    let text: string | undefined;
    for (const [client, version] of room.clients) {
      if (version === record.version) continue;
      text ??= JSON.stringify(snapshotOf(record, Date.now(), this.#patience));
      client.sendText(text);
      room.clients.set(client, record.version);
    }
    return record;
  }

  async #advance(room: Room, record: GameRecord, intent?: Intent): Promise<GameRecord> {
    const now = Date.now();
    const connected = connectedIn(room, record);
    const { online, refusal } = step(record.online, intent, {
      now,
      connected,
      patience: this.#patience,
      outage: this.#uptime.outage(now),
    });
    const rematch = rematchAmong(record.rematch, connected);
    let next = record;
    if (online !== record.online || rematch !== record.rematch) {
      const changed = { ...record, online, rematch, version: record.version + 1 };
      next = await (online.game.outcome && !record.online.game.outcome
        ? this.#writer.saveEnding(changed)
        : this.#writer.save(changed));
    }
    this.#publish(room, next);
    if (refusal) throw new Refused(refusal);
    return next;
  }

  async #rematch(room: Room, record: GameRecord, side: Side, action: 'offer' | 'decline'): Promise<GameRecord> {
    if (!record.online.game.outcome) throw new Refused('game-not-over');
    const rematch = rematchAfter(record.rematch, side, action, connectedIn(room, record));
    if (rematch === record.rematch) return record;
    const version = record.version + 1;
    if (rematch !== 'agreed') return this.#publish(room, await this.#writer.save({ ...record, rematch, version }));
    const playerIds = [record.players.x.id, record.players.o.id];
    return this.#publish(
      room,
      await this.#lobby.seat(playerIds, () => this.#writer.saveRematch({ ...record, version })),
    );
  }
}

function intentOf(
  message: Extract<PlayerMessage, { type: Intent['type'] }>,
  side: Side,
  lagMs: number,
  record: GameRecord,
): Intent {
  if (message.type !== 'move') return { ...message, side };
  const parsed = parsePos(message.point, record.online.game.size);
  const point = parsed.ok ? parsed.moves[0] : undefined;
  if (point === undefined) throw new Refused('off-board');
  return { type: 'move', side, ply: message.ply, point, lagMs };
}
