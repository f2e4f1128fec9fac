import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crowdedGames } from '../rules/games.fixture.ts';
import { countMoves, gameTreeOf, mainLine } from './game-tree.ts';
import { makePos } from './pos.ts';
import { readBytes, readText } from './read.ts';
import { makeSgf } from './sgf.ts';

const lib = (...parts) =>
  Buffer.concat([`\xffRenLib\xff\x03\x04${'\xff'.repeat(10)}`, ...parts].map((part) => Buffer.from(part, 'latin1')));
const movesOf = (read) => makeSgf(read.tree).replace(/^.*?SZ\[15\]|\n/g, '');

const TREE = lib(
  [0, 0x08],
  'Top\0',
  [0x78, 0, 0x69, 0x89, 0, 1],
  'Title\bBody\0\0',
  'ab\0\0',
  [0x96, 0x40, 0x79, 0x60],
  '\bOld\0\0',
);

test('a library has variations, comments, and labels that show one move before', () => {
  expect(movesOf(readBytes(TREE))).toBe('C[Top];B[hh]LB[ig:ab](;W[ig]C[TitleBody];B[fj])(;W[ih]C[Old]))');
  expect(readBytes(TREE).tree.next[0].next[0].comment).toBe('Title\nBody');
});

test.each([
  ['a stray last byte', lib([0x78, 0x40, 0x0a]), ';B[hh])', []],
  ['no closing flag', lib([0x78, 0]), ';B[hh])', []],
  ['a pass', lib([0, 0, 0x78, 0, 0, 0, 0x69, 0x40]), ';B[hh])', [{ kind: 'pass', count: 1 }]],
  ['two first moves', lib([0x78, 0xc0, 0x11, 0x40]), '(;B[hh])(;B[ab]))', []],
  [
    'an illegal variation',
    lib([0x78, 0, 0x69, 0xc0, 0x78, 0x40]),
    ';B[hh];W[ig])',
    [{ kind: 'bad-variations', count: 1 }],
  ],
])('%s', (_, bytes, moves, omissions) => {
  const read = readBytes(bytes);
  expect([movesOf(read), read.omissions]).toEqual([moves, omissions]);
});

test('a comment in another encoding gives a notice, until that is chosen', () => {
  const bytes = lib([0x78, 0x48, 0xba, 0xc3, 0, 0]);
  expect(readBytes(bytes).omissions).toEqual([{ kind: 'encoding', count: 0 }]);
  expect(readBytes(bytes, 'gbk')).toMatchObject({ tree: { next: [{ comment: '好' }] }, omissions: [] });
});

test.each([
  ['cut-short', lib().subarray(0, 12)],
  ['no-moves', lib()],
  ['cut-short', lib([0x78, 0x48], 'never ends')],
  ['cut-short', lib([0x78, 0x41])],
  ['off-board', lib([0x70, 0x40])],
  ['bad-tree', lib([0x78, 0x40, 0x69, 0x40])],
  ['too-deep', lib('\0\x80'.repeat(1001))],
  ['too-many', lib('\0\0'.repeat(100_001))],
  ['occupied', Buffer.from([3, 1, 2, 1])],
  ['off-board', Buffer.from([1, 225])],
])('%s is named: %#', (reason, bytes) => expect(readBytes(bytes)).toMatchObject({ ok: false, reason }));

test('a .pos gives its moves back, unless its bytes are themselves a game in text', () => {
  fc.assert(
    fc.property(crowdedGames(fc.constant(15)), ({ moves }) => {
      const bytes = Buffer.from([moves.length, ...moves]);
      fc.pre(moves.length > 0 && !readText(String(bytes)).ok);
      expect(readBytes(bytes).tree).toEqual(gameTreeOf(moves, 15));
    }),
  );
  const text = 'h8i9'.padEnd('h'.charCodeAt(0) + 1);
  expect(makePos(mainLine(readBytes(Buffer.from(text)).tree.next), 15)).toBe('h8i9');
  expect(readBytes(Buffer.from(text.replace('i9', 'h8'))).text).toBe('h8');
});

test.each([
  ['.lib', TREE, 20],
  ['.pos', Buffer.from([5, 112, 98, 140, 3, 200]), 1],
])('no damage to a %s makes the reader throw, or pass an illegal game', (_, sound, header) => {
  const edits = fc.array(fc.tuple(fc.nat(sound.length), fc.nat(2), fc.array(fc.nat(255), { maxLength: 2 })), {
    minLength: 1,
    maxLength: 4,
  });
  const damaged = edits.map((changes) =>
    changes.reduce((bytes, [at, cut, added]) => bytes.toSpliced(at, cut, ...added), [...sound]),
  );
  const random = fc
    .array(fc.nat(255), { maxLength: 80 })
    .map((body) => [...(header > 1 ? sound.subarray(0, header) : [body.length]), ...body]);
  let opened = 0;
  fc.assert(
    fc.property(fc.oneof(damaged, random), (bytes) => {
      const read = readBytes(Uint8Array.from(bytes));
      if (!read.ok) return void expect(read.reason).toMatch(/^[a-z-]+$/);
      opened++;
      const again = readText(makeSgf(read.tree));
      expect([countMoves(again.tree.next), again.omissions]).toEqual([countMoves(read.tree.next), []]);
    }),
    { numRuns: 1500 },
  );
  expect(opened).toBeGreaterThan(50);
});
