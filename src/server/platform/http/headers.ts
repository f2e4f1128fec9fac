import helmet from '@fastify/helmet';
import type { FastifyInstance } from 'fastify';

/** JSON needs no more headers than these. A page's would cost more to make and to send than most answers do. */
export const API_HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

/**
 * Safari 15 does not know 'wasm-unsafe-eval', and compiles WebAssembly only under 'unsafe-eval'. A worker obeys the
 * policy that came with its own file, so the pages do without.
 */
export const WORKER_POLICY = "default-src 'none'; script-src 'self' 'unsafe-eval'";

export async function addSecurityHeaders(app: FastifyInstance): Promise<void> {
  app.addHook('onRoute', (route) => {
    if (route.url.startsWith('/api/')) route.helmet = false;
  });
  // Nothing here may force HTTPS: a class plays over plain HTTP on its own network.
  await app.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        // Safari 15 does not count a WebSocket to the same host as 'self'.
        connectSrc: [
          "'self'",
          ({ headers: { host = '' } }) => (/^[\w.:[\]-]+$/.test(host) ? `ws://${host} wss://${host}` : ''),
        ],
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
}
