// Reads a game in any format. The format is detected from the content.

// In a browser this build uses the browser's own tables. In Node it brings its own.
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { refuse, withOmission } from './draft.ts';
import type { ReadResult } from './game-tree.ts';
import { isPlayOk, parsePlayOk } from './playok.ts';
import { isPsq, makePsq, parsePsq } from './psq.ts';
import { isSgf, parseSgf } from './sgf.ts';
import { repairBrackets } from './sgf-syntax.ts';
import { parseUrl } from './url-reader.ts';

export const MAX_BYTES = 5 * 2 ** 20;

/** Control characters, as in a picture or a RenLib library. */
const BINARY = /[^\s -\uffff]/;

const NOT_READ = [
  // XML, and C5.
  /^(<|\{\s*\[)/,
  // Yixin's .sav, and Piskvork's openings.
  /^-?\d+[\s,]+-?\d+[\s,]+-?\d/,
  // Piskvork's .rec.
  /^\d+,\d+,\d+$/m,
  // Links of Renju Portal and Renju Note, and PlayOK's in Base64.
  /[?&]mvs=|#g:|\?g=gm\./i,
];

/** Three moves or more, and then another line. */
const GAME_A_LINE = /^([a-z][^a-z\r\n]+){2}[a-z].*[\r\n]/i;

function parse(text: string): ReadResult {
  if (isPsq(text)) return parsePsq(text);
  if (isPlayOk(text)) return parsePlayOk(text);
  if (!text.startsWith('(') && BINARY.test(text)) return refuse({ reason: 'not-read' });
  const isAddress = /^https?:/i.test(text);
  if (isSgf(text) && !isAddress) return parseSgf(text);
  if (NOT_READ.some((format) => format.test(text))) return refuse({ reason: 'not-read' });
  // PlayOK's link holds the moves after a plus sign, or else only a game's number.
  const playOk = /\?g=gm(?:(?:[+ ]|%2b)([^#&]*))?/i.exec(text);
  if (playOk) return parseUrl(playOk[1] ?? '');
  if (isAddress && !text.includes('#')) return refuse({ reason: 'no-moves' });
  return GAME_A_LINE.test(text) ? withOmission(parseUrl(text), 'lines') : parseUrl(text);
}

export function readText(given: string): ReadResult {
  if (given.length > MAX_BYTES) return refuse({ reason: 'too-large' });
  // Pasted text often carries invisible byte-order and text-direction marks.
  const text = given
    .replace(/^[\s\p{Cf}]+/u, '')
    .replace(/[\p{Cf}\p{Cc}]$/u, '')
    .trim();
  if (text === '') return refuse({ reason: 'empty' });
  const read = parse(text);
  if (!read.ok) return read;
  // Refuse an empty board, which would replace the open game for nothing, unless Senk could have written it.
  const { start, next, comment } = read.tree;
  const isDeliberatelyEmpty = /&(size|turn|[xo]name)=|SZ\[/i.test(text) || text === makePsq([], start.size).trim();
  const holdsSomething = next.length > 0 || start.marks.some(Boolean) || comment || isDeliberatelyEmpty;
  return holdsSomething ? read : refuse({ reason: 'no-moves' });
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

/** The encoding is that of a byte-order mark, else `chosen`, else an SGF's `CA`, else UTF-8. Nothing is guessed. */
export function readBytes(bytes: Uint8Array, chosen?: string): ReadResult {
  if (bytes.length > MAX_BYTES) return refuse({ reason: 'too-large' });
  const asUtf8 = legacyHookDecode(bytes);
  // RenLib's .pos is a count, and then a byte a move.
  if (bytes[0] === bytes.length - 1 && !/[a-z]\d|[BW]\[/i.test(asUtf8)) return refuse({ reason: 'not-read' });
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
  const read = readText(text);
  const isText = read.ok || read.reason !== 'not-read';
  return isText && (text !== decoded || isUnreadable(text) || isCaInDoubt) ? withOmission(read, 'encoding') : read;
}
