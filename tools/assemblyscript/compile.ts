// Compiles AssemblyScript that uses raw memory only: no garbage collector and no assertions.

import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { writeAtomically } from '../write-atomically.ts';

const FLAGS = '--outFile out.wasm --optimizeLevel 3 --shrinkLevel 0 --noAssert --runtime stub --use abort='.split(' ');
/** A source may import from its own folder and from this one. */
const ENGINE_CORE = 'src/engine/core';
const CACHE = 'node_modules/.cache/senk';

async function hashInputs(entry: string, args: readonly string[]): Promise<string> {
  const hash = createHash('sha256').update(args.join(' '));
  hash.update(await readFile('node_modules/assemblyscript/package.json'));
  for (const folder of new Set([ENGINE_CORE, dirname(entry), 'tools/assemblyscript']))
    for (const name of await readdir(folder)) hash.update(name).update(await readFile(join(folder, name)));
  return hash.digest('hex');
}

/** Compiling takes seconds, so the result is kept until an input changes. */
export async function compileAssemblyScript(entry: string, flags: readonly string[]): Promise<Uint8Array<ArrayBuffer>> {
  const workerData = [entry, ...FLAGS, ...flags];
  const file = join(CACHE, `${await hashInputs(entry, workerData)}.wasm`);
  if (!existsSync(file)) {
    const compiler = new Worker(new URL('compile-entry.mjs', import.meta.url), { workerData, execArgv: [] });
    const [binary] = await once(compiler, 'message');
    await mkdir(CACHE, { recursive: true });
    await writeAtomically(file, binary);
  }
  return new Uint8Array(await readFile(file));
}
