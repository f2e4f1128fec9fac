// Serves the built app: compressed ahead of time, and cached for good wherever a name changes with its content.

import { relative, sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { PAGES } from '../protocol/pages.ts';
import { Refused, refusalOf } from './http/refused.ts';

export const LASTING = 'public, max-age=31536000, immutable';
const LASTING_FOLDERS = ['assets', 'engine'];

export async function serveSite(app: FastifyInstance, root: string): Promise<void> {
  await app.register(fastifyStatic, {
    root,
    index: false,
    preCompressed: true,
    cacheControl: false,
    setHeaders(response, path) {
      const lasting = LASTING_FOLDERS.includes(relative(root, path).split(sep)[0] ?? '');
      response.setHeader('Cache-Control', lasting ? LASTING : 'no-cache');
      response.setHeader('Vary', 'Accept-Encoding');
    },
  });

  for (const page of Object.values(PAGES)) app.get(page, (_request, reply) => reply.sendFile('index.html'));

  app.setNotFoundHandler((request, reply) => {
    reply.code(404);
    // The app has a page for this, in the player's language.
    if (request.method === 'GET' && request.headers.accept?.includes('text/html')) return reply.sendFile('index.html');
    return reply.send(refusalOf(new Refused('not-found')));
  });
}
