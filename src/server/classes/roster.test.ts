import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { realName } from '../../protocol/classes.ts';
import { parseRoster, readRoster } from './roster.ts';

const NAMES = ['Éloïse Désir', 'Jean-Marc D’Haïti'];

test.each([
  'Éloïse Désir\nJean-Marc D’Haïti',
  '\ufeff\r\n  Éloïse   Désir \r\n\r\nJean-Marc\u00a0D’Haïti\r\n'.normalize('NFD'),
  '1. Éloïse Désir\r2) Jean-Marc D’Haïti',
  '1\tÉloïse\tDésir\tF\t12/03/2014\n2\tJean-Marc\tD’Haïti\tM\t01/09/2013\n',
  'Éloïse, Désir\nJean-Marc D’Haïti',
  'sep=;\nNo;Prénom(s);NOM;Ville\n1;Éloïse;Désir;Jacmel\n;;;\n2;Jean-Marc;D’Haïti;Léogâne',
  'Class 6A,,\nE-mail,"Full name",Notes\na@b.ht,"Éloïse Désir","two\nlines"\n,Jean-Marc D’Haïti,',
  'Non,Siyati\nÉloïse,Désir\nJean-Marc,D’Haïti',
  'No;Noms des élèves;Sexe;Nom du parent\n1;Éloïse Désir;F;Paul Désir\n2;Jean-Marc D’Haïti;M;Anne D’Haïti\nTotal;2;;',
  "Student's name,Parent's name\nÉloïse Désir,Paul\nJean-Marc D’Haïti,Anne",
  'Éloïse Désir;Non\nJean-Marc D’Haïti;Oui',
  `${'École Fraternité;;\n'.repeat(8)}Nom:;Mme Joseph;\nN°;Prenon;Non fanmi\n1;Éloïse;Désir\n2;Jean-Marc;D’Haïti`,
  'First Name,Middle Name,Last Name\nÉloïse,,Désir\n,Jean-Marc,D’Haïti',
])('%j is read', (text) => expect(parseRoster(text)).toEqual({ names: NAMES }));

test('whole names on one line are a list', () => {
  expect(parseRoster('Jean Pierre, Marie Louis, Anne Paul').names).toEqual(['Jean Pierre', 'Marie Louis', 'Anne Paul']);
});

test('a file is read in the encoding of its mark, or in the one that is chosen', () => {
  const text = 'Nom\r\nÉloïse Désir\r\n';
  const read = { names: ['Éloïse Désir'] };
  expect(readRoster(Buffer.from(`\ufeff${text}`, 'utf16le'))).toEqual(read);
  expect(readRoster(Buffer.from(text, 'latin1'))).toEqual({ names: [], problem: 'encoding' });
  expect(readRoster(Buffer.from(text, 'latin1'), 'windows-1252')).toEqual(read);
  expect(readRoster(Buffer.from('PK\x03\x04 a workbook')).problem).toBe('workbook');
});

test.each([
  ['Name\n \n', { problem: 'no-names' }],
  ['Ana\n"Ti Jan\nBob', { problem: 'quotes', row: 2 }],
  [`Ana\n${'a'.repeat(81)}`, { problem: 'long-name', row: 2 }],
  ['Ana\n'.repeat(101), { problem: 'too-many' }],
])('%j is refused', (text, refusal) => expect(parseRoster(text)).toEqual({ names: [], ...refusal }));

test('names come back from any table that has a heading for them', () => {
  const name = fc.stringMatching(/^[A-Zé=+][a-zè'"]{1,8}([ ,;-][A-Z][a-z]{1,8})?$/);
  fc.assert(
    fc.property(
      fc.array(name, { minLength: 1 }),
      fc.constantFrom(',', ';', '\t'),
      fc.boolean(),
      (names, delimiter, quotes) => {
        const text = Papa.unparse([['No', 'Name', 'Age'], ...names.map((own, index) => [index, own, 12])], {
          delimiter,
          quotes,
        });
        expect(parseRoster(text)).toEqual({ names });
      },
    ),
  );
});

test('any text gives names that a class takes, or a problem', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'aé1 .,;\t\n"\0\ud800@') }), (text) => {
      const { names, problem } = parseRoster(text);
      expect(names.length === 0).toBe(problem !== undefined);
      for (const name of names) expect(realName.parse(name)).toBe(name);
    }),
  );
});
