import { expect, test } from 'vitest';
import { makePos } from '../../notation/pos.ts';
import { readText } from '../../notation/read.ts';
import { makeSgf } from '../../notation/sgf.ts';
import { movesOf } from '../../rules/games.fixture.ts';
import { annotate, changeRule, deleteLastMove, promote, resize, shift, turn } from './edits.ts';
import { analysisAt, pathOf } from './state.ts';
import { treeRows } from './tree-rows.ts';

const at = (sgf, pos = '') => analysisAt(readText(`(;SZ[15]${sgf})`).tree, movesOf(pos));
const sgfOf = ({ tree }) => makeSgf(tree).replace(/^.*?SZ\[\d+\]|\)\n$|\n/g, '');
const TREE = ';B[hh](;W[aa])(;W[ig](;B[bb])(;B[cc]))';

test('promoting makes the moves on the board the main line, at every fork', () => {
  expect(sgfOf(promote(at(TREE, 'h8i9c13')))).toBe(';B[hh](;W[ig](;B[cc])(;B[bb]))(;W[aa])');
  expect(sgfOf(promote(at(';B[hh](;)(;W[ig])', 'h8i9')))).toBe(';B[hh];W[ig]');
});

test('deleting takes the move and all that follows it, and nothing else', () =>
  expect(sgfOf(deleteLastMove(at(TREE, 'h8i9')))).toBe(';B[hh];W[aa]'));

test('notes go on the position on the board, and empty ones take the old away', () => {
  const noted = annotate(at(TREE, 'h8a15'), { comment: 'a]b', labels: new Map([[1, 'A']]) });
  expect(sgfOf(noted)).toContain('(;W[aa]C[a\\]b]LB[ba:A])');
  expect(sgfOf(annotate(noted, { comment: '', labels: new Map() }))).toBe(TREE);
});

test('turning, mirroring, shifting and resizing move the set-up, the labels and the line together', () => {
  const board = at('AB[ba]PL[W];W[ca]LB[da:A]', 'c15');
  const results = [turn(board, 'rotate'), turn(board, 'mirror'), shift(board, -1, 2), resize(board, 19)];
  expect(results.map((result) => [sgfOf(result), makePos(pathOf(result), result.tree.start.size)])).toEqual([
    ['AB[ob]PL[W];W[oc]LB[od:A]', 'o13'],
    ['AB[na]PL[W];W[ma]LB[la:A]', 'm15'],
    ['AB[ac]PL[W];W[bc]LB[cc:A]', 'b13'],
    ['AB[dc]PL[W];W[ec]LB[fc:A]', 'e17'],
  ]);
  expect([shift(board, 0, -1), shift(board, 12, 0), resize(board, 13)]).toEqual([undefined, undefined, undefined]);
});

test('a change to free-style cuts the game at a six, and says so', () => {
  const { analysis, read } = changeRule(
    analysisAt(readText('a1a15b1c15c1e15e1g15f1i15d1h8&rule=exact').tree),
    'freestyle',
  );
  expect([analysis.ply, analysis.tree.start.rule, read.omissions]).toEqual([
    11,
    'freestyle',
    [{ kind: 'after-five', count: 11 }],
  ]);
});

test('a row runs from fork to fork, and in a large tree only the current line is unfolded', () => {
  const { tree } = at(TREE);
  const rows = (line) =>
    treeRows(tree.next, line).map(
      ({ depth, moves, isFolded }) =>
        `${depth} ${makePos(
          moves.map(({ point }) => point),
          15,
        )}${isFolded ? '…' : ''}`,
    );
  expect(rows()).toEqual(['0 h8', '1 a15', '1 i9', '2 b14', '2 c13']);
  expect(rows(movesOf('h8a15'))).toEqual(['0 h8', '1 a15', '1 i9…']);
});
