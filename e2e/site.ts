import { resolve } from 'node:path';
import { createApp } from '../src/server/app.ts';

/** The real server on a free loopback port, with a log of what it sent. */
export async function startSite(root = resolve('dist/web')) {
  const app = await createApp(root);
  const sent = [];
  app.server.on('request', (request, response) => {
    const before = request.socket.bytesWritten;
    response.on('finish', () => sent.push({ path: request.url, bytes: request.socket.bytesWritten - before }));
  });
  return { url: await app.listen({ port: 0, host: '127.0.0.1' }), sent, stop: () => app.close() };
}
