// A game that this process has a reason to hold: a copy of it, its clients, and a queue of what to do.

import type { BySide, Timeouts } from '../../online/fair-play.ts';
import type { GameEvent } from '../../protocol/game.ts';
import type { Client } from '../platform/http/client.ts';
import { frameOf } from '../platform/http/frame.ts';
import { snapshotText } from './snapshot.ts';
import type { StoredGame } from './store.ts';
import { sideOf } from './transition.ts';

export const IDLE: Promise<unknown> = Promise.resolve();

export class Room {
  readonly id: string;
  /** Each client, and the version that it was last sent. */
  readonly clients = new Map<Client<GameEvent>, number>();
  /** It holds nothing that the database lacks. It is changed in place, so nothing may keep it past its turn. */
  record: StoredGame | undefined;
  readAt = 0;
  /** How many reads have begun. All who were waiting when one began can share it. */
  reads = 0;
  /** The latest revision that another process has told of. */
  heardOf = 0;
  /** Set when the stored game may differ from the copy, though no later revision is known. */
  isInDoubt = false;
  tail = IDLE;
  tasks = 0;

  constructor(id: string) {
    this.id = id;
  }

  /** The copy, unless there is a reason to read the game again. */
  get current(): StoredGame | undefined {
    return this.isInDoubt || (this.record?.revision ?? 0) < this.heardOf ? undefined : this.record;
  }

  sidesHere(record: StoredGame): BySide<boolean> {
    const here = { x: false, o: false };
    for (const client of this.clients.keys()) {
      const side = sideOf(record, client.session?.playerId);
      if (side && !client.isStale) here[side] = true;
    }
    return here;
  }

  /** Sends a stored game to each client that has yet to see it. */
  publish(record: StoredGame, now: number, timeouts: Timeouts): void {
    let frame: Buffer | undefined;
    for (const [client, version] of this.clients) {
      if (version === record.version) continue;
      frame ??= frameOf(snapshotText(record, now, timeouts));
      client.sendFrame(frame);
      this.clients.set(client, record.version);
    }
  }
}
