// The long-lived parts of a serving process, wired together. Only `app/` knows them all.

import { BotConnections } from '../bots/connections.ts';
import { Capacity } from '../games/capacity.ts';
import { Rooms } from '../games/rooms.ts';
import { GameStarter } from '../games/starter.ts';
import { GameWriter } from '../games/writer.ts';
import { Lobby } from '../pairing/lobby.ts';
import { openStore } from '../platform/database/open.ts';
import { Sockets } from '../platform/http/sockets.ts';
import { Leases } from '../platform/leases/leases.ts';
import { logFault } from '../platform/reporting/log.ts';
import { closeEndedSessions } from '../players/session-sockets.ts';
import { TournamentCache } from '../tournaments/cache.ts';
import { Followers } from '../tournaments/followers.ts';
import { TournamentRunner } from '../tournaments/runner.ts';
import type { Settings } from './settings.ts';

export type Services = Awaited<ReturnType<typeof openServices>>;

export async function openServices({ storage, timeouts, maxGames, maxSockets, limitAddresses }: Settings) {
  const store = await openStore(storage);
  const leases = new Leases(store, maxGames);
  const sockets = new Sockets(maxSockets, limitAddresses, store.machineTime);
  const capacity = new Capacity(store, leases, sockets);
  const starter = new GameStarter(store, leases, capacity, timeouts, Math.random);
  const rooms = new Rooms(store, leases, new GameWriter(store, starter), timeouts);
  const lobby = new Lobby(store, leases, capacity, starter);
  const tournaments = new TournamentCache(store);
  const runner = new TournamentRunner({ store, leases, starter, tournaments, timeouts });
  const followers = new Followers(store, leases, tournaments);
  const bots = new BotConnections(store);
  store.bus.on(
    'sessions',
    ({ playerId }) => void closeEndedSessions(store, sockets.ofPlayer(playerId)).catch(logFault),
  );
  return {
    store,
    db: store.db,
    leases,
    sockets,
    capacity,
    starter,
    rooms,
    lobby,
    tournaments,
    runner,
    followers,
    bots,
  };
}
