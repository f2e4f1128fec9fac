// Writes a game in a format that may hold less than it has.

import type { Point } from '../rules/board.ts';
import { playOut } from '../rules/game.ts';
import { pointsOf } from '../rules/position.ts';
import { type Branch, type GameTree, mainLine } from './game-tree.ts';
import { makePos, parsePos } from './pos.ts';
import { makePsq } from './psq.ts';
import { makeSgf } from './sgf.ts';

export const FORMATS = ['pos', 'psq', 'sgf'] as const;
export type Format = (typeof FORMATS)[number];

/** `setup` says that the set-up marks were written as moves. */
export type Loss = 'setup' | 'variations' | 'size' | 'rule';

export interface Written {
  readonly text: string;
  readonly losses: readonly Loss[];
}

/** The main line from the empty board, if the set-up marks can be played by turns. */
export function movesFromEmpty({ start: { size, marks, turn, rule }, next }: GameTree): Point[] | undefined {
  const [xs, os] = [pointsOf(marks, 'x'), pointsOf(marks, 'o')];
  if (xs.length - os.length !== (turn === 'x' ? 0 : 1)) return undefined;
  const moves = [...xs.flatMap((x, index) => [x, ...os.slice(index, index + 1)]), ...mainLine(next)];
  return playOut(moves, size, rule).ok ? moves : undefined;
}

const forks = (next: readonly Branch[]): boolean =>
  next.length > 1 || next.some((branch) => branch.isVariation || forks(branch.next));

/** Undefined where only SGF and a link can hold the start. */
export function writeGame(tree: GameTree, format: Format): Written | undefined {
  if (format === 'sgf') return { text: makeSgf(tree), losses: [] };
  const { size, marks, rule } = tree.start;
  const moves = movesFromEmpty(tree);
  if (!moves) return undefined;
  const readBack = parsePos(makePos(moves, size));
  const losses: Loss[] = [];
  if (marks.some(Boolean)) losses.push('setup');
  if (forks(tree.next)) losses.push('variations');
  if (format === 'pos' && readBack.ok && readBack.size !== size) losses.push('size');
  if (rule !== 'freestyle') losses.push('rule');
  return { text: format === 'pos' ? `${makePos(moves, size)}\n` : makePsq(moves, size), losses };
}

/** A name for the file that every system accepts, from the players' names. */
export function fileNameOf({ names }: GameTree, extension: string): string {
  const parts = [names.x, names.o].map((name = '') => (name.normalize().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('_'));
  return `${['senk', ...parts.map((part) => [...part].slice(0, 24).join(''))].filter(Boolean).join('-')}.${extension}`;
}
