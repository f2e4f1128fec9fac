import { expect, test } from 'vitest';
import { chooseLanguage } from '../../protocol/languages.ts';

const catalogueOf = async (language) => ({
  ...(await import(`./${language}.ts`)).messages,
  ...(await import(`./${language}/analysis.ts`)).analysis,
  ...(await import(`./${language}/school.ts`)).school,
});
const [en, fr, ht] = await Promise.all(['en', 'fr', 'ht'].map(catalogueOf));

const flatten = (value, path = '') =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, inner]) => flatten(inner, `${path}.${key}`))
    : [[path, value]];

test.each([
  [['ht-HT', 'fr'], 'ht'],
  [['es', 'FR-ca', 'en'], 'fr'],
  [['fry', 'de'], 'en'],
  [[], 'en'],
])('a browser that asks for %j gets %s', (tags, language) => expect(chooseLanguage(tags)).toBe(language));

test.each([
  ['fr', fr],
  ['ht', ht],
])('every message in %s uses all that the English one is given', (_, messages) => {
  const own = new Map(flatten(messages));
  for (const [path, english] of flatten(en)) {
    const message = own.get(path);
    if (typeof english === 'string') expect(message.trim(), path).not.toBe('');
    else if (path !== '.date' && path !== '.day') {
      const values = [71, 82, 93].slice(0, english.length);
      for (const value of values) expect(message(...values), path).toContain(String(value));
    }
  }
});

test('numbers, plurals and dates follow the language', () => {
  expect([en, fr, ht].map(({ day }) => day(new Date(2027, 7, 3)))).toEqual([
    'Aug 3, 2027',
    '3 août 2027',
    '3 out 2027',
  ]);
  expect([en.points(1), en.points(1200), fr.points(0), fr.moves(2)]).toEqual([
    '1 point',
    '1,200 points',
    '0 point',
    '2 coups',
  ]);
  expect(ht.points(1200)).toMatch(/^1\s200 pwen$/);
  expect(ht.date(new Date(2026, 9, 3, 9, 5))).toBe('3 oktòb 2026, 9:05');
});

test.each(Object.entries({ en, fr, ht }))(
  'in %s a class knows each guide by its own title',
  async (language, { classes }) => {
    const { pages } = (await import(`../learn/text/${language}.json`)).default;
    for (const [guide, title] of Object.entries(classes.guides)) expect(title).toBe(pages[guide].title);
  },
);
