// Why a game could not be read, or was read only in part: in English, for the terminal and for programs.

import { MAX_SIZE, MIN_SIZE } from '../rules/board.ts';
import type { Omission, ReadError } from './game-tree.ts';
import { MAX_BYTES } from './read.ts';
import { MAX_NESTING, MAX_NODES, VALUES_PER_NODE } from './sgf-syntax.ts';

const MOVE_ERRORS = {
  'not-a-point': 'is not a point such as h8',
  'off-board': 'is off the board',
  occupied: 'is on an occupied point',
  'out-of-turn': 'is out of turn',
};

export function describeReadError(error: ReadError): string {
  const found = 'text' in error ? JSON.stringify(error.text) : '';
  switch (error.reason) {
    case 'empty':
      return 'there is no game in it';
    case 'no-moves':
      return 'it holds no moves';
    case 'not-read':
      return 'its format is not read; Senk reads pos strings, links, SGF, PlayOK records, RenLib, Piskvork and Yixin files, renju.net XML and C5';
    case 'too-many':
      return `its game has more than ${MAX_NODES.toLocaleString('en')} nodes, or ${(VALUES_PER_NODE * MAX_NODES).toLocaleString('en')} property values`;
    case 'too-large':
      return `it is larger than ${MAX_BYTES / 2 ** 20} MB`;
    case 'too-deep':
      return `it is nested deeper than ${MAX_NESTING} levels`;
    case 'cut-short':
      return 'it is cut short';
    case 'bad-tree':
      return 'it is damaged: it goes on after its tree of moves has ended';
    case 'bad-size':
      return `the board must be square, of size ${MIN_SIZE} to ${MAX_SIZE}, not ${found}`;
    case 'bad-setup':
      return `the set-up is wrong at ${found}`;
    case 'bad-text':
      return `it cannot be read at ${found}`;
    default:
      return `move ${error.ply + 1}, ${found}, ${MOVE_ERRORS[error.reason]}`;
  }
}

const OMISSIONS: Record<Omission['kind'], (count: number) => string> = {
  'after-five': (count) => `the game is won with five or more in a row at move ${count}, so the rest is left out`,
  'may-be-exact': () => 'play goes on after a six, and no rule is stated',
  renju: () => 'this is a Renju record, and forbidden moves are not judged',
  pass: (count) => `move ${count + 1} is a pass, which Senk does not play, so the rest is left out`,
  'cut-move': (count) => `the file is cut short in move ${count + 1}, which is left out`,
  'late-setup': (count) => `marks are set up after move ${count}, so the rest is left out`,
  'more-games': (count) => `only the first game is read, of ${count + 1}`,
  'bad-variations': (count) => `variations are cut where they break the rules, in ${count} of them`,
  'cut-variations': () => 'some variations are cut at a set-up, a pass, or five or more in a row',
  encoding: () => 'some characters cannot be read, or may be wrong, since the file may be in another encoding',
  lines: () => 'the lines are read as one game, but may be a game a line',
};

export const describeOmission = ({ kind, count }: Omission): string => OMISSIONS[kind](count);
