import Fastify, { type FastifyInstance, type FastifyReply } from 'fastify';
import { LoginLimits } from '../accounts/login-limits.ts';
import { pupilRoutes } from '../accounts/pupil-routes.ts';
import { accountRoutes } from '../accounts/routes.ts';
import { signInRoutes } from '../accounts/sign-in-routes.ts';
import { tokenRoutes } from '../accounts/token-routes.ts';
import { botRoutes } from '../bots/routes.ts';
import { classRoutes } from '../classes/routes.ts';
import { exportRoutes } from '../exports/routes.ts';
import { gameRoutes } from '../games/routes.ts';
import { healthRoutes } from '../operator/health.ts';
import { opponentRoutes } from '../pairing/opponent-routes.ts';
import { pairingRoutes } from '../pairing/routes.ts';
import { addressRoutes } from '../platform/http/addresses.ts';
import { asRefusal, prepareApi } from '../platform/http/api.ts';
import { addSecurityHeaders } from '../platform/http/headers.ts';
import { serveStaticFiles } from '../platform/http/static-files.ts';
import { watchTraffic } from '../platform/http/traffic.ts';
import { closeIfUpgrade, watchUpgrades } from '../platform/http/upgrades.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { log } from '../platform/reporting/log.ts';
import { serveBuilds } from '../points/builds.ts';
import { pointRoutes } from '../points/routes.ts';
import { PREVIEWED_PAGES, servePreviews } from '../previews/previews.ts';
import { profileRoutes } from '../profiles/routes.ts';
import { progressRoutes } from '../progress/routes.ts';
import { pushRoutes } from '../push/routes.ts';
import { leaderboardRoutes } from '../ratings/routes.ts';
import { tournamentReadRoutes } from '../tournaments/read-routes.ts';
import { tournamentRoutes } from '../tournaments/routes.ts';
import { turnRoutes } from '../turns/routes.ts';
import { startJobs } from './jobs.ts';
import { openServices, type Services } from './services.ts';
import type { Settings } from './settings.ts';

interface Site {
  /** Closing it drains it. */
  readonly app: FastifyInstance;
  readonly services: Services;
  /** Call once the app listens, since from here on the site counts as up, and clocks run. */
  start(): Promise<void>;
}

export async function createApp(settings: Settings): Promise<Site> {
  log.level = settings.logLevel;
  const services = await openServices(settings);
  const app = Fastify({
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 400 },
    forceCloseConnections: true,
    // Ours has the form of a refusal.
    return503OnClosing: false,
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: 60_000,
    trustProxy: settings.trustProxy,
    frameworkErrors: (error, _request, reply: FastifyReply) => {
      closeIfUpgrade(reply);
      reply.code(400).send(asRefusal(error));
    },
  });

  watchUpgrades(app);
  const finishRequests = watchTraffic(app, settings.maxConnections);
  let drain = async () => {};
  app.addHook('preClose', async () => void (await Promise.all([drain(), finishRequests()])));
  app.addHook('onResponse', ({ method }, _reply, done) => {
    if (method === 'POST') services.leases.storeNextRenewal();
    done();
  });
  app.addHook('onClose', () => services.store.close());

  await addSecurityHeaders(app);
  const { store, leases } = services;
  const limits = new LoginLimits(store, settings.limitAddresses);
  const api = await prepareApi(app, settings, store.machineTime);
  await serveStaticFiles(app, settings.siteRoot, PREVIEWED_PAGES);
  servePreviews(app, store, settings.siteRoot);
  await serveBuilds(api, store.db, settings.siteRoot);
  signInRoutes(api, store, limits);
  accountRoutes(api, { ...services, limits, timeouts: settings.timeouts });
  tokenRoutes(api, store);
  botRoutes(api, services);
  gameRoutes(api, services);
  pairingRoutes(api, services);
  opponentRoutes(api, store);
  pushRoutes(api, store, settings.push.hosts);
  // In scopes of their own, since only they are compressed.
  await api.register((scope: typeof api) => turnRoutes(services, scope));
  await api.register((scope: typeof api) => tournamentReadRoutes(services, scope));
  await api.register((scope: typeof api) => exportRoutes(scope, services, settings.limitAddresses));
  tournamentRoutes(api, services);
  classRoutes(api, services, settings.limitAddresses);
  pupilRoutes(api, services, settings.limitAddresses);
  addressRoutes(api);
  profileRoutes(api, store);
  leaderboardRoutes(api, store);
  pointRoutes(api, store);
  progressRoutes(api, store);
  healthRoutes(api, leases);
  const start = async () => {
    drain = await startJobs(services, settings.push);
  };
  return { app, services, start };
}
