// Reads the names in a class list, as it is typed, pasted from a spreadsheet, or saved by one as CSV.

import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import Papa from 'papaparse';
import { MAX_PUPILS, MAX_REAL_NAME, type Roster } from '../../protocol/classes.ts';

/** The headings of a column of names, in our three languages, once `plain` has been applied. */
const NAME_HEADING =
  /^((full|first|last|given|family|pupil|student) ?)?names?$|^(surname|pupil|student|eleve|elev|etudiant)s?$|^(pre)?no[mn]s?( (complet|konple|de famille|de l eleve|elev( la)?|(et |ak )?(prenoms?|noms?|siyati)))?$|^siyati$/;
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

/** With no heading: the columns of words, which leaves out numbers, dates, initials, addresses, and the class's own name. */
function guessNameColumns(rows: readonly string[][]): number[] {
  const all = [...Array(Math.max(0, ...rows.map(({ length }) => length))).keys()];
  const names = all.filter((column) => {
    const cells = rows.flatMap((row) => row[column] || []);
    const words = cells.filter((cell) => /\p{L}.*\p{L}/u.test(cell) && !/.@./.test(cell));
    return 2 * words.length > cells.length && (cells.length < 4 || new Set(cells).size > 1);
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

  const table = data.map((row) => row.map(tidy));
  const headingsIn = (row: readonly string[] = []) =>
    row.flatMap((cell, column) => (NAME_HEADING.test(plain(cell)) ? column : []));
  // A title may stand above the headings.
  const header = table.slice(0, 6).findIndex((row) => headingsIn(row).length > 0);
  const rows = table
    .slice(header + 1)
    .map((row) => row.map((cell) => cell.replace(/^(\d{1,3} ?[.)-]|[•*–-]) (?=\p{L})/u, '')));
  const columns = header < 0 ? guessNameColumns(rows) : headingsIn(table[header]);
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
