import helmet from '@fastify/helmet';
import type { FastifyInstance } from 'fastify';
import { originOf } from './origin.ts';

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

/** With these the engine's threads can share memory. Its worker's file needs the second too. */
const ISOLATION = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
/** Anywhere else, a browser ignores them with a warning. */
const SECURE_ORIGIN = /^(https:|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:|$))/;

export async function addSecurityHeaders(app: FastifyInstance): Promise<void> {
  app.addHook('onRequest', (request, reply, done) => {
    const mayBePage = !/^\/(api|assets|engine|icons)\//.test(request.url);
    if (mayBePage && SECURE_ORIGIN.test(originOf(request))) reply.headers(ISOLATION);
    done();
  });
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
