// Serves the built app: compressed ahead of time, and cached for good wherever a name changes with its content.

import { relative, sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { chooseLanguage } from '../../../protocol/languages.ts';
import { fileOfLesson, LESSONS, PAGES, pathOfLesson, SINGLE_FILE } from '../../../protocol/pages.ts';
import { Refused, refusalOf } from '../reporting/refused.ts';
import { WORKER_POLICY } from './headers.ts';

export const IMMUTABLE = 'public, max-age=31536000, immutable';
/** By folder. The icons keep their names, but a browser would otherwise ask for one at every start. */
const CACHING: Record<string, string> = { assets: IMMUTABLE, engine: IMMUTABLE, icons: 'public, max-age=2592000' };
const ENGINE_WORKER = /^worker-/;

/** The caller serves `otherPages` itself. */
export async function serveStaticFiles(
  app: FastifyInstance,
  root: string,
  otherPages: readonly string[] = [],
): Promise<void> {
  await app.register(fastifyStatic, {
    root,
    index: false,
    preCompressed: true,
    cacheControl: false,
    setHeaders(response, path) {
      const [folder = '', name = ''] = relative(root, path).split(sep);
      response.setHeader('Cache-Control', CACHING[folder] ?? 'no-cache');
      response.setHeader('Vary', folder === 'lessons' ? 'Accept-Encoding, Accept-Language' : 'Accept-Encoding');
      // Its policy is in the file, where it still holds once the file is saved.
      if (folder.startsWith(SINGLE_FILE)) response.setHeader('Content-Security-Policy', "frame-ancestors 'none'");
      if (!ENGINE_WORKER.test(name)) return;
      response.setHeader('Content-Security-Policy', WORKER_POLICY);
      response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    },
  });

  const apps = Object.values(PAGES).filter((page) => ![PAGES.learn, PAGES.guide, ...otherPages].includes(page));
  for (const page of apps) app.get(page, (_request, reply) => reply.sendFile('index.html'));
  for (const lesson of LESSONS) {
    app.get<{ Querystring: { lang?: unknown } }>(pathOfLesson(lesson), ({ query, headers }, reply) => {
      const tags = [String(query.lang), ...(headers['accept-language']?.split(',') ?? [])];
      return reply.sendFile(fileOfLesson(lesson, chooseLanguage(tags)));
    });
  }

  app.setNotFoundHandler((request, reply) => {
    reply.code(404);
    // The app has a page for this, in the player's language.
    if (request.method === 'GET' && request.headers.accept?.includes('text/html')) return reply.sendFile('index.html');
    return reply.send(refusalOf(new Refused('not-found')));
  });
}
