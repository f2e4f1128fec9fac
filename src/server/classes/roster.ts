// Reads the names in a class list, as it is typed, pasted from a spreadsheet, or saved by one as CSV.

import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import Papa from 'papaparse';
import { MAX_PUPILS, MAX_REAL_NAME, type Roster } from '../../protocol/classes.ts';

// The heading of a column of names has only these words, in our three languages, and one at least of the first kind.
const NAME_WORD = /^((sur|first|last|full)?names?|(pre)?no[mn]s?|siyati|(pupil|student|eleve?|etudiante?)s?)$/;
const OTHER_WORD = /^(full|first|middle|last|given|family|s|and|complets?|famille|des?|l|la|et|konple|fanmi|ak|yo)$/;
/** A letterhead may stand above the headings. */
const MAX_TITLE_ROWS = 20;
/** A zip archive, as .xlsx and .ods are; an old .xls; a PDF. */
const WORKBOOK = /^(504b0304|d0cf11e0|25504446)/;

const plain = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/\p{M}|\(s\)/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, ' ')
    .trim();

const tidy = (cell: string): string =>
  cell
    .normalize()
    .replace(/[\u200b\u200e\u200f\ufeff]/g, '')
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ')
    .trim();

/** A cell that ends in a colon is a label, as in `Nom: Mme Joseph`. Under or over a yes, `Non` is a no, and not Creole. */
function headingsIn(row: readonly string[], table: readonly string[][]): number[] {
  return row.flatMap((cell, column) => {
    const words = plain(cell).split(' ');
    const isNames =
      words.some((word) => NAME_WORD.test(word)) &&
      words.every((word) => NAME_WORD.test(word) || OTHER_WORD.test(word));
    const isAnswer = () => table.some((other) => /^(oui|wi)$/i.test(other[column] ?? ''));
    return isNames && !cell.endsWith(':') && !isAnswer() ? column : [];
  });
}

/** With no heading: the columns of words, which leaves out numbers, dates, initials, addresses, yes and no, and the class's own name. */
function guessNameColumns(rows: readonly string[][]): number[] {
  const all = [...Array(Math.max(0, ...rows.map(({ length }) => length))).keys()];
  const names = all.filter((column) => {
    const cells = rows.flatMap((row) => row[column] || []);
    const words = cells.filter((cell) => /\p{L}.*\p{L}/u.test(cell) && !/.@.|^(oui|wi|non|yes|no)$/i.test(cell));
    return 2 * words.length > cells.length && (cells.length < 6 || new Set(cells).size > 1);
  });
  return names.length > 0 ? names : all;
}

export function parseRoster(given: string): Roster {
  const text = given.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const [hint = '', delimiter = ''] = /^\s*sep=(.)\s*\n/i.exec(text) ?? [];
  const lines = text.slice(hint.length).replace(/[ \u00a0]+$/gm, '');
  const { data, errors } = Papa.parse<string[]>(lines, {
    delimiter,
    delimitersToGuess: ['\t', ';', ','],
    newline: '\n',
    skipEmptyLines: 'greedy',
  });
  const unclosed = errors.find(({ type }) => type === 'Quotes');
  if (unclosed) return { names: [], problem: 'quotes', row: (unclosed.row ?? 0) + 1 };

  const cells = data.map((row) => row.map(tidy));
  const [first = []] = cells;
  const isListOnOneLine = cells.length === 1 && first.length > 2 && first.every((cell) => /\p{L} \p{L}/u.test(cell));
  const table = isListOnOneLine ? first.map((cell) => [cell]) : cells;
  const headings = table.slice(0, MAX_TITLE_ROWS).map((row) => headingsIn(row, table));
  const most = Math.max(1, ...headings.map(({ length }) => length));
  const header = headings.findIndex(({ length }) => length === most);
  const rows = table
    .slice(header + 1)
    .filter((row) => !/^total\b/i.test(row.find(Boolean) ?? ''))
    .map((row) => row.map((cell) => cell.replace(/^(\d{1,3} ?[.)-]|[•*–-]) (?=\p{L})/u, '')));
  const columns = headings[header] ?? guessNameColumns(rows);
  const names = rows.map((row) => columns.flatMap((column) => row[column] || []).join(' ')).filter(Boolean);

  const long = names.findIndex(({ length }) => length > MAX_REAL_NAME);
  if (long >= 0) return { names: [], problem: 'long-name', row: long + 1 };
  if (names.length > MAX_PUPILS) return { names: [], problem: 'too-many' };
  return names.length > 0 ? { names } : { names, problem: 'no-names' };
}

/** The encoding is that of a byte-order mark, else `encoding`, else UTF-8. Nothing is guessed. */
export function readRoster(bytes: Buffer, encoding?: string): Roster {
  if (WORKBOOK.test(bytes.toString('hex', 0, 4))) return { names: [], problem: 'workbook' };
  const text = legacyHookDecode(bytes, encoding);
  return text.includes('\ufffd') || text.includes('\0') ? { names: [], problem: 'encoding' } : parseRoster(text);
}
