// Compiles AssemblyScript that lives in raw memory: no runtime, no checks.

import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import asc from 'assemblyscript/asc';

/** A decorator on a function is not TypeScript, so the source writes this one as a comment on a line of its own. */
async function readSource(name: string, base: string): Promise<string | null> {
  const text = await readFile(resolve(base, name), 'utf8').catch(() => null);
  return text?.replace(/^\/\/ @inline$/gm, '@inline') ?? null;
}

export async function compileAssemblyScript(entry: string, flags: readonly string[]): Promise<Uint8Array<ArrayBuffer>> {
  let binary: Uint8Array | undefined;
  const { error, stderr } = await asc.main(
    [
      entry,
      ...['--outFile', 'out.wasm', '--optimizeLevel', '3', '--shrinkLevel', '0', '--noAssert'],
      ...['--runtime', 'stub', '--use', 'abort='],
      ...flags,
    ],
    {
      readFile: readSource,
      writeFile: (_name, contents) => {
        if (typeof contents !== 'string') binary = contents;
      },
    },
  );
  if (error || !binary) throw new Error(`${entry} does not compile:\n${stderr.toString()}`);
  return new Uint8Array(binary);
}
