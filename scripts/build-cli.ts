import { chmod } from 'node:fs/promises';
import { build } from 'vite';

export async function buildCli(): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    build: {
      ssr: true,
      target: 'node20',
      outDir: 'dist/cli',
      rolldownOptions: {
        input: {
          senk: 'src/cli/bin/senk.ts',
          'pbrain-senk': 'src/cli/bin/pbrain-senk.ts',
          'engine-thread': 'src/engine/thread-entry.ts',
          'replay-thread': 'src/server/points/replay-entry.ts',
        },
        output: { chunkFileNames: 'parts/[name].js' },
      },
    },
  });
  await Promise.all(['senk', 'pbrain-senk'].map((name) => chmod(`dist/cli/${name}.js`, 0o755)));
}
