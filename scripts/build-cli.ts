import { chmod, writeFile } from 'node:fs/promises';
import { build } from 'vite';

export async function buildCli(): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    // Finding and reading the dependencies' files would take a third of the server's start. libsql is native.
    ssr: { noExternal: true, external: ['libsql'] },
    build: {
      ssr: true,
      target: 'node20',
      outDir: 'dist/cli',
      license: { fileName: 'licences.md' },
      rolldownOptions: {
        input: {
          senk: 'src/cli/bin/senk.ts',
          'pbrain-senk': 'src/cli/bin/pbrain-senk.ts',
          'engine-thread': 'src/engine/thread-entry.ts',
          'helper-thread': 'src/engine/helper-entry.ts',
          'backup-thread': 'src/server/operator/backup-entry.ts',
          'swiss-thread': 'src/server/tournaments/swiss-entry.ts',
          'replay-thread': 'src/server/points/replay-entry.ts',
        },
        output: { chunkFileNames: 'parts/[name].js' },
      },
    },
  });
  await Promise.all(['senk', 'pbrain-senk'].map((name) => chmod(`dist/cli/${name}.js`, 0o755)));
  // Piskvork offers .exe, .com and .bat files, and npm makes a .cmd. Without the @, the line would be echoed to it.
  await writeFile('dist/cli/pbrain-senk.bat', '@node "%~dp0pbrain-senk.js" %*\r\n');
}
