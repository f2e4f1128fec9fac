// Prometheus metrics, on a port of their own.

import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import type { Capacity } from '../games/capacity.ts';
import type { Rooms } from '../games/rooms.ts';
import type { Lobby } from '../pairing/lobby.ts';
import type { Database } from '../platform/database/tables.ts';
import type { Sockets } from '../platform/http/sockets.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { COUNTERS } from '../platform/reporting/counters.ts';
import { logFault } from '../platform/reporting/log.ts';
import { countQueued } from '../points/replay-queue.ts';

interface MetricSources {
  readonly db: Database;
  readonly leases: Leases;
  readonly capacity: Capacity;
  readonly sockets: Sockets;
  readonly rooms: Rooms;
  readonly lobby: Lobby;
}

function registryFor({ db, leases, capacity, sockets, rooms, lobby }: MetricSources): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  for (const counter of Object.values(COUNTERS)) registry.registerMetric(counter);
  const gauge = (name: string, help: string, read: () => number | Promise<number>) =>
    new Gauge({
      name: `senk_${name}`,
      help,
      registers: [registry],
      async collect() {
        this.set(await read());
      },
    });

  new Counter({
    name: 'senk_moves_total',
    help: 'Moves stored',
    registers: [registry],
    collect() {
      this.reset();
      this.inc(rooms.movesPlayed);
    },
  });
  gauge('ready', 'Whether this process can store moves', () => Number(leases.own !== undefined));
  gauge('full', 'Whether this process is turning new games away', () => Number(capacity.isFull));
  gauge('sockets', 'Open sockets of this process', () => sockets.count);
  gauge('rooms', 'Games that this process holds', () => rooms.count);
  gauge('site_games', 'Live games on the whole site', () => capacity.liveGames);
  gauge('site_capacity_games', 'The most live games that the whole site takes', () => capacity.maxGames);
  gauge('site_seeks', 'Players waiting to be paired on the whole site', () => lobby.waitingCount);
  // The other metrics matter most just when the database is away.
  gauge('site_queued_wins', 'Wins waiting to be replayed; -1 if unknown', () =>
    leases.own ? countQueued(db).catch(() => -1) : -1,
  );
  return registry;
}

export async function serveMetrics(sources: MetricSources, host: string, port: number): Promise<Server> {
  const registry = registryFor(sources);
  const server = createServer(({ url = '' }, response) => {
    if (url.split('?')[0] !== '/metrics') return void response.writeHead(404).end('The metrics are at /metrics.\n');
    registry.metrics().then(
      (text) => response.writeHead(200, { 'Content-Type': registry.contentType }).end(text),
      (error) => {
        logFault(error);
        response.writeHead(500).end();
      },
    );
  });
  await once(server.listen(port, host), 'listening');
  return server;
}
