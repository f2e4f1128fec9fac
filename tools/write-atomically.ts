import { rename, writeFile } from 'node:fs/promises';

/** The file is whole or absent, even if this process dies or another writes it at the same time. */
export async function writeAtomically(path: string, bytes: Uint8Array | string): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  await writeFile(draft, bytes);
  await rename(draft, path);
}
