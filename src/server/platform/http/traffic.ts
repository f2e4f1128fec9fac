// HTTP requests as a whole: counted, logged, bounded, and seen to their end when the server stops.

import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { COUNTERS } from '../reporting/counters.ts';
import { log } from '../reporting/log.ts';
import { Refused } from '../reporting/refused.ts';

const FINISH_MS = 5000;

/** The returned function refuses new requests, and waits for those in flight. */
export function watchTraffic(app: FastifyInstance, maxConnections: number): () => Promise<void> {
  // Out of files, the process could not even reach its database. Idle connections make way first.
  app.server.maxConnections = maxConnections;
  app.server.on('drop', () => app.server.closeIdleConnections());

  let inFlight = 0;
  let isFinishing = false;
  app.server.on('request', (_request, response) => {
    inFlight++;
    response.once('close', () => inFlight--);
  });
  app.addHook('onRequest', (request, _reply, done) =>
    done(
      isFinishing && request.routeOptions.url?.startsWith('/api/')
        ? new Refused('unavailable', 'This server is stopping. Try again.')
        : undefined,
    ),
  );
  app.addHook('onResponse', ({ method, routeOptions }, { statusCode: status, elapsedTime }, done) => {
    // The pattern and not the address, which may hold a name or a challenge's secret id.
    const route = routeOptions.url ?? 'unknown';
    COUNTERS.requests.observe({ route, status }, elapsedTime / 1000);
    log.debug({ method, route, status, ms: Math.round(elapsedTime) }, 'request');
    done();
  });

  return async () => {
    isFinishing = true;
    // A load balancer tries another process when it cannot connect, which it may not do once it has sent a POST.
    app.server.close();
    for (const until = performance.now() + FINISH_MS; inFlight > 0 && performance.now() < until; ) await sleep(10);
  };
}
