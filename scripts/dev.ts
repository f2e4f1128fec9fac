// The app with reload on change. A change to the engine's core compiles it again first, and a change to the server
// restarts it, on the next port.

import { spawn } from 'node:child_process';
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

const port = Number(process.env.PORT || 3000);
const serve = [
  'src/cli/bin/senk.ts',
  'serve',
  '--host',
  '127.0.0.1',
  '--port',
  String(port + 1),
  '--data',
  'senk-data/dev',
];
const api = spawn(process.execPath, ['--import', 'tsx', '--watch', '--watch-preserve-output', ...serve], {
  stdio: ['ignore', 'ignore', 'inherit'],
});
process.on('exit', () => api.kill());

const target = { target: `http://127.0.0.1:${port + 1}`, ws: true };
const server = await createServer({
  ...webConfig(engineBuild),
  plugins: [engine],
  server: { port, strictPort: true, proxy: { '/api/': target, '/healthz': target } },
});
await server.listen();
server.printUrls();
