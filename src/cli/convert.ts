import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { oneOf, readArguments, UsageError } from '../arguments/arguments.ts';
import { MAX_BYTES, readBytes } from '../notation/read.ts';
import { FORMATS, type Loss, writeGame } from '../notation/write.ts';
import { printNotice, requireGame } from './read-errors.ts';

const LOSSES: Record<Loss, string> = {
  setup: 'the set-up marks are written as the first moves',
  variations: 'only the main line is written; --to sgf keeps the variations',
  size: 'a pos string does not say the size of the board; --to sgf and --to psq do',
};

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'there is no permission to read it',
};

/** Stops just past the limit, so that an endless input is refused too. */
async function readBounded(stream: Readable, source: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > MAX_BYTES) break;
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new UsageError(`${source}: ${CAUSES[code] ?? message}`);
  }
  return Buffer.concat(chunks);
}

function encodingOf(label: string): string {
  const encoding = normalizeEncoding(label);
  // The standard gives this name to the encodings that it refuses to read.
  if (encoding && encoding !== 'replacement') return encoding;
  throw new UsageError(
    `--encoding must name an encoding, such as utf-8, windows-1252, gbk, big5 or shift_jis, not ${JSON.stringify(label)}`,
  );
}

export async function run(args: string[]): Promise<void> {
  const { flags, positionals } = readArguments(args, ['to', 'encoding']);
  const [file, ...others] = positionals;
  if (file === undefined || others.length > 0) throw new UsageError('name one file, or - for standard input');
  if (!flags.to) throw new UsageError(`name a format with --to: ${FORMATS.join(', ')}`);
  const format = oneOf('--to', flags.to, FORMATS);
  const encoding = flags.encoding && encodingOf(flags.encoding);
  const source = file === '-' ? 'standard input' : JSON.stringify(file);
  const bytes = await readBounded(file === '-' ? process.stdin : createReadStream(file), source);
  const written = writeGame(requireGame(readBytes(bytes, encoding), source), format);
  if (!written) throw new UsageError(`${source}: its set-up cannot be played by turns, so only --to sgf can hold it`);
  for (const loss of written.losses) printNotice(LOSSES[loss]);
  process.stdout.write(written.text);
}
