// Small files with invented names and moves, each in a form that real files have.

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mainLine } from './game-tree.ts';
import { makePos } from './pos.ts';
import { readBytes } from './read.ts';
import { makeSgf } from './sgf.ts';

const FOLDER = new URL('samples/', import.meta.url);
const open = (name) => readBytes(readFileSync(new URL(name, FOLDER)));

const SWAPPED = { names: { x: 'Tibo', o: 'Mirlande' }, result: 'B+' };
const BEFORE_SIX = ['c3c12d3d12e3e12g3a15h3f12', [{ kind: 'overline', count: 10 }]];

const READINGS = [
  ['playok-swap.txt', 'c3m13d3m11e3k13f3a15g3', [], SWAPPED],
  ['playok-swap2.txt', 'c3m13d3m11e3k13f3a15g3', [], SWAPPED],
  ['playok-six.txt', ...BEFORE_SIX, { names: { x: 'Mirlande', o: 'Tibo' }, result: 'W+' }],
  ['exact-five.sgf', ...BEFORE_SIX, { result: 'W+1' }],
  ['gbk-under-gb2312.sgf', 'h8i9', [], { names: { x: '陳小雲', o: '白桦' }, next: [{ comment: '好棋' }] }],
  ['setup-no-player.sgf', '', [], { start: { turn: 'o' } }],
  ['labels.sgf', 'h8i9', [], {}],
  ['empty-variation-first.sgf', 'h8i9', [{ kind: 'bad-variations', count: 1 }], {}],
  ['digit-property.sgf', 'h8i9f6', [], {}],
  ['underscores.txt', 'h8i9f6', [], {}],
  ['pass.sgf', 'h8i9f6', [{ kind: 'pass', count: 3 }], {}],
  ['playok-link.txt', 'c3m13d3m11', [], {}],
  ['playok-link-no-fragment.txt', 'c3m13d3m11', [], {}],
  ['two-openings.txt', 'h8i9f6c3m13d4', [{ kind: 'lines', count: 0 }], {}],
];

test.each(READINGS)('%s is %s', (name, pos, omissions, tree) => {
  const read = open(name);
  expect(read).toMatchObject({ tree, omissions });
  expect(makePos(mainLine(read.tree.next), 15)).toBe(pos);
});

test('labels are written back', () => expect(makeSgf(open('labels.sgf').tree)).toContain(';B[hh]LB[ig:A][hg:B];'));

test.each(readdirSync(FOLDER).filter((name) => name !== '.gitattributes' && !READINGS.some(([read]) => read === name)))(
  '%s is refused',
  (name) => {
    expect(open(name)).toEqual({ ok: false, reason: name.endsWith('.pgn') ? 'no-moves' : 'not-read', omissions: [] });
  },
);

test('a picture is not read, even if its bytes happen to spell a game', () => {
  const jpeg = Buffer.from('\xff\xd8\xff\xe0\0\x10JFIF\0\x01(;B[hh])', 'latin1');
  expect(readBytes(jpeg).reason).toBe('not-read');
});
