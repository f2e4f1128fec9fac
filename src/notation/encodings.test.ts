import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mainLine } from './game-tree.ts';
import { makePos } from './pos.ts';
import { readBytes } from './read.ts';

const sgfNamed = (label, name) =>
  Buffer.concat(
    [`(;${label}PB[`, name, ']PW[', name, '];B[hh]C[', name, '];W[ig]C[', name, '])'].map((part) => Buffer.from(part)),
  );
const posOf = ({ tree }) => makePos(mainLine(tree.next), 15);
const kindsOf = ({ omissions }) => omissions.map(({ kind }) => kind);

test.each([
  ['', 'Jòj 五', 'Jòj 五'],
  ['CA[UTF-16]', 'Jòj', 'Jòj'],
  ['CA[nonsense]', 'Jòj', 'Jòj'],
  ['CA[Shift_JIS]', [0x95, 0x5c], '表'],
  ['CA[gb2312]', [0x94, 0x5d], '擼'],
  ['CA[gb2312]', [0xba, 0xc3, ...Buffer.from('A[1\\]')], '好A[1]'],
  ['CA[ISO-8859-1]', [0x4a, 0xf2, 0x6a, 0x92], 'Jòj’'],
])('under %j, the name %j is %s, with no notice', (label, bytes, name) => {
  const read = readBytes(sgfNamed(label, bytes));
  expect([read.tree.names.x, posOf(read), read.omissions]).toEqual([name, 'h8i9', []]);
});

test('under a true CA, a comment that looks like a property is kept whole', () => {
  const read = readBytes(Buffer.from('(;SZ[15]CA[ISO-8859-1];B[hh]C[joué B[ii];W[ig])', 'latin1'));
  expect([read.tree.next[0].comment, posOf(read), read.omissions]).toEqual(['joué B[ii', 'h8i9', []]);
});

test('under a false CA, a comment that swallows its bracket does not hide the last move', () => {
  const read = readBytes(Buffer.from('(;CA[GBK];B[hh]C[René];W[ig])', 'latin1'));
  expect([posOf(read), kindsOf(read)]).toEqual(['h8i9', ['encoding']]);
});

test('a byte-order mark outranks both the file’s word and the player’s', () => {
  const read = readBytes(Buffer.from('\uFEFF(;CA[gbk]PB[Jòj];B[hh])'), 'big5');
  expect([read.tree.names.x, read.omissions]).toEqual(['Jòj', []]);
});

test.each([
  ['', [0x4a, 0xf2, 0x6a], 'windows-1252', 'Jòj'],
  ['CA[UTF-8]', [0x52, 0x65, 0x6e, 0xe9], 'windows-1252', 'René'],
  ['CA[GB2312]', [0x52, 0x65, 0x6e, 0xe9], 'windows-1252', 'René'],
  ['CA[GBK]', [0x52, 0x65, 0x6e, 0xe9], 'windows-1252', 'René'],
  ['', [0xce, 0xe5, 0xd7, 0xd3], 'gbk', '五子'],
  ['', [0x94, 0x5d], 'gbk', '擼'],
  ['', [0x95, 0x5c], 'shift_jis', '表'],
  ['CA[ISO-8859-1]', [0xce, 0xe5, 0xd7, 0xd3], 'gbk', '五子'],
  ['CA[ISO-8859-1]', 'Jòj', 'utf-8', 'Jòj'],
  ['CA[GB2312]', '五', 'utf-8', '五'],
  ['CA[GB2312]', '五子', 'utf-8', '五子'],
  ['CA[nonsense]', [0xff], 'windows-1252', 'ÿ'],
])('under %j, the name %j costs no move but gives a notice; as %s it is %s', (label, bytes, encoding, name) => {
  const file = sgfNamed(label, bytes);
  expect([posOf(readBytes(file)), kindsOf(readBytes(file))]).toEqual(['h8i9', ['encoding']]);
  const read = readBytes(file, encoding);
  expect([read.tree.names, posOf(read), read.omissions]).toEqual([{ x: name, o: name }, 'h8i9', []]);
});

test('no name above ASCII costs a move, in whatever encoding it is read', () => {
  const names = fc.array(fc.integer({ min: 0x80, max: 0xff }), { minLength: 1, maxLength: 7 });
  const labels = fc.constantFrom('utf-8', 'gbk', 'big5', 'shift_jis', 'euc-kr', 'euc-jp', 'latin1');
  fc.assert(
    fc.property(
      names,
      labels,
      (name, label) => void expect(posOf(readBytes(sgfNamed(`CA[${label}]`, name)))).toBe('h8i9'),
    ),
    { numRuns: 1000 },
  );
});
