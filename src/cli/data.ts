// `senk backup`, `senk restore` and `senk move`.

import { readArguments, readFlags, requirePositionals, UsageError } from '../arguments/arguments.ts';
import * as site from '../server/operator/backup.ts';
import type { Copy } from '../server/platform/database/copy.ts';
import { describeStorage } from '../server/platform/database/open.ts';
import { folderIn, STORAGE_FLAGS, storageIn } from './storage.ts';

const pluralise = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const describe = ({ players, games }: Copy) => `${pluralise(players, 'player')} and ${pluralise(games, 'game')}`;

function readFileAndStorage(args: string[]) {
  const { flags, positionals } = readArguments(args, STORAGE_FLAGS);
  const [file = ''] = requirePositionals(positionals, ['FILE']);
  return { file, storage: storageIn(flags, process.env) };
}

export const backup = {
  async run(args: string[]): Promise<void> {
    const { file, storage } = readFileAndStorage(args);
    console.log(`Saved ${describe(await site.backUp(storage, file))} in ${file}`);
  },
};

export const restore = {
  async run(args: string[]): Promise<void> {
    const { file, storage } = readFileAndStorage(args);
    const copy = await site.restore(file, storage);
    console.log(`Restored ${describe(copy)} into ${describeStorage(storage)}`);
    if (!copy.hasChecksum)
      console.error(
        `${file} carries no checksum. It passed every other check, but a changed name or number would too.`,
      );
  },
};

export const move = {
  async run(args: string[]): Promise<void> {
    const flags = readFlags(args, STORAGE_FLAGS);
    const to = storageIn(flags, process.env);
    if (!('url' in to)) throw new UsageError('name the PostgreSQL database with --database-url');
    const copy = await site.move(folderIn(flags, process.env), to.url);
    console.log(`Copied ${describe(copy)} into ${describeStorage(to)}. Serve it with --database-url from now on.`);
  },
};
