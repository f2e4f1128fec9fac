// Compiles the engine twice, with SIMD and without, into a folder named after the build.

import { createHash } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { NETWORK_SECTION } from '../src/engine/instance.ts';
import type { WasmTarget } from '../src/engine/wasm-target.ts';
import { compileAssemblyScript } from './assemblyscript.ts';

const OUT = 'dist/engine';
export const NETWORK_FILE = 'src/engine/network.bin';

/** 64 KiB each: 64 MB in all. */
const MAX_PAGES = 976;

/** An unsigned LEB128 number, as WebAssembly writes its lengths. */
const leb = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...leb(value >> 7)]);

function customSection(name: string, content: Uint8Array): Buffer {
  const body = Buffer.concat([Buffer.from(leb(name.length)), Buffer.from(name), content]);
  return Buffer.concat([Buffer.from([0, ...leb(body.length)]), body]);
}

export async function compileEngine(variant: WasmTarget, network: Uint8Array): Promise<Buffer<ArrayBuffer>> {
  const flags = ['--maximumMemory', String(MAX_PAGES), ...(variant === 'simd' ? ['--enable', 'simd'] : [])];
  const code = await compileAssemblyScript('src/engine/core/index.ts', flags);
  return Buffer.concat([code, customSection(NETWORK_SECTION, network)]);
}

/** Returns the build's id. */
export async function buildEngine(): Promise<string> {
  const network = await readFile(NETWORK_FILE);
  const [simd, scalar] = await Promise.all([compileEngine('simd', network), compileEngine('scalar', network)]);
  const build = createHash('sha256').update(simd).update(scalar).digest('hex').slice(0, 16);
  await rm(OUT, { recursive: true, force: true });
  await mkdir(`${OUT}/${build}`, { recursive: true });
  await writeFile(`${OUT}/${build}/simd.wasm`, simd);
  await writeFile(`${OUT}/${build}/scalar.wasm`, scalar);
  await writeFile(`${OUT}/current.json`, JSON.stringify({ build }));
  return build;
}
