// Opens a game in any format, which is told by its content.

import { readingsOf } from './decode.ts';
import { parseLink } from './link.ts';
import { isPlayOk, parsePlayOk } from './playok.ts';
import { isPsq, parsePsq } from './psq.ts';
import { mainLine, type Read, refuse } from './record.ts';
import { isSgf, parseSgf } from './sgf.ts';

export const MOST_BYTES = 5 * 2 ** 20;

export function readText(given: string): Read {
  if (given.length > MOST_BYTES) return refuse({ reason: 'too-large' });
  // Invisible marks of byte order and of direction ride along with pasted text.
  const text = given
    .replace(/^[\s\p{Cf}]+/u, '')
    .replace(/[\p{Cf}\p{Cc}]$/u, '')
    .trim();
  if (text === '') return refuse({ reason: 'empty' });
  if (isPsq(text)) return parsePsq(text);
  if (isPlayOk(text)) return parsePlayOk(text);
  return isSgf(text) && !/^https?:/i.test(text) ? parseSgf(text) : parseLink(text);
}

/** A wrong guess of the encoding can swallow a bracket, and moves with it. So the reading with the most moves wins. */
export function readBytes(bytes: Uint8Array): Read {
  if (bytes.length > MOST_BYTES) return refuse({ reason: 'too-large' });
  const worth = (read: Read) => (read.ok ? mainLine(read.record.next).length : -1);
  return readingsOf(bytes)
    .map(readText)
    .reduce((best, read) => (worth(read) > worth(best) ? read : best));
}
