// Compiles the engine for one target, with a network in a custom section.

import { NETWORK_SECTION } from '../../src/engine/instance.ts';
import type { WasmTarget } from '../../src/engine/wasm-target.ts';
import { compileAssemblyScript } from './compile.ts';

export const NETWORK_FILE = 'src/engine/network.bin';

/** 64 KiB each: 64 MB in all. */
const MAX_PAGES = 976;

/** An unsigned LEB128 number, as WebAssembly writes its lengths. */
const leb = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...leb(value >> 7)]);

function customSection(name: string, content: Uint8Array): Buffer {
  const body = Buffer.concat([Buffer.from(leb(name.length)), Buffer.from(name), content]);
  return Buffer.concat([Buffer.from([0, ...leb(body.length)]), body]);
}

export async function compileEngine(target: WasmTarget, network: Uint8Array): Promise<Buffer<ArrayBuffer>> {
  const flags = ['--maximumMemory', String(MAX_PAGES), ...(target === 'simd' ? ['--enable', 'simd'] : [])];
  const code = await compileAssemblyScript('src/engine/core/index.ts', flags);
  return Buffer.concat([code, customSection(NETWORK_SECTION, network)]);
}
