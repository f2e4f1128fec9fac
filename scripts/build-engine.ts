// Compiles the engine twice, with SIMD and without, into a folder named after the build.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { compileEngine, NETWORK_FILE } from '../tools/assemblyscript/engine.ts';

const OUT = 'dist/engine';

/** Returns the build's id. */
export async function buildEngine(): Promise<string> {
  const network = readFileSync(NETWORK_FILE);
  const [simd, scalar] = await Promise.all([compileEngine('simd', network), compileEngine('scalar', network)]);
  const build = createHash('sha256').update(simd).update(scalar).digest('hex').slice(0, 16);
  await rm(OUT, { recursive: true, force: true });
  await mkdir(`${OUT}/${build}`, { recursive: true });
  await writeFile(`${OUT}/${build}/simd.wasm`, simd);
  await writeFile(`${OUT}/${build}/scalar.wasm`, scalar);
  await writeFile(`${OUT}/current.json`, JSON.stringify({ build }));
  return build;
}
