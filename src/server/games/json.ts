// Pieces of the two texts that every move makes, the stored game and its snapshot. Spelling those out takes half as
// long as `JSON.stringify`. Whatever a user can have written still goes through that.

import type { TimeControl } from '../../rules/clock.ts';

export const json = (value: unknown): string => (value === null ? 'null' : JSON.stringify(value));

export const optional = (name: string, value: unknown): string =>
  value === undefined ? '' : `,"${name}":${json(value)}`;

export const pair = (x: number | string, o: number | string): string => `{"x":${x},"o":${o}}`;

/** For words that need no escaping. */
export const words = (list: readonly string[]): string => (list.length === 0 ? '[]' : `["${list.join('","')}"]`);

export const controlText = ({ initialMs, incrementMs }: TimeControl): string =>
  `{"initialMs":${initialMs},"incrementMs":${incrementMs}}`;
