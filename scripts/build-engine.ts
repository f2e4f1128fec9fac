// Compiles the engine twice, with SIMD and without, into a folder named after the build.

import { createHash } from 'node:crypto';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import asc from 'assemblyscript/asc';

const OUT = 'dist/engine';

/** 64 KiB each: 64 MB in all. */
const MAX_PAGES = 976;

async function compile(flags: string[]): Promise<Uint8Array> {
  let binary: Uint8Array | undefined;
  const { error, stderr } = await asc.main(
    [
      'src/engine/core/index.ts',
      ...['--outFile', 'engine.wasm', '--optimizeLevel', '3', '--shrinkLevel', '0', '--noAssert'],
      ...['--runtime', 'stub', '--use', 'abort=', '--maximumMemory', String(MAX_PAGES)],
      ...flags,
    ],
    {
      writeFile: (_name, contents) => {
        if (typeof contents !== 'string') binary = contents;
      },
    },
  );
  if (error || !binary) throw new Error(`The engine does not compile:\n${stderr.toString()}`);
  return binary;
}

/** Returns the build's id. */
export async function buildEngine(): Promise<string> {
  const simd = await compile(['--enable', 'simd']);
  const scalar = await compile([]);
  const build = createHash('sha256').update(simd).update(scalar).digest('hex').slice(0, 16);
  await rm(OUT, { recursive: true, force: true });
  await mkdir(`${OUT}/${build}`, { recursive: true });
  await writeFile(`${OUT}/${build}/simd.wasm`, simd);
  await writeFile(`${OUT}/${build}/scalar.wasm`, scalar);
  await writeFile(`${OUT}/current.json`, JSON.stringify({ build }));
  return build;
}
