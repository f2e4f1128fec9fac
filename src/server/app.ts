import Fastify, { type FastifyInstance, type FastifyReply } from 'fastify';
import { accountRoutes } from './accounts/routes.ts';
import { openDatabase } from './database/open.ts';
import { Rooms } from './games/rooms.ts';
import { gameRoutes } from './games/routes.ts';
import { SWEEP_MS, sweep } from './games/sweeper.ts';
import { Uptime } from './games/uptime.ts';
import { asRefusal, prepareApi } from './http/api.ts';
import { addSecurityHeaders } from './http/headers.ts';
import { LIMITS } from './http/limits.ts';
import { Sockets } from './http/sockets.ts';
import { Lobby, PAIRING_MS } from './pairing/lobby.ts';
import { pairingRoutes } from './pairing/routes.ts';
import { serveBuilds } from './points/builds.ts';
import { QUEUE_MS, ReplayQueue } from './points/queue.ts';
import { pointRoutes } from './points/routes.ts';
import { standingRoutes } from './ratings/routes.ts';
import { repeat } from './repeat.ts';
import type { Services } from './services.ts';
import type { Settings } from './settings.ts';
import { serveSite } from './site.ts';

export async function createApp(settings: Settings): Promise<FastifyInstance> {
  const db = await openDatabase(settings.storage);
  const uptime = await Uptime.load(db);
  const lobby = new Lobby(db, settings.patience);
  const rooms = new Rooms(db, settings.patience, uptime, lobby);
  const services: Services = { settings, db, rooms, lobby, sockets: new Sockets(settings.limitAddresses) };

  const app = Fastify({
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 400 },
    forceCloseConnections: true,
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: 60_000,
    trustProxy: settings.trustProxy,
    frameworkErrors: (error, _request, reply) => void (reply as FastifyReply).code(400).send(asRefusal(error)),
  });

  await sweep(db, rooms, uptime);
  const replays = new ReplayQueue(db);
  const stops = [
    repeat(() => sweep(db, rooms, uptime), SWEEP_MS),
    repeat(() => lobby.refresh(), PAIRING_MS),
    repeat(() => replays.drain(), QUEUE_MS),
  ];
  // Added before the sockets' own hook, so that the rooms know why their clients go.
  app.addHook('preClose', async () => {
    replays.stop();
    await Promise.all(stops.map((stop) => stop()));
    await rooms.close();
  });
  app.addHook('onClose', () => db.destroy());

  await addSecurityHeaders(app);
  const api = await prepareApi(app, settings);
  await serveSite(app, settings.siteRoot);
  await serveBuilds(api, services);
  for (const addRoutes of [accountRoutes, gameRoutes, pairingRoutes, standingRoutes, pointRoutes])
    addRoutes(api, services);
  // Pages ask for this while they reconnect, on metered data, so it goes without the security headers.
  app.get('/healthz', { helmet: false }, () => ({ ok: true }));
  return app;
}
