// Compiles AssemblyScript that uses raw memory only: no garbage collector and no assertions.

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

const FLAGS = '--outFile out.wasm --optimizeLevel 3 --shrinkLevel 0 --noAssert --runtime stub --use abort='.split(' ');

export async function compileAssemblyScript(entry: string, flags: readonly string[]): Promise<Uint8Array<ArrayBuffer>> {
  const workerData = [entry, ...FLAGS, ...flags];
  const compiler = new Worker(new URL('compile-entry.mjs', import.meta.url), { workerData, execArgv: [] });
  const [binary] = await once(compiler, 'message');
  return binary;
}
