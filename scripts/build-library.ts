// Builds `senk/rules`, `senk/notation` and `senk/engine`, the last once for Node and once for browsers.

import { readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import ts from 'typescript';
import { build, type InlineConfig, type Plugin, type Rolldown } from 'vite';
import { enginePath, type WasmTarget } from '../src/engine/wasm-target.ts';
import { BROWSERS } from './web-config.ts';

const OUT = 'dist/library';
const MODULES = ['rules', 'notation', 'engine'];

const sourceOf = (name: string) => `src/library/${name}.ts`;

/** The package's own name leads each runtime to its build of the engine. */
const INDEX = MODULES.map((name) => `export * from 'senk/${name}';\n`).join('');

const bundle = (config: InlineConfig) =>
  build({
    configFile: false,
    logLevel: 'warn',
    ...config,
    build: { target: BROWSERS, minify: false, ...config.build },
  });

const libraryOf = (names: readonly string[], outDir: string) => ({
  outDir,
  lib: { entry: Object.fromEntries(names.map((name) => [name, sourceOf(name)])), formats: ['es' as const] },
  rolldownOptions: { external: [/^node:/, /^@exodus\//], output: { chunkFileNames: 'parts/[name].js' } },
});

/** See `src/library/built.d.ts`. */
const embeddedEngine = (engineBuild: string): Plugin => ({
  name: 'embedded-engine',
  resolveId: (id) => (id.startsWith('engine:') ? `\0${id}` : null),
  async load(id) {
    if (!id.startsWith('\0engine:')) return null;
    const target = id.slice('\0engine:'.length) as WasmTarget;
    return `export default '${await readFile(`dist/${enginePath(engineBuild, target)}`, 'base64')}';`;
  },
});

async function buildForBrowsers(engineBuild: string): Promise<void> {
  const [worker] = (await bundle({
    build: { write: false, minify: true, lib: { entry: sourceOf('browser-worker'), name: 'senk', formats: ['iife'] } },
  })) as Rolldown.RolldownOutput[];
  await bundle({
    plugins: [embeddedEngine(engineBuild)],
    define: { WORKER_SCRIPT: JSON.stringify(worker?.output[0].code) },
    resolve: { alias: { './node-thread.ts': resolve(sourceOf('browser-thread')) } },
    build: libraryOf(['engine'], `${OUT}/browser`),
  });
}

/** Each module states its types in full, so its declarations need no other file. */
async function writeTypes(name: string): Promise<void> {
  const fileName = sourceOf(name);
  const { outputText, diagnostics = [] } = ts.transpileDeclaration(await readFile(fileName, 'utf8'), {
    fileName,
    reportDiagnostics: true,
  });
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  await writeFile(`${OUT}/${name}.d.ts`, outputText.replaceAll(".ts';", ".js';"));
}

export async function buildLibrary(engineBuild: string): Promise<void> {
  await bundle({ build: libraryOf([...MODULES, 'node-worker'], OUT) });
  await buildForBrowsers(engineBuild);
  await Promise.all(MODULES.map(writeTypes));
  for (const extension of ['js', 'd.ts']) await writeFile(`${OUT}/index.${extension}`, INDEX);
}
