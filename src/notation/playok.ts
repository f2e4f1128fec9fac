// PlayOK's records: tags as in chess's PGN, then numbered moves in pos notation.

import { parseLink } from './link.ts';
import { type Read, refuse } from './record.ts';

export const isPlayOk = (text: string): boolean =>
  /^\[\s*\w+\s*"/.test(text) || (/^1\s*\./.test(text) && /white|black|--|[012]-[01]|\*/i.test(text));

const TAG = /^\[\s*(\w+)\s*"(.*)"\s*\]$/;
/** Choices of colour, results and comments. */
const NOT_MOVES = /\b(white|black|1-0|0-1|1\/2-1\/2)\b|--|\*|\{[^{}]*\}/gi;

export function parsePlayOk(text: string): Read {
  const tags = new Map<string, string>();
  const moves: string[] = [];
  let games = 1;
  let isInMoves = false;
  // A paste may have lost its line ends.
  for (const line of text.replace(/"\s?\][ \t]*(?=[[\d])/g, '"]\n').split(/[\r\n]+/)) {
    const [, name, value = ''] = TAG.exec(line.trim()) ?? [];
    if (name && isInMoves) games++;
    if (line.trim()) isInMoves = !name;
    if (games > 1) continue;
    if (name) tags.set(name.toLowerCase(), value.replace(/\\(["\\])/g, '$1'));
    else moves.push(line);
  }
  const pos = moves.join(' ').replace(NOT_MOVES, ' ');
  const [stray] = /[#&%][^\s]{0,12}/.exec(pos) ?? [];
  if (stray) return refuse({ reason: 'bad-text', text: stray });
  const size = tags.get('gametype')?.split(',')[1];
  const [x, o] = [tags.get('black'), tags.get('white')];
  const names = { ...(x && { x }), ...(o && { o }) };
  return parseLink(size ? `${pos}&size=${encodeURIComponent(size)}` : pos, names, games);
}
