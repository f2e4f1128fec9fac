import helmet from '@fastify/helmet';
import Fastify, { type FastifyInstance } from 'fastify';
import { serveSite } from './site.ts';

export async function createApp(siteRoot: string): Promise<FastifyInstance> {
  const app = Fastify({ routerOptions: { ignoreTrailingSlash: true }, forceCloseConnections: true });

  // Nothing here may force HTTPS: a class plays over plain HTTP on its own network.
  await app.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
        imgSrc: ["'self'", 'data:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });

  app.get('/healthz', () => ({ ok: true }));
  await serveSite(app, siteRoot);
  return app;
}
