// The transposition table that threads share. The engine keeps its state at fixed addresses, so each thread needs a
// memory of its own, and a module can have only one. It reaches the table through a second module.

import type { Host } from './instance.ts';

const PAGES_PER_MEGABYTE = 16;

const name = (text: string) => [text.length, ...Array.from(text, (letter) => letter.charCodeAt(0))];
const section = (id: number, ...bytes: number[]) => [id, bytes.length, ...bytes];

/**
 * (import "host" "table" (memory 0 512 shared))
 * (func (export "readShared") (param i32) (result i64) (i64.load (local.get 0)))
 * (func (export "writeShared") (param i32 i64) (i64.store (local.get 0) (local.get 1)))
 */
const accessors = () => [
  ...[0, 97, 115, 109, 1, 0, 0, 0],
  ...section(1, 2, 96, 1, 127, 1, 126, 96, 2, 127, 126, 0),
  ...section(2, 1, ...name('host'), ...name('table'), 2, 3, 0, 128, 4),
  ...section(3, 2, 0, 1),
  ...section(7, 2, ...name('readShared'), 0, 0, ...name('writeShared'), 0, 1),
  ...section(10, 2, 7, 0, 32, 0, 41, 3, 0, 11, 9, 0, 32, 0, 32, 1, 55, 3, 0, 11),
];

/** `megabytes` is a power of two, up to 32. */
export function newSharedTable(megabytes: number): WebAssembly.Memory {
  const pages = megabytes * PAGES_PER_MEGABYTE;
  return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
}

export async function accessTo(table: WebAssembly.Memory): Promise<Pick<Host, 'readShared' | 'writeShared'>> {
  const { instance } = await WebAssembly.instantiate(new Uint8Array(accessors()), { host: { table } });
  return instance.exports as unknown as Host;
}
