// The folder of a training run. Files are written atomically, so an interrupted run loses only the shards in progress.

import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Examples, examplesOf } from './examples.ts';
import { decodeGames } from './games.ts';

const padded = (number: number) => String(number).padStart(4, '0');

export const gamesFile = (generation: number, shard: number): string => `${padded(generation)}-${padded(shard)}.games`;
export const checkpointFile = (generation: number): string => `${padded(generation)}.checkpoint`;
export const networkFile = (generation: number): string => `${padded(generation)}.network`;

export async function writeAtomically(path: string, bytes: Uint8Array | string): Promise<void> {
  await writeFile(`${path}.part`, bytes);
  await rename(`${path}.part`, path);
}

export async function openFolder(folder: string) {
  await mkdir(folder, { recursive: true });
  const names = async (pattern: RegExp) => (await readdir(folder)).filter((name) => pattern.test(name)).sort();
  const read = (name: string) => readFile(join(folder, name));
  return {
    read,
    has: (name: string) => existsSync(join(folder, name)),
    write: (name: string, bytes: Uint8Array) => writeAtomically(join(folder, name), bytes),
    games: () => names(/^\d+-\d+\.games$/),
    /** 0 before the first. */
    lastGeneration: async () => Number.parseInt((await names(/^\d+\.checkpoint$/)).at(-1) ?? '0', 10),
    async examples(name: string): Promise<Examples> {
      try {
        return examplesOf(decodeGames(await read(name)));
      } catch (error) {
        throw error instanceof RangeError ? new Error(`${join(folder, name)}: ${error.message}`) : error;
      }
    },
  };
}
