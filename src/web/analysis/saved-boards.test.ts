import { expect, test } from 'vitest';
import { makeSgf } from '../../notation/sgf.ts';
import { NO_BOARDS, restore, withBoard } from './saved-boards.ts';
import { emptyAnalysis } from './state.ts';

const boardOf = (id, sgf = `(;C[${id}])`) => ({ id, sgf, line: [], ply: 0, link: '' });
const idsAfter = (boards) =>
  boards.reduce((saved, board) => withBoard(saved, board), NO_BOARDS).boards.map(({ id }) => id);

test('a new board follows the one that it replaces, and no later one is dropped', () => {
  expect(idsAfter([1, 2, 3, 1, 4].map((id) => boardOf(id)))).toEqual([2, 3, 1, 4]);
});

test('an empty board is not kept, but the twin of a new one is, as its undo', () => {
  const boards = [boardOf(1), boardOf(2, makeSgf(emptyAnalysis().tree)), boardOf(3), boardOf(4, boardOf(3).sgf)];
  expect(idsAfter(boards)).toEqual([1, 3, 4]);
});

test('past 50 boards or 16 million characters, the oldest go', () => {
  const ids = [...Array(52).keys()];
  expect(idsAfter(ids.map((id) => boardOf(id)))).toEqual(ids.slice(2));
  expect(idsAfter([1, 2, 3, 4].map((id) => boardOf(id, String(id).repeat(5e6))))).toEqual([2, 3, 4]);
});

test('a place that the game does not hold gives its main line', () => {
  expect(restore({ sgf: '(;B[hh])', line: [3, 4], ply: 2 })).toMatchObject({ line: [112], ply: 1 });
});
