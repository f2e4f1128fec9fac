import { describe, expect, test } from 'vitest';
import { mainLine } from './game-tree.ts';
import { makePos } from './pos.ts';
import { readText } from './read.ts';

/** Numbers the tokens in pairs, and wraps after each number. */
const numbered = (tokens) => tokens.split(' ').map((token, at) => (at % 2 ? token : `${at / 2 + 1}.\r\n${token}`));

describe.each([
  ['c3 m13 d3 white -- m11 e3 k13', 'Ana', 'Bob'],
  ['c3 m13 d3 black m11 e3 k13', 'Bob', 'Ana'],
  ['c3 m13 d3 m11 e3 -- black k13', 'Ana', 'Bob'],
  ['c3 m13 d3 m11 e3 -- white -- k13', 'Bob', 'Ana'],
  ['c3 m13 d3 m11 e3 k13', 'Ana', 'Bob'],
  ['c3 m13 d3 m11 e3 -- -- k13', 'Ana', 'Bob'],
])('after %s, %s has the black stones', (tokens, x, o) => {
  test.each([
    ['1-0', x === 'Ana' ? 'B+' : 'W+'],
    ['0-1', x === 'Bob' ? 'B+' : 'W+'],
    ['1/2-1/2', '0'],
    ['*', undefined],
  ])('and %s is %s', (score, result) => {
    const read = readText(
      `[Black "Ana"]\n[White "Bob"]\n[Result "${score}"]\n\n${numbered(tokens).join(' ')} ${score}`,
    );
    const { names, next } = read.tree;
    expect([makePos(mainLine(next), 15), names, read.tree.result, read.omissions]).toEqual([
      'c3m13d3m11e3k13',
      { x, o },
      result,
      [],
    ]);
  });
});

test.each([
  ['Cup', '2024.05.01', { event: 'Cup', date: '2024-05-01' }],
  ['?', '2024.??.??', { date: '2024' }],
  ['?', '????.??.??', {}],
])('the event %s and the date %s are %j', (givenEvent, givenDate, details) => {
  const { event, date } = readText(`[Event "${givenEvent}"][Date "${givenDate}"] 1. h8 *`).tree;
  expect({ event, date }).toEqual(details);
});
