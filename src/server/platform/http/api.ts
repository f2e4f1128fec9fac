// What every route under /api shares: schemas, refusals, the origin check and the rate limit.

import cookie from '@fastify/cookie';
import swagger from '@fastify/swagger';
import websocket from '@fastify/websocket';
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import {
  jsonSchemaTransform,
  serializerCompiler,
  validatorCompiler,
  type ZodTypeProvider,
} from 'fastify-type-provider-zod';
import * as z from 'zod';
import { refusal } from '../../../protocol/game.ts';
import { REFUSALS } from '../../../protocol/refusals.ts';
import type { MachineTime } from '../jobs/time.ts';
import { LIMITS } from '../limits/limits.ts';
import { RateLimiter } from '../limits/rate-limiter.ts';
import { log } from '../reporting/log.ts';
import { Refused, refusalOf } from '../reporting/refused.ts';
import { API_HEADERS } from './headers.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route itself refuses a request that `isOverAddressLimit`, once it knows whose it is. */
    letsPlayersThrough?: true;
  }
  interface FastifyRequest {
    isOverAddressLimit: boolean;
  }
}

const typed = (app: FastifyInstance) => app.withTypeProvider<ZodTypeProvider>();
export type Api = ReturnType<typeof typed>;

/** The `response` of a route's schema. */
export const responses = <Body extends z.ZodType>(body: Body) => ({ 200: body, '4xx': refusal });

export const emptyBody = z.object({});
export const idParameter = z.object({ id: z.string().regex(/^[\w-]{1,64}$/, 'expected an id') });

/** A page cannot forge any of these headers, so the proxy's may be believed without knowing the proxy. */
function isSameOrigin({ headers }: FastifyRequest): boolean {
  if (headers.origin === undefined) return true;
  if (!URL.canParse(headers.origin)) return false;
  const { protocol, host } = new URL(headers.origin);
  const own = [headers.host, ...String(headers['x-forwarded-host'] ?? '').split(',')];
  return own.some(
    (name) => URL.canParse(`${protocol}//${name?.trim()}`) && new URL(`${protocol}//${name?.trim()}`).host === host,
  );
}

/** Turns what Fastify itself objects to into a refusal of ours. */
export function asRefusal(error: FastifyError, bodyBytes: number = LIMITS.bodyBytes) {
  const status = error.statusCode ?? 500;
  if (status === 413) return refusalOf(new Refused('too-large', `A body may have at most ${bodyBytes} bytes.`));
  if (status === 403 || status === 404) return refusalOf(new Refused('not-found'));
  return refusalOf(status < 500 ? new Refused('malformed', error.message) : error);
}

export interface ApiSettings {
  readonly version: string;
  readonly limitAddresses: boolean;
  /** The addresses of proxies whose X-Forwarded-For is believed. */
  readonly trustProxy: string | false;
}

export async function prepareApi(app: FastifyInstance, settings: ApiSettings, time: MachineTime): Promise<Api> {
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const body = asRefusal(error, request.routeOptions.bodyLimit);
    return reply.code(REFUSALS[body.code][0]).send(body);
  });
  await app.register(cookie);
  await app.register(websocket, {
    // `Sockets` keeps the list of clients, and closes them.
    options: { maxPayload: LIMITS.frameBytes, perMessageDeflate: false, clientTracking: false },
    errorHandler: (_error, socket) => socket.close(),
    preClose: async () => {},
  });
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Senk', version: settings.version },
      components: {
        securitySchemes: {
          cookie: { type: 'apiKey', in: 'cookie', name: 'senk' },
          token: { type: 'http', scheme: 'bearer' },
        },
      },
      security: [{}, { cookie: [] }, { token: [] }],
    },
    // The plugin of sockets hides all its routes. One that has a summary is shown.
    transform: (route) =>
      route.url.startsWith('/api/')
        ? jsonSchemaTransform({ ...route, schema: { ...route.schema, ...(route.schema?.summary && { hide: false }) } })
        : { schema: { hide: true }, url: route.url },
  });

  app.decorateRequest('isOverAddressLimit', false);
  const requests = new RateLimiter(LIMITS.requestsPerAddress, time.monotonic);
  let hasWarned = false;
  app.addHook('onRequest', async (request, reply) => {
    if (!request.routeOptions.url?.startsWith('/api/')) return;
    reply.headers(API_HEADERS);
    if (!hasWarned && !settings.trustProxy && request.headers['x-forwarded-for']) {
      hasWarned = true;
      log.warn("a request came through a proxy: without SENK_TRUST_PROXY, all its players share one address's limits");
    }
    if (!isSameOrigin(request)) throw new Refused('foreign-origin');
    request.isOverAddressLimit = settings.limitAddresses && !requests.take(request.ip);
    if (request.isOverAddressLimit && !request.routeOptions.config.letsPlayersThrough) throw new Refused('too-fast');
  });
  app.get('/api/openapi.json', { schema: { hide: true } }, () => app.swagger());
  return typed(app);
}
