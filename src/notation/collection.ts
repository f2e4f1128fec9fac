// A file may hold many games. Each is read only when it is asked for.

import type { Rule } from '../rules/ruleset.ts';
import type { ReadResult } from './game-tree.ts';

/** `rule` is for a game that does not state its own. */
export type Parser = (text: string, rule: Rule | undefined) => ReadResult;

export interface Collection {
  readonly count: number;
  /** `index` counts from 0. */
  at(index: number, rule: Rule | undefined): ReadResult;
  /** Where the games are lines of plain moves: the reading of them all as one wrapped game. */
  readonly joined?: (rule: Rule | undefined) => ReadResult;
}

export const oneGame = (read: (rule: Rule | undefined) => ReadResult): Collection => ({
  count: 1,
  at: (_, rule) => read(rule),
});

/** The games that begin at `starts`. With none, the whole text is one. */
export const gamesFrom = (text: string, starts: readonly number[], parse: Parser): Collection => ({
  count: Math.max(1, starts.length),
  at: (index, rule) => parse(text.slice(starts[index], starts[index + 1]).trim(), rule),
});

export const startsOf = (text: string, pattern: RegExp): number[] =>
  Array.from(text.matchAll(pattern), ({ index = 0 }) => index);

/** Where each line that is not blank begins. */
export const lineStarts = (text: string): number[] => startsOf(text, /\S.*/g);
