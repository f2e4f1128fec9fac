import fc from 'fast-check';
import { expect, test } from 'vitest';
import { looksLike, looksLikeLabel, skeletonOf } from '../../online/look-alikes.ts';
import { account as en } from '../../web/messages/en/account.ts';
import { account as fr } from '../../web/messages/fr/account.ts';
import { account as ht } from '../../web/messages/ht/account.ts';

test.each([
  ['Ana', '\u0410na'],
  ['Ana', '\u0430na'],
  ['ana', '\u0391\u039d\u0391'],
  ['ivan', '\u0406van'],
  ['Paul', 'PauI'],
  ['Paul', 'Pau1'],
  ['Bob', 'B0b'],
  ['Zoë', 'Zo\u0451'],
  ['Ali', 'Ali\u0307'],
  ["D'Or", 'D’Or'],
])('%s looks like %s', (a, b) => expect([looksLike(a, b), skeletonOf(a)]).toEqual([true, skeletonOf(b)]));

test.each([
  ['Ali', 'All'],
  ['ALI', 'All'],
  ['Carn', 'Cam'],
  ['Ian', 'Lan'],
  ['Jose', 'José'],
  ['Jòj', 'Jój'],
  ['Soren', 'Søren'],
  ['Ana', 'Ана'],
  ['Ana 1', 'Ana 2'],
])('%s does not look like %s', (a, b) => expect(looksLike(a, b)).toBe(false));

test('look-alikes share the skeleton by which they are found', () => {
  const letter = fc.constantFrom(...'Iil1|LO0om\u0406\u0456\u0399\u01c0\u0131\u0130\u041c\u0307\u0301');
  const name = fc.string({ unit: letter, minLength: 1, maxLength: 2 });
  fc.assert(
    fc.property(name, name, (a, b) => !looksLike(a, b) || skeletonOf(a) === skeletonOf(b)),
    { numRuns: 5000 },
  );
});

test('no name poses as what the page calls a guest or a deleted account', () => {
  const labels = [en, fr, ht].flatMap(({ players }) => [`${players.guest} 1204`, players.deleted]);
  const posing = [...labels, 'guest_77', 'INVITE 1234', 'Gu\u0435st l234', 'Deleted-Account'];
  expect(posing.filter((name) => !looksLikeLabel(name))).toEqual([]);
  expect(['Guesthouse', 'Guesto', 'My guest 1', 'Kont', 'Invitation'].filter(looksLikeLabel)).toEqual([]);
});
