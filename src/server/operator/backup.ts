// A backup of either database is one SQLite file, so any backup can be restored into either.

import { once } from 'node:events';
import {
  chmodSync,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdtempSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Worker } from 'node:worker_threads';
import type { Copy } from '../platform/database/copy.ts';
import { findFile, type Storage } from '../platform/database/open.ts';
import type { Job, Outcome } from './backup-entry.ts';
import { connectToServer } from './channel.ts';
import { addChecksum, verifyChecksum } from './checksum.ts';

/** By the time that this settles, the job's files are closed. */
async function inThread(job: Job): Promise<Copy> {
  const thread = new Worker(createRequire(import.meta.url).resolve('#dist/cli/backup-thread.js'), { workerData: job });
  const [outcome] = (await once(thread, 'message').finally(() => thread.terminate())) as [Outcome];
  if ('failure' in outcome) throw new Error(outcome.failure);
  return outcome.copy;
}

/** The file lies in a private folder, which goes whatever happens. */
async function withScratchFile<Result>(near: string, work: (file: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(near, '.senk-'));
  try {
    return await work(join(folder, 'senk.db'));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The copy can be written to, even if the original is read-only. */
const copyBytes = (from: string, to: string) =>
  pipeline(createReadStream(from), createWriteStream(to, { mode: 0o600 }));

/** Makes a whole copy of the site at `file`. */
async function snapshot(storage: Storage, file: string): Promise<Copy> {
  if ('url' in storage) return inThread({ type: 'copy-postgres', url: storage.url, file });
  const from = findFile(storage.folder);
  const server = await connectToServer(storage.folder);
  if (!server) return inThread({ type: 'copy-sqlite', from, file });
  // The copying is done here, so that the server's games never wait for it.
  try {
    await server.ask({ type: 'hold' });
    for (const suffix of ['', '-wal']) await copyBytes(from + suffix, file + suffix);
    // Only the same server, holding still throughout, can answer on this connection.
    await server.ask({ type: 'hold' });
  } finally {
    server.close();
  }
  return inThread({ type: 'check', file });
}

export async function backUp(storage: Storage, path: string): Promise<Copy> {
  const folder = dirname(resolve(path));
  if (existsSync(path)) throw new Error(`${path} exists already; choose another name`);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`there is no folder ${folder}`);
  return withScratchFile(folder, async (file) => {
    const copy = await snapshot(storage, file);
    chmodSync(file, 0o600);
    await addChecksum(file);
    renameSync(file, path);
    return copy;
  });
}

/** Every check comes before the destination is touched. */
export function restore(path: string, to: Storage): Promise<Copy & { readonly hasChecksum: boolean }> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error(`there is no file ${path}`);
  if (existsSync(`${path}-wal`))
    throw new Error(`${path} lacks the latest moves, which are in ${path}-wal; make a whole copy with senk backup`);
  return withScratchFile(tmpdir(), async (file) => {
    await copyBytes(path, file);
    const hasChecksum = await verifyChecksum(file).catch(({ message }: Error) => {
      throw new Error(`cannot restore ${path}: ${message}`);
    });
    return { ...(await inThread({ type: 'restore', path, hasChecksum, to, file })), hasChecksum };
  });
}

/** The SQLite file is left as it is. */
export async function move(folder: string, url: string): Promise<Copy> {
  const server = await connectToServer(folder);
  server?.close();
  if (server)
    throw new Error('a server is running on that folder, and its next moves would be left behind; stop it first');
  return withScratchFile(tmpdir(), (file) => inThread({ type: 'move', from: findFile(folder), to: { url }, file }));
}
