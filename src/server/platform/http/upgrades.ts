// Node stops looking after a connection once it asks for an upgrade: no timeout applies, and no answer closes it.
// So here every such connection either becomes one of our sockets, or is closed.

import type { Duplex } from 'node:stream';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { Refused } from '../reporting/refused.ts';

/** For a request that is never answered, such as one sent behind another on the same connection. */
const UPGRADE_TIMEOUT_MS = 10_000;

const deadlines = new WeakMap<Duplex, NodeJS.Timeout>();

/** From here on the heartbeat looks after the connection. */
export function keepOpen(connection: Duplex): void {
  clearTimeout(deadlines.get(connection));
  deadlines.delete(connection);
}

/** For an answer that is sent without the hooks, as to an address that cannot be decoded. */
export function closeIfUpgrade({ request, raw: response }: FastifyReply): void {
  const connection = request.raw.socket;
  if (deadlines.has(connection)) response.once('finish', () => connection.destroy());
}

/** Call before any other hook is added, since one that refuses skips those after it. */
export function watchUpgrades(app: FastifyInstance): void {
  app.server.prependListener('upgrade', (_request, connection) => {
    deadlines.set(connection, setTimeout(() => connection.destroy(), UPGRADE_TIMEOUT_MS).unref());
    connection.once('close', () => clearTimeout(deadlines.get(connection)));
  });
  app.addHook('onRequest', (request, reply, done) => {
    if (!deadlines.has(request.raw.socket)) return done();
    closeIfUpgrade(reply);
    const isSocket = request.method === 'GET' && request.routeOptions.url?.endsWith('/socket');
    done(isSocket ? undefined : new Refused('not-found', 'There is no WebSocket at this address.'));
  });
}
