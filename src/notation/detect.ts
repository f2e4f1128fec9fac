// Tells the formats of text apart.

import { type Collection, gamesFrom, lineStarts, oneGame, type Parser, startsOf } from './collection.ts';
import { refuse } from './draft.ts';
import { isPlayOk, parsePlayOk, playOkStarts } from './playok.ts';
import { isPsq, parsePsq } from './psq.ts';
import { isRenjuNet, openRenjuNet } from './renju-net.ts';
import { isSgf, parseSgf } from './sgf.ts';
import { gameStarts } from './sgf-syntax.ts';
import {
  C5_START,
  isOffsets,
  isRec,
  isSav,
  parseC5,
  parseOffsets,
  parseOtherLink,
  parseRec,
  parseSav,
} from './small-formats.ts';
import { parseUrl } from './url-reader.ts';

/** Control characters, as in a picture. */
export const BINARY = /[^\s -\uffff]/;

const NOT_READ = oneGame(() => refuse({ reason: 'not-read' }));

const isAddress = (text: string): boolean => /^https?:/i.test(text);

const parseMovesOrLink: Parser = (text, rule) =>
  parseOtherLink(text, rule) ??
  (isAddress(text) && !text.includes('#') ? refuse({ reason: 'no-moves' }) : parseUrl(text, rule));

export function detect(text: string): Collection {
  if (isPsq(text)) return gamesFrom(text, [0, ...startsOf(text, /[\r\n]piskvorky ?\d/gi)], parsePsq);
  if (isPlayOk(text)) return gamesFrom(text, playOkStarts(text), parsePlayOk);
  if (!text.startsWith('(') && BINARY.test(text)) return NOT_READ;
  if (isRenjuNet(text)) return openRenjuNet(text);
  if (text.search(C5_START) === 0) return gamesFrom(text, startsOf(text, C5_START), parseC5);
  if (isSgf(text) && !isAddress(text)) return gamesFrom(text, gameStarts(text), parseSgf);
  if (/^(<|\{\s*\[)/.test(text)) return NOT_READ;
  if (isSav(text)) return gamesFrom(text, [], parseSav);
  if (isRec(text)) return gamesFrom(text, [], parseRec);
  if (isOffsets(text)) return gamesFrom(text, lineStarts(text), parseOffsets);
  const lines = gamesFrom(text, lineStarts(text), parseMovesOrLink);
  const areLinks = isAddress(text) && /[\r\n]\s*https?:/i.test(text.slice(0, 10_000));
  return areLinks ? lines : { ...lines, joined: (rule) => parseMovesOrLink(text, rule) };
}
