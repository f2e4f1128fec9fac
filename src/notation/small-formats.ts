// Formats that hold one line of moves and little else.

import { MAX_SIZE, STANDARD_SIZE } from '../rules/board.ts';
import { positionAfter } from '../rules/position.ts';
import type { Parser } from './collection.ts';
import { type Coordinates, refuse, validateLine, withOmission, withoutEmpty } from './draft.ts';
import type { ReadResult } from './game-tree.ts';
import { MAX_MOVES, parseSize, parseUrl } from './url-reader.ts';

const linesOf = (text: string): string[] => text.split(/[\r\n]\s*/, MAX_MOVES + 4).map((line) => line.trim());

/** The two numbers that `pattern` finds in `text`, which are NaN if it finds none. */
function numbersIn(text: string, pattern: RegExp): [number, number] {
  const [, first, second] = pattern.exec(text) ?? [];
  return [Number(first), Number(second)];
}

export const isSav = (text: string): boolean => /^(\d+\s*[\r\n]\s*){2}\d+\s*($|[\r\n])/.test(text);

/** Yixin's `.sav`: height, width and count, and then `row column` a line. */
export const parseSav: Parser = (text, rule) => {
  const [height = '', width = '', count, ...lines] = linesOf(text);
  const size = height === width && parseSize(width);
  if (!size) return refuse({ reason: 'bad-size', text: `${width} × ${height}` });
  if (lines.length > Number(count)) return refuse({ reason: 'bad-text', text: lines[Number(count)] ?? '' });
  const moves = lines.map((line): Coordinates => {
    const [row, column] = numbersIn(line, /^(-?\d+)\s+(-?\d+)$/);
    return [column, row, line];
  });
  const read = validateLine({ start: positionAfter([], size, rule), names: {} }, moves);
  const isCut = read.ok && read.omissions.length === 0 && lines.length < Number(count);
  return isCut ? withOmission(read, 'cut-move', lines.length) : read;
};

const REC_MOVE = /^(-?\d+)\s*,\s*(-?\d+)\s*,\s*-?\d+$/;

export const isRec = (text: string): boolean =>
  /[\r\n]/.test(text) &&
  linesOf(text.slice(0, 1000))
    .slice(0, 3)
    .some((line) => REC_MOVE.test(line));

/** Piskvork's `.rec`: the names of X and O, `column,row,ms` a line, and a last line with a code. It is on 20 × 20. */
export const parseRec: Parser = (text, rule) => {
  const lines = linesOf(text);
  const first = lines.findIndex((line) => REC_MOVE.test(line));
  // With one name missing, there is no telling whose the other is.
  const names = first === 2 ? withoutEmpty({ x: lines[0], o: lines[1] }) : {};
  const hasCode = /^-?\d+$/.test(lines[lines.length - 1] ?? '');
  const moves = lines
    .slice(first, hasCode ? -1 : undefined)
    .map((line): Coordinates => [...numbersIn(line, REC_MOVE), line]);
  return validateLine({ start: positionAfter([], MAX_SIZE, rule), names }, moves);
};

export const isOffsets = (text: string): boolean => /^-?\d+\s*,\s*-?\d+[^\S\r\n]*($|[,\r\n])/.test(text);

/** One of Piskvork's openings: `dx,dy, dx,dy` from the centre. The board is 15 × 15, or 20 × 20 if a point lies beyond. */
export const parseOffsets: Parser = (text, rule) => {
  const pairs = text.slice(0, 20 * MAX_MOVES).match(/[^\s,]+(?:\s*,\s*[^\s,]+)?/g) ?? [];
  const offsets = pairs.map((pair) => numbersIn(pair, /^(-?\d+)\s*,\s*(-?\d+)$/));
  const size = offsets.flat().some((offset) => Math.abs(offset) > STANDARD_SIZE >> 1) ? MAX_SIZE : STANDARD_SIZE;
  const moves = offsets.map(([dx, dy], ply): Coordinates => [(size >> 1) + dx, (size >> 1) + dy, pairs[ply] ?? '']);
  return validateLine({ start: positionAfter([], size, rule), names: {} }, moves);
};

export const C5_START = /\{\s*\[\s*C5\s*\]/gi;

/** The first player has won, the second has, or it is a draw. */
const C5_RESULTS = [
  [/^先手?胜/, 'B+'],
  [/^后手?胜/, 'W+'],
  [/^[平和]/, '0'],
] as const;

/** The format of Chinese contests: `{[C5][first][second][result][date and place][event];B(H,8);W(I,9)}`. */
export const parseC5: Parser = (text, rule) => {
  const [head = '', ...tags] = /^\{(?:\s*\[[^\]]*\]){1,9}/.exec(text) ?? [];
  const end = text.indexOf('}', head.length);
  if (end < 0) return refuse({ reason: 'cut-short' });
  tags.push(...Array.from(head.matchAll(/\[([^\]]*)\]/g), ([, tag = '']) => tag.trim()));
  const [, x, o, outcome = '', when = '', event] = tags;
  const date = /\d{4}[./-]\d\d?[./-]\d\d?/
    .exec(when)?.[0]
    .replace(/\D(\d+)/g, (_, part) => `-${part.padStart(2, '0')}`);
  const result = C5_RESULTS.find(([words]) => words.test(outcome))?.[1];
  const moves = text
    .slice(head.length, end)
    .split(';', MAX_MOVES + 1)
    .filter((move) => move.trim())
    .map((move): Coordinates => {
      const [, side, letter = '', number] =
        /^\s*([BW])\s*\(\s*([a-z])\s*,\s*(\d+)\s*\)\s*(MARK\s*\[[^\]]*\]\s*)?$/i.exec(move) ?? [];
      return [
        letter.toLowerCase().charCodeAt(0) - 97,
        STANDARD_SIZE - Number(number),
        move.trim(),
        /w/i.test(side ?? '') ? 'o' : 'x',
      ];
    });
  const details = withoutEmpty({ event, date, result });
  return validateLine(
    { start: positionAfter([], STANDARD_SIZE, rule), names: withoutEmpty({ x, o }), ...details },
    moves,
  );
};

/** The board opens at move `shown`, where the link names one. */
const showing = (read: ReadResult, shown: string | undefined): ReadResult =>
  read.ok && shown !== undefined ? { ...read, ply: Number(shown) } : read;

/** Reads a link of PlayOK, Renju Portal or Renju Note. Undefined if it is none of theirs. */
export function parseOtherLink(text: string, rule: Parameters<Parser>[1]): ReadResult | undefined {
  if (/\?g=gm\./i.test(text)) return refuse({ reason: 'not-read' });
  // PlayOK's link holds the moves after a plus sign, or else only a game's number.
  const playOk = /\?g=gm(?:(?:[+ ]|%2b)([^#&]*)(?:#(\d{1,3})\b)?)?/i.exec(text);
  if (playOk) return showing(parseUrl(playOk[1] ?? '', rule), playOk[2]);
  const note = /#g(?::|%3a)([^,&%]*)(?:(?:,|%2c)c(?::|%3a)(\d{1,3})\b)?/i.exec(text);
  if (note) return showing(parseUrl(note[1] ?? '', rule), note[2]);
  const [, digits] = /[?&]mvs=([^#&\s]*)/i.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const moves = (digits.slice(0, 2 * MAX_MOVES).match(/..?/g) ?? []).map(
    (pair): Coordinates => [Number(`0x${pair[0]}`), Number(`0x${pair[1]}`), pair],
  );
  return validateLine({ start: positionAfter([], STANDARD_SIZE, rule), names: {} }, moves);
}
