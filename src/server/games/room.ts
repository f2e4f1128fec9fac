// A game that this process has a reason to hold: a cached copy of it, its clients, and a queue of what to do.

import type { BySide, Timeouts } from '../../online/fair-play.ts';
import type { GameEvent } from '../../protocol/game.ts';
import type { Client } from '../platform/http/client.ts';
import { snapshotOf } from './snapshot.ts';
import type { StoredGame } from './store.ts';
import { sideOf } from './transition.ts';

export const IDLE: Promise<unknown> = Promise.resolve();

export class Room {
  readonly id: string;
  /** Each client, and the version that it was last sent. */
  readonly clients = new Map<Client<GameEvent>, number>();
  /** It holds nothing that the database lacks. */
  cached: StoredGame | undefined;
  readAt = 0;
  /** How many reads have begun. Every request that was waiting when one began can share it. */
  reads = 0;
  /** The latest revision that another process has announced. */
  announcedRevision = 0;
  /** Set when the stored game may differ from the copy, though no later revision is known. */
  mayBeStale = false;
  /** Settles when the last of the queued tasks has. */
  queue = IDLE;
  queueLength = 0;

  constructor(id: string) {
    this.id = id;
  }

  /** The copy, unless there is a reason to read the game again. */
  get current(): StoredGame | undefined {
    return this.mayBeStale || (this.cached?.revision ?? 0) < this.announcedRevision ? undefined : this.cached;
  }

  sidesHere(game: StoredGame): BySide<boolean> {
    const here = { x: false, o: false };
    for (const client of this.clients.keys()) {
      const side = sideOf(game, client.session?.playerId);
      if (side && !client.isStale) here[side] = true;
    }
    return here;
  }

  /** Sends a stored game to each client that has yet to see this version. */
  broadcast(game: StoredGame, now: number, timeouts: Timeouts): void {
    let json: string | undefined;
    for (const [client, version] of this.clients) {
      if (version === game.version) continue;
      json ??= JSON.stringify(snapshotOf(game, now, timeouts));
      client.sendText(json);
      this.clients.set(client, game.version);
    }
  }
}
