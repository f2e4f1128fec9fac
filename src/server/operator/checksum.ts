// A backup ends in one line that holds the SHA-256 of all before it. SQLite reads whole pages, and ignores the line.
// A backup from release 1 has no such line. It is told by its length, which no flipped bit can change.

import { createHash } from 'node:crypto';
import { appendFile, type FileHandle, open } from 'node:fs/promises';

/** Every SQLite page size is a multiple of this, and the line is shorter. */
const PAGE_UNIT = 512;
const SQLITE_HEADER = 'SQLite format 3\0';

async function lineFor(file: FileHandle, length: number): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of file.createReadStream({ start: 0, end: length - 1, autoClose: false })) hash.update(chunk);
  return `senk-backup 1 sha256 ${hash.digest('hex')}\n`;
}

async function textAt(file: FileHandle, position: number, length: number): Promise<string> {
  return (await file.read(Buffer.alloc(length), 0, length, position)).buffer.toString('latin1');
}

async function withPages<Result>(
  path: string,
  work: (file: FileHandle, length: number, extra: number) => Promise<Result>,
): Promise<Result> {
  const file = await open(path, 'r+');
  try {
    const { size } = await file.stat();
    return await work(file, size - (size % PAGE_UNIT), size % PAGE_UNIT);
  } finally {
    await file.close();
  }
}

/** Also flushes the file to its disk. */
export const addChecksum = (path: string): Promise<void> =>
  withPages(path, async (file, length) => {
    // A backup that was put in place as a site may still end in its old line.
    await file.truncate(length);
    await appendFile(path, await lineFor(file, length));
    await file.sync();
  });

/** Says whether the file has a checksum, and throws if that is wrong. */
export const verifyChecksum = (path: string): Promise<boolean> =>
  withPages(path, async (file, length, extra) => {
    if (extra === 0) return false;
    if (length > 0 && (await textAt(file, length, extra)) === (await lineFor(file, length))) return true;
    const isDatabase = (await textAt(file, 0, SQLITE_HEADER.length)) === SQLITE_HEADER;
    throw new Error(isDatabase ? 'it is damaged or cut short: its checksum does not match' : 'it is not a database');
  });
