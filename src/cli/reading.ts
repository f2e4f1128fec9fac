// What the terminal says of a game that was read.

import { MOST_BYTES } from '../notation/read.ts';
import type { Fault, GameRecord, Omission, Read } from '../notation/record.ts';
import { MOST_NESTING } from '../notation/sgf-syntax.ts';
import { MAX_SIZE, MIN_SIZE } from '../rules/board.ts';
import { UsageError } from './arguments.ts';

const MOVE_FAULTS = {
  'not-a-point': 'is not a point such as h8',
  'off-board': 'is off the board',
  occupied: 'is on an occupied point',
  'out-of-turn': 'is out of turn',
};

function describeFault(fault: Fault): string {
  const found = 'text' in fault ? JSON.stringify(fault.text) : '';
  switch (fault.reason) {
    case 'empty':
      return 'there is no game in it';
    case 'too-large':
      return `it is larger than ${MOST_BYTES / 2 ** 20} MB`;
    case 'too-deep':
      return `it is nested deeper than ${MOST_NESTING} levels`;
    case 'cut-short':
      return 'it is cut short: a bracket is never closed';
    case 'bad-size':
      return `the board must be square, of size ${MIN_SIZE} to ${MAX_SIZE}, not ${found}`;
    case 'bad-setup':
      return `the set-up is wrong at ${found}`;
    case 'bad-text':
      return `it cannot be read at ${found}`;
    default:
      return `move ${fault.ply + 1}, ${found}, ${MOVE_FAULTS[fault.reason]}`;
  }
}

const OMISSIONS: Record<Omission['kind'], (count: number) => string> = {
  'after-five': (count) => `the game is won with five or more in a row at move ${count}, so the rest is left out`,
  'late-setup': (count) => `marks are set up after move ${count}, so the rest is left out`,
  'more-games': (count) => `only the first game is read, of ${count + 1}`,
  'bad-variations': (count) => `variations are cut where they break the rules, in ${count} of them`,
};

export const notice = (text: string): void => console.error(`senk: ${text}`);

/** The game, with a notice for all that was left out of it. `source` says what was read. */
export function acceptRead(read: Read, source: string): GameRecord {
  if (!read.ok) throw new UsageError(`${source}: ${describeFault(read)}`);
  for (const { kind, count } of read.omissions) notice(OMISSIONS[kind](count));
  return read.record;
}
