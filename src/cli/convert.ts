import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { oneOf, readArguments, UsageError } from '../arguments/arguments.ts';
import type { ReadResult } from '../notation/game-tree.ts';
import { type GameFile, MAX_BYTES, openBytes } from '../notation/read.ts';
import { FORMATS, type Format, type Loss, writeGame } from '../notation/write.ts';
import { RULES, type Rule } from '../rules/ruleset.ts';
import { printNotice, requireGame } from './read-errors.ts';

const LOSSES: Record<Loss, string> = {
  setup: 'the set-up marks are written as the first moves',
  variations: 'only the main line is written; --to sgf keeps the variations',
  size: 'a pos string does not say the size of the board; --to sgf and --to psq do',
  rule: 'this format does not say that the rule is exactly five; --to sgf does',
};

const MAX_FAILURES = 1000;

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

function convertGame(read: ReadResult, format: Format, source: string, notify = printNotice): string {
  const written = writeGame(requireGame(read, source, notify), format);
  if (!written) throw new UsageError(`${source}: its set-up cannot be played by turns, so only --to sgf can hold it`);
  for (const loss of written.losses) notify(LOSSES[loss]);
  return written.text;
}

/** A game that cannot be read costs no other. Each notice is given once, with the games that it is about. */
async function convertAll(file: GameFile, rule: Rule | undefined, format: Format, source: string): Promise<void> {
  const notices = new Map<string, number[]>();
  let failures = 0;
  for (let game = 1; game <= file.count; game++) {
    const notify = (text: string) => notices.get(text)?.push(game) ?? notices.set(text, [game]);
    try {
      const text = convertGame(file.read({ game: game - 1, rule }), format, `game ${game}`, notify);
      if (!process.stdout.write(text)) await once(process.stdout, 'drain');
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      printNotice(error.message);
      if (++failures === MAX_FAILURES)
        throw new UsageError(`${source}: stopped at game ${game}, after ${failures} that could not be written`);
    }
  }
  for (const [text, [first, ...others]] of notices)
    printNotice(`game ${first}${others.length > 0 ? ` and ${others.length} more` : ''}: ${text}`);
  if (failures > 0) throw new UsageError(`${source}: ${failures} of its ${file.count} games could not be written`);
}

function gameNumberOf(text: string, { count }: GameFile, source: string): number {
  if (!/^0*[1-9]\d*$/.test(text))
    throw new UsageError(`--game must be a number from 1, or all, not ${JSON.stringify(text)}`);
  if (Number(text) > count) throw new UsageError(`${source}: there is no game ${text}; it holds ${count}`);
  return Number(text);
}

export async function run(args: string[]): Promise<void> {
  const { flags, positionals } = readArguments(args, ['to', 'encoding', 'rule', 'game']);
  const [file, ...others] = positionals;
  if (file === undefined || others.length > 0) throw new UsageError('name one file, or - for standard input');
  if (!flags.to) throw new UsageError(`name a format with --to: ${FORMATS.join(', ')}`);
  const format = oneOf('--to', flags.to, FORMATS);
  const encoding = flags.encoding && encodingOf(flags.encoding);
  const rule = flags.rule === undefined ? undefined : oneOf('--rule', flags.rule, RULES);
  const source = file === '-' ? 'standard input' : JSON.stringify(file);
  const bytes = await readBounded(file === '-' ? process.stdin : createReadStream(file), source);
  const games = openBytes(bytes, encoding);
  if (flags.game?.toLowerCase() === 'all') return convertAll(games, rule, format, source);
  const game = flags.game === undefined ? undefined : gameNumberOf(flags.game, games, source) - 1;
  process.stdout.write(convertGame(games.read({ game, rule }), format, source));
}
