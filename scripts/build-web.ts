import { createHash } from 'node:crypto';
import { cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { buildSingleFile } from './build-single-file.ts';
import { prerenderLessons } from './prerender.ts';
import { BROWSERS, WEB_OUT, webConfig } from './web-config.ts';

/** What the service worker is to keep: all of the bundle, but for the languages, of which it picks one. */
async function describeRelease({ output }: Rolldown.RolldownOutput, engineBuild: string) {
  const languages: Record<string, string[]> = {};
  const files: string[] = [];
  const later: string[] = [];
  const online: string[] = [];
  let entry = '';
  for (const file of output) {
    const path = `/${file.fileName}`;
    const source = (file.type === 'chunk' ? file.facadeModuleId : file.originalFileNames[0]) ?? '';
    const [, language] = /(?:messages|text)[\\/](\w\w)(?:[\\/]\w+)?\.(?:ts|json)$/.exec(source) ?? [];
    // Tournaments and classes are fetched only by those who look for them.
    if (/school[\w-]*\.(tsx?|css)/.test(source)) continue;
    if (language) languages[language] = [...(languages[language] ?? []), path];
    else if (/(study-pages\.ts|analysis-page\.ts|puzzles\.txt)$/.test(source)) later.push(path);
    else if (source.endsWith('online-pages.ts')) online.push(path);
    else if (path.startsWith('/assets/')) files.push(path);
    if (file.type === 'chunk' && file.isEntry) entry = path;
  }
  const contents = { build: engineBuild, entry, files, later, online, languages };
  const hash = createHash('sha256')
    .update(JSON.stringify(contents))
    .update(await readFile(join(WEB_OUT, 'index.html')));
  return { version: hash.digest('hex').slice(0, 16), ...contents };
}

async function buildServiceWorker(release: object): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    define: { RELEASE: JSON.stringify(release) },
    build: {
      outDir: WEB_OUT,
      emptyOutDir: false,
      target: BROWSERS,
      rolldownOptions: {
        input: 'src/web/offline/worker/service-worker.ts',
        output: { format: 'iife', entryFileNames: 'service-worker.js' },
      },
    },
  });
}

async function compress(name: string): Promise<void> {
  if (!/\.(html|js|json|txt|css|svg|wasm|webmanifest)$/.test(name)) return;
  const path = join(WEB_OUT, name);
  const contents = await readFile(path);
  await writeFile(`${path}.br`, await promisify(brotliCompress)(contents));
  await writeFile(`${path}.gz`, gzipSync(contents, { level: 9 }));
}

export async function buildWeb(engineBuild: string): Promise<void> {
  const bundle = (await build({ ...webConfig(engineBuild), logLevel: 'warn' })) as Rolldown.RolldownOutput;
  await cp(join('dist/engine', engineBuild), join(WEB_OUT, 'engine', engineBuild), { recursive: true });
  await buildServiceWorker(await describeRelease(bundle, engineBuild));
  await prerenderLessons();
  await buildSingleFile(engineBuild);
  await Promise.all((await readdir(WEB_OUT, { recursive: true })).map(compress));
}
