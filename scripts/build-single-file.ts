// Builds the on-device app as one HTML file, which needs no server.

import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build, type Rolldown } from 'vite';
import { enginePath } from '../src/engine/wasm-target.ts';
import { SINGLE_FILE } from '../src/protocol/pages.ts';
import { WEB_OUT, webConfig } from './web-config.ts';

/** See `src/web/engine/embedded-source.ts`. */
async function embeddedEngine(engineBuild: string) {
  const simd = await readFile(join('dist', enginePath(engineBuild, 'simd')));
  const scalar = await readFile(join('dist', enginePath(engineBuild, 'scalar')));
  let shared = 0;
  while (shared < simd.length && simd.at(-1 - shared) === scalar.at(-1 - shared)) shared++;
  const headOf = (code: Buffer) => code.toString('base64', 0, code.length - shared);
  return { simd: headOf(simd), scalar: headOf(scalar), tail: simd.toString('base64', simd.length - shared) };
}

export async function buildSingleFile(engineBuild: string): Promise<void> {
  const config = webConfig(engineBuild);
  const { output } = (await build({
    ...config,
    logLevel: 'error',
    define: {
      ...config.define,
      IS_SINGLE_FILE: 'true',
      EMBEDDED_ENGINE: JSON.stringify(await embeddedEngine(engineBuild)),
    },
    resolve: { alias: { './source.ts': resolve('src/web/engine/embedded-source.ts') } },
    build: {
      ...config.build,
      write: false,
      assetsInlineLimit: () => true,
      modulePreload: false,
      rolldownOptions: { input: resolve('src/web/app/main.tsx'), output: { format: 'iife', codeSplitting: false } },
    },
  })) as Rolldown.RolldownOutput;
  // Either sequence would end the script's element, or hide its end.
  const script = output[0].code.replace(/<(?=\/script|!--)/gi, '\\x3c');
  const styles = output.flatMap((file) =>
    file.type === 'asset' && file.fileName.endsWith('.css') ? String(file.source) : [],
  );
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; script-src 'sha256-${hash}' 'unsafe-eval' blob:; worker-src blob: data:; style-src 'unsafe-inline'; img-src data: blob:; connect-src data:`;
  const logo = await readFile('src/web/app/logo.svg', 'base64');
  const html = (await readFile('src/web/index.html', 'utf8'))
    .replace(/^ *(<link|<script|<p><a).*\n/gm, '')
    .replace(
      '</head>',
      () =>
        `<meta http-equiv="Content-Security-Policy" content="${policy}"><link rel="icon" href="data:image/svg+xml;base64,${logo}"><style>${styles.join('')}</style></head>`,
    )
    .replace('</body>', () => `<script>${script}</script></body>`);
  await writeFile(join(WEB_OUT, SINGLE_FILE), html);
}
