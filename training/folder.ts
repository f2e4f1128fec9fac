// The folder of a training run. Files are written atomically, so an interrupted run loses only the shards in progress.

import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../src/arguments/arguments.ts';
import { writeAtomically } from '../tools/write-atomically.ts';
import { type Examples, examplesOf } from './examples.ts';
import { decodeGames } from './games.ts';

const padded = (number: number) => String(number).padStart(4, '0');

export const gamesFile = (generation: number, shard: number): string => `${padded(generation)}-${padded(shard)}.games`;
export const checkpointFile = (generation: number): string => `${padded(generation)}.checkpoint`;
export const networkFile = (generation: number): string => `${padded(generation)}.network`;

export async function readExamples(path: string): Promise<Examples> {
  try {
    return examplesOf(decodeGames(await readFile(path)));
  } catch (error) {
    throw error instanceof RangeError ? new Error(`${path}: ${error.message}`) : error;
  }
}

export async function openFolder(folder: string) {
  await mkdir(folder, { recursive: true });
  const newestFirst = async (pattern: RegExp) =>
    (await readdir(folder))
      .filter((name) => pattern.test(name))
      .sort()
      .reverse();
  const generationOf = (name = '0') => Number.parseInt(name, 10);
  const read = (name: string) => readFile(join(folder, name));
  const has = (name: string) => existsSync(join(folder, name));
  const write = (name: string, bytes: Uint8Array) => writeAtomically(join(folder, name), bytes);
  const positionsIn = new Map<string, number>();
  return {
    read,
    has,
    write,
    /** Stores the network of generation 0. A run that is resumed must be given that one, or one that it promoted. */
    async begin(network: Uint8Array): Promise<void> {
      if (!has(networkFile(0))) return write(networkFile(0), network);
      const own = await Promise.all((await newestFirst(/^\d+\.network$/)).map(read));
      if (!own.some((bytes) => bytes.equals(network)))
        throw new UsageError(
          `${folder} began with another network: give the same --from and --seed, or a new --folder`,
        );
    },
    /** 0 before the first. */
    lastGeneration: async () => generationOf((await newestFirst(/^\d+\.checkpoint$/))[0]),
    /** The last that was promoted, up to `generation`. Generation 0 is the one that the run began with. */
    async bestNetwork(generation: number): Promise<Uint8Array> {
      const names = await newestFirst(/^\d+\.network$/);
      return read(names.find((name) => generationOf(name) <= generation) ?? networkFile(0));
    },
    /** The paths of the newest games that fill a window of so many positions, and their generations' held-out games. */
    async newestGames(window: number) {
      const files: string[] = [];
      const heldOut: Examples[] = [];
      let held = 0;
      let oldest = Infinity;
      for (const name of await newestFirst(/^\d+-\d+\.games$/)) {
        const [path, generation] = [join(folder, name), generationOf(name)];
        if (name === gamesFile(generation, 0)) {
          if (generation === oldest) heldOut.push(await readExamples(path));
        } else if (held < window) {
          const positions = positionsIn.get(name) ?? (await readExamples(path)).searched.length;
          positionsIn.set(name, positions);
          files.push(path);
          held += positions;
          oldest = generation;
        }
      }
      return { files, heldOut };
    },
  };
}
