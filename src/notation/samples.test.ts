// Small files with invented names and moves, each in a form that real files have.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mainLine } from './game-tree.ts';
import { makePos } from './pos.ts';
import { readBytes } from './read.ts';
import { makeSgf } from './sgf.ts';

const FOLDER = new URL('samples/', import.meta.url);
const open = (name, encoding) => readBytes(readFileSync(new URL(name, FOLDER)), encoding);

const SWAPPED = { names: { x: 'Tibo', o: 'Mirlande' }, result: 'B+' };
const PAST_SIX = 'c3c12d3d12e3e12g3a15h3f12f3g12';
const EXACT = { start: { rule: 'exact' } };

const READINGS = [
  ['playok-swap.txt', 'c3m13d3m11e3k13f3a15g3', [], { ...SWAPPED, choices: ['x'] }],
  ['playok-swap2.txt', 'c3m13d3m11e3k13f3a15g3', [], { ...SWAPPED, choices: ['two-more', 'o'] }],
  ['playok-six.txt', PAST_SIX, [], { ...EXACT, names: { x: 'Mirlande', o: 'Tibo' }, result: 'W+' }],
  ['exact-five.sgf', PAST_SIX, [], { ...EXACT, result: 'W+1' }],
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
  ...['three.lib', 'three.pos', 'yixin.sav', 'offset-opening.txt', 'renjunote-link.txt', 'renjuportal-link.txt'].map(
    (name) => [name, 'h8i9f6', [], {}],
  ),
  ['rif.xml', 'h8i9f6', [{ kind: 'renju' }], { names: { x: 'Mirlande Jean', o: 'Tibo Paul' }, result: '0' }],
  ['c5.txt', 'h8i9f6', [{ kind: 'encoding' }], { date: '2024-05-01' }],
  ['gomotur.rec', 'j11k12h9', [], { start: { size: 20 }, names: { x: 'mirlande', o: 'tibo' } }],
];

test.each(READINGS)('%s is %s', (name, pos, omissions, tree) => {
  const read = open(name);
  expect(read).toMatchObject({ tree, omissions });
  expect(makePos(mainLine(read.tree.next), read.tree.start.size)).toBe(pos);
});

test('labels are written back', () => expect(makeSgf(open('labels.sgf').tree)).toContain(';B[hh]LB[ig:A][hg:B];'));

test('a PGN of results is refused', () =>
  expect(open('gomoku-cli.pgn')).toEqual({ ok: false, reason: 'no-moves', omissions: [] }));

test('C5 in its own encoding has its names and result', () =>
  expect(open('c5.txt', 'gb2312')).toMatchObject({
    tree: { names: { x: '红杉', o: '白桦' }, result: 'B+', event: '校赛' },
    omissions: [],
  }));

test('a picture is not read, even if its bytes happen to spell a game', () => {
  const jpeg = Buffer.from('\xff\xd8\xff\xe0\0\x10JFIF\0\x01(;B[hh])', 'latin1');
  expect(readBytes(jpeg).reason).toBe('not-read');
});
