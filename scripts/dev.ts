// The app with reload on change. A change to the engine's core compiles it again first.

import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { createServer, type Plugin } from 'vite';
import { buildEngine } from './build-engine.ts';
import { webConfig } from './web-config.ts';

const CORE = resolve('src/engine/core');
let engineBuild = await buildEngine();

const engine: Plugin = {
  name: 'senk-engine',
  config: () => ({ define: { ENGINE_BUILD: JSON.stringify(engineBuild) } }),
  configureServer(server) {
    server.middlewares.use(async (request, response, next) => {
      if (!/^\/engine\/\w+\/\w+\.wasm$/.test(request.url ?? '')) return next();
      const code = await readFile(`dist${request.url}`).catch(() => undefined);
      response.writeHead(code ? 200 : 404).end(code);
    });
    server.watcher.add(CORE).on('change', async (path) => {
      if (!path.startsWith(CORE)) return;
      try {
        engineBuild = await buildEngine();
        await server.restart();
      } catch (error) {
        console.error((error as Error).message);
      }
    });
  },
};

const server = await createServer({
  ...webConfig(engineBuild),
  plugins: [engine],
  server: { port: Number(process.env.PORT || 3000) },
});
await server.listen();
server.printUrls();
