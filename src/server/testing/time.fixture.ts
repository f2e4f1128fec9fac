// The server's parts in this process, on a real database, with clocks that only the test moves.

import { onTestFinished } from 'vitest';
import { DEFAULT_TIMEOUTS } from '../../online/fair-play.ts';
import { Capacity } from '../games/capacity.ts';
import { Rooms } from '../games/rooms.ts';
import { GameStarter } from '../games/starter.ts';
import { Sweeper } from '../games/sweeper.ts';
import { GameWriter } from '../games/writer.ts';
import { Lobby } from '../pairing/lobby.ts';
import { Bus } from '../platform/database/bus.ts';
import { openStore } from '../platform/database/open.ts';
import { Leases, RENEW_MS } from '../platform/leases/leases.ts';
import { log } from '../platform/reporting/log.ts';
import { newStorage } from './site.fixture.ts';

export const START = 1_800_000_000_000;

/** Stands in for a socket, and keeps what it is sent. */
export function clientOf(playerId) {
  const listeners = [];
  const client = {
    session: { playerId, tokenHash: '' },
    lagMs: 0,
    events: [],
    send: (event) => client.events.push(event),
    sendText: (json) => client.send(JSON.parse(json)),
    onClose: (listener) => listeners.push(listener),
    close: () => listeners.map((listener) => listener()),
    sent: (type) => client.events.filter((event) => event.type === type),
  };
  return client;
}

/** Its processes share the database and nothing else: every message on the bus between them is lost. */
export async function openTimedSite({ isShared = true, players = {} } = {}) {
  log.level = 'silent';
  let now = START;
  const time = { wall: () => now, monotonic: () => now, sleep: async () => {} };
  let skipped = 0;
  const siteTime = () => now + skipped;
  const base = { ...(await openStore(await newStorage(), time)), isShared, now: siteTime, date: siteTime };
  onTestFinished(() => base.close());
  for (const [id, more] of Object.entries(players)) {
    await base.db
      .insertInto('players')
      .values({ id, name: id, name_key: id, created_at: now, ...more })
      .execute();
  }

  return {
    db: base.db,
    async startProcess({ maxGames = 100, machineTime = time } = {}) {
      const store = { ...base, machineTime, bus: new Bus(), syncClock: async () => 0 };
      const leases = new Leases(store, maxGames);
      const capacity = new Capacity(store, leases, { isCrowded: false });
      const starter = new GameStarter(store, leases, capacity, DEFAULT_TIMEOUTS, () => 0);
      const rooms = new Rooms(store, leases, new GameWriter(store, starter), DEFAULT_TIMEOUTS);
      const lobby = new Lobby(store, leases, capacity, starter);
      await leases.renew();
      return { store, leases, capacity, starter, rooms, lobby, sweeper: new Sweeper(store, leases, rooms) };
    },
    time,
    /** As `pass`, in one step, for days. */
    async skip(ms, ...running) {
      skipped += ms;
      for (const { leases } of running) leases.aliveAt += ms;
      if (running.length > 0)
        await base.db.updateTable('leases').set({ alive_at: siteTime() }).where('ended_at', 'is', null).execute();
      for (const { leases } of running) await leases.renew();
    },
    /** Moves the clocks on, while the `running` processes renew their leases. */
    async pass(ms, ...running) {
      for (let left = ms; left > 0; left -= 2 * RENEW_MS) {
        now += Math.min(left, 2 * RENEW_MS);
        for (const { leases } of running) await leases.renew();
      }
    },
  };
}
