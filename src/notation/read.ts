// Reads a file of games in any format. The format is detected from the content.

// In a browser this build uses the browser's own tables. In Node it brings its own.
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import type { Rule } from '../rules/ruleset.ts';
import { type Collection, oneGame } from './collection.ts';
import { BINARY, detect } from './detect.ts';
import { refuse, withOmission } from './draft.ts';
import { countMoves, type ReadError, type ReadResult } from './game-tree.ts';
import { makePsq } from './psq.ts';
import { isLib, mayBePos, parseLib, parseRenLibPos } from './renlib.ts';
import { isSgf } from './sgf.ts';
import { repairBrackets } from './sgf-syntax.ts';

export const MAX_BYTES = 5 * 2 ** 20;

export interface GameFile {
  /** How many games `read` can be asked for. Plain moves count as a game a line. */
  readonly count: number;
  /** With no `game`, which counts from 0, it reads the first, and tells of the others. `rule` is for a game that states none. */
  read(options?: { readonly game?: number | undefined; readonly rule?: Rule | undefined }): ReadResult;
}

/** Three moves or more, and then another line. */
const GAME_A_LINE = /^([a-z][^a-z\r\n]+){2}[a-z].*[\r\n]/i;
/** A file is not offered as a list if none of its first so many games opens. */
const GAMES_TRIED = 20;

const refused = (reason: ReadError & { readonly text?: never }): GameFile => ({ count: 1, read: () => refuse(reason) });

/** Refuses an empty board, which would replace the open game for nothing, unless Senk could have written it. */
function withContent(read: ReadResult, text: string): ReadResult {
  if (!read.ok) return read;
  const { start, next, comment } = read.tree;
  if (next.length > 0 || start.marks.some(Boolean) || comment) return read;
  const isDeliberate = /&(size|turn|rule|[xo]name)=|SZ\[/i.test(text) || text === makePsq([], start.size).trim();
  return isDeliberate ? read : refuse({ reason: 'no-moves' });
}

/** Reads under `rule`. With none, it tells if the game states none either and would go further under exactly five. */
export function readUnder(readAs: (rule: Rule | undefined) => ReadResult, rule?: Rule): ReadResult {
  const read = readAs(rule);
  if (rule || !read.ok || !read.omissions.some(({ kind }) => kind === 'after-five' || kind === 'cut-variations'))
    return read;
  const exact = readAs('exact');
  return exact.ok && countMoves(exact.tree.next) > countMoves(read.tree.next)
    ? withOmission(read, 'may-be-exact')
    : read;
}

function fileOf({ count, at, joined }: Collection, text = ''): GameFile {
  const readGame = (game: number, rule?: Rule) =>
    withContent(
      readUnder((under) => at(game, under), rule),
      text,
    );
  return {
    count,
    read({ game, rule } = {}) {
      if (game !== undefined) return readGame(game, rule);
      if (joined) {
        const read = withContent(readUnder(joined, rule), text);
        return GAME_A_LINE.test(text) ? withOmission(read, 'lines') : read;
      }
      const read = readGame(0, rule);
      const opens = (index: number) => readGame(index, rule).ok;
      const isList = count > 1 && (read.ok || [...Array(Math.min(count, GAMES_TRIED)).keys()].some(opens));
      return isList ? withOmission(read, 'more-games', count - 1) : read;
    },
  };
}

export function openText(given: string): GameFile {
  if (given.length > MAX_BYTES) return refused({ reason: 'too-large' });
  // Pasted text often carries invisible byte-order and text-direction marks.
  const text = given
    .replace(/^[\s\p{Cf}]+/u, '')
    .replace(/[\p{Cf}\p{Cc}]$/u, '')
    .trim();
  return text === '' ? refused({ reason: 'empty' }) : fileOf(detect(text), text);
}

/** What an SGF's `CA` names. A file in which that can be read as ASCII is not in UTF-16, whatever it says. */
function statedEncoding(text: string): string | undefined {
  const [, label = ''] = /\bCA\s*\[\s*([\w.:-]{1,20})\s*\]/i.exec(text) ?? [];
  const encoding = normalizeEncoding(label) ?? '';
  return isSgf(text) && !/^(utf|replacement|$)/.test(encoding) ? encoding : undefined;
}

/** The decoder's mark for what it cannot read, or the zeros of UTF-16 that has no byte-order mark. */
const isUnreadable = (text: string) => text.includes('\uFFFD') || text.includes('\0');

function countBrackets(text: string): number {
  let count = 0;
  for (let at = text.indexOf(']'); at >= 0; at = text.indexOf(']', at + 1)) count++;
  return count;
}

function openEncodedText(bytes: Uint8Array, chosen: string | undefined): GameFile {
  const asUtf8 = legacyHookDecode(bytes);
  const encoding = chosen ?? statedEncoding(asUtf8);
  const decoded = encoding ? legacyHookDecode(bytes, encoding) : asUtf8;
  const mayBeWrong = decoded !== asUtf8 || isUnreadable(decoded);
  const whole = decoded.replaceAll('\0', '');
  // `CA` is in doubt if the bytes are good UTF-8 too, as when an editor saved them so, or if it yields a run of accents.
  const isCaInDoubt = mayBeWrong && !chosen && (!isUnreadable(asUtf8) || /[\xa1-\xff]{4}/.test(whole));
  // Only a character that has taken a closing bracket as its second byte can hide a move.
  const hidesBracket = () => countBrackets(decoded) !== countBrackets(asUtf8);
  const isSound = () => !isCaInDoubt && !isUnreadable(decoded) && !hidesBracket();
  const text = mayBeWrong && isSgf(whole) && !isSound() ? repairBrackets(whole) : whole;
  const file = openText(text);
  if (text === decoded && !isUnreadable(text) && !isCaInDoubt) return file;
  return {
    count: file.count,
    read(options) {
      const read = file.read(options);
      return read.ok || read.reason !== 'not-read' ? withOmission(read, 'encoding') : read;
    },
  };
}

function readLib(bytes: Uint8Array, encoding: string | undefined, rule: Rule | undefined): ReadResult {
  let isInDoubt = false;
  const decode = (piece: Uint8Array) => {
    const text = legacyHookDecode(piece, encoding);
    isInDoubt ||= isUnreadable(text);
    return text;
  };
  const read = parseLib(bytes, decode, rule);
  return isInDoubt && read.ok ? withOmission(read, 'encoding') : read;
}

/** The encoding is that of a byte-order mark, else `chosen`, else an SGF's `CA`, else UTF-8. Nothing is guessed. */
export function openBytes(bytes: Uint8Array, chosen?: string): GameFile {
  if (bytes.length > MAX_BYTES) return refused({ reason: 'too-large' });
  if (isLib(bytes)) return fileOf(oneGame((rule) => readLib(bytes, chosen, rule)));
  const asText = openEncodedText(bytes, chosen);
  if (!mayBePos(bytes) || asText.read().ok) return asText;
  const asPos = fileOf(oneGame((rule) => parseRenLibPos(bytes, rule)));
  const text = legacyHookDecode(bytes);
  return asPos.read().ok || BINARY.test(text) || isUnreadable(text) ? asPos : asText;
}

export const readText = (text: string, rule?: Rule): ReadResult => openText(text).read({ rule });

export const readBytes = (bytes: Uint8Array, encoding?: string): ReadResult => openBytes(bytes, encoding).read();
