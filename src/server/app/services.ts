// The parts of a serving process, and the work that they do unasked.

import { Capacity, COUNT_MS } from '../games/capacity.ts';
import { Rooms } from '../games/rooms.ts';
import { CATCH_UP_MS, SWEEP_MS, Sweeper } from '../games/sweeper.ts';
import { Writer } from '../games/writer.ts';
import { Janitor, TIDY_MS } from '../operator/janitor.ts';
import { Lobby, PAIRING_MS } from '../pairing/lobby.ts';
import { openStore } from '../platform/database/open.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database } from '../platform/database/tables.ts';
import { AUDIT_MS, Sockets, TURN_MS } from '../platform/http/sockets.ts';
import { repeat } from '../platform/jobs/repeat.ts';
import { Leases, RENEW_MS } from '../platform/leases/leases.ts';
import { logFault } from '../platform/reporting/log.ts';
import { QUEUE_MS, ReplayQueue } from '../points/queue.ts';
import type { Settings } from './settings.ts';

/** After this long without the database, another process may serve the players better. They have 60 s in all. */
const CUT_OFF_MS = 30_000;

/** What routes work with. */
export interface Services {
  readonly settings: Settings;
  readonly store: Store;
  readonly db: Database;
  readonly leases: Leases;
  readonly capacity: Capacity;
  readonly sockets: Sockets;
  readonly rooms: Rooms;
  readonly lobby: Lobby;
}

export async function openServices(settings: Settings): Promise<Services> {
  const { timeouts } = settings;
  const store = await openStore(settings.storage);
  const leases = new Leases(store, settings.mostGames);
  const sockets = new Sockets(store, settings.mostSockets, settings.limitAddresses);
  const capacity = new Capacity(store, leases, sockets);
  const rooms = new Rooms(store, leases, new Writer(store, capacity, timeouts), timeouts);
  const lobby = new Lobby(store, leases, capacity, timeouts);
  return { settings, store, db: store.db, leases, capacity, sockets, rooms, lobby };
}

/** Takes a lease and starts the timers. The returned function drains the process: no game ends or pays for it. */
export async function startServing(services: Services): Promise<() => Promise<void>> {
  const { store, leases, capacity, sockets, rooms, lobby } = services;
  const sweeper = new Sweeper(store, leases, rooms);
  const replays = new ReplayQueue(store, leases);
  const janitor = new Janitor(store);
  // On a full disk the server still starts, and says why it refuses.
  await leases.renew().catch(logFault);
  await capacity.count();

  let sentAwayFor = 0;
  const sendAwayIfCutOff = () => {
    if (store.now() - leases.aliveAt < CUT_OFF_MS || sentAwayFor === leases.aliveAt) return;
    sentAwayFor = leases.aliveAt;
    sockets.sendAway();
  };
  const stopRenewing = repeat(() => leases.renew(rooms.count > 0), RENEW_MS);
  const stops = [
    repeat(() => sockets.beat(), TURN_MS),
    repeat(() => sweeper.sweep(), SWEEP_MS),
    repeat(() => sweeper.findOrphans(), CATCH_UP_MS),
    repeat(() => lobby.refresh(), PAIRING_MS),
    repeat(() => replays.drain(), QUEUE_MS),
    repeat(() => capacity.count(), COUNT_MS),
    repeat(() => capacity.feelStrain(rooms.takeSlowestCommitMs()), COUNT_MS),
    repeat(() => janitor.tidy(), TIDY_MS, 0),
    ...(store.isShared
      ? [
          repeat(() => sweeper.catchUp(), CATCH_UP_MS),
          repeat(() => lobby.callers.catchUp(), CATCH_UP_MS),
          repeat(() => sockets.auditAll(), AUDIT_MS),
          repeat(sendAwayIfCutOff, CATCH_UP_MS),
        ]
      : []),
  ];

  return async () => {
    replays.stop();
    janitor.stop();
    const stopped = Promise.all(stops.map((stop) => stop()));
    // The last renewal comes before the first client goes, so all the time that they are away is given back.
    await stopRenewing();
    const stored = rooms.close();
    const closed = sockets.close();
    await leases.release().catch(logFault);
    await Promise.all([stored, closed, stopped]);
  };
}
