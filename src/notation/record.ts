// A game as the formats hold it: a start, and a tree of moves.

import { opponent, type Point, type Side } from '../rules/board.ts';
import { winningMarks } from '../rules/outcome.ts';
import { fivesOn, type Position, positionAfter } from '../rules/position.ts';

export interface Branch {
  readonly point: Point;
  readonly comment?: string;
  /** The first is the main line, and the others are variations. */
  readonly next: readonly Branch[];
}

export interface GameRecord {
  readonly start: Position;
  readonly next: readonly Branch[];
  readonly names: Partial<Record<Side, string>>;
  readonly comment?: string;
}

/** Why a text is no game. `ply` counts from 0, and `text` is what was found. */
export type Fault =
  | { readonly reason: 'empty' | 'too-large' | 'too-deep' | 'cut-short' }
  | { readonly reason: 'bad-size' | 'bad-setup' | 'bad-text'; readonly text: string }
  | {
      readonly reason: 'not-a-point' | 'off-board' | 'occupied' | 'out-of-turn';
      readonly ply: number;
      readonly text: string;
    };

/** What a reader left out. `count` is the moves that were kept, or the games or variations that were not. */
export interface Omission {
  readonly kind: 'after-five' | 'late-setup' | 'more-games' | 'bad-variations';
  readonly count: number;
}

export type Read =
  | { readonly ok: true; readonly record: GameRecord; readonly omissions: readonly Omission[] }
  | ({ readonly ok: false } & Fault);

export const refuse = (fault: Fault): Read => ({
  ok: false,
  ...fault,
  ...('text' in fault && { text: fault.text.slice(0, 40) }),
});

export const lineOf = (moves: readonly Point[]): Branch[] =>
  moves.reduceRight<Branch[]>((next, point) => [{ point, next }], []);

export function mainLine(next: readonly Branch[]): Point[] {
  const moves: Point[] = [];
  for (let branch = next[0]; branch; branch = branch.next[0]) moves.push(branch.point);
  return moves;
}

export const recordOf = (moves: readonly Point[], size: number, names: GameRecord['names'] = {}): GameRecord => ({
  start: positionAfter([], size),
  next: lineOf(moves),
  names,
});

/** A move as a file gave it, before the rules have seen it. */
export interface Draft {
  readonly text: string;
  readonly point: Point | 'not-a-point' | 'off-board' | 'late-setup';
  /** Where the format says. */
  readonly side?: Side;
  comment?: string;
  readonly next: Draft[];
}

export const draftLine = (moves: readonly Omit<Draft, 'next'>[]): Draft[] =>
  moves.reduceRight<Draft[]>((next, move) => [{ ...move, next }], []);

/**
 * Applies the rules. What follows a five is left out, whatever it is. An illegal move refuses the game if it is on the
 * main line, and otherwise costs only its variation.
 */
export function checkRecord(head: Omit<GameRecord, 'next'>, drafts: readonly Draft[], games = 1): Read {
  const { size } = head.start;
  const marks = [...head.start.marks];
  const omissions: Omission[] = [];
  let fault: Fault | undefined;
  let badVariations = 0;

  function check(choices: readonly Draft[], ply: number, turn: Side, isWon: boolean, isMainLine: boolean): Branch[] {
    return choices.flatMap(({ text, point, side = turn, comment, next }, index) => {
      const isMain = isMainLine && index === 0;
      if (isWon || point === 'late-setup') {
        if (isMain) omissions.push({ kind: isWon ? 'after-five' : 'late-setup', count: ply });
        else badVariations++;
        return [];
      }
      if (typeof point !== 'number' || marks[point] || side !== turn) {
        const reason = typeof point !== 'number' ? point : marks[point] ? 'occupied' : 'out-of-turn';
        if (isMain) fault = { reason, ply, text };
        else badVariations++;
        return [];
      }
      marks[point] = turn;
      const wins = next.length > 0 && winningMarks(marks, point, size).length > 0;
      const branch = { point, ...(comment && { comment }), next: check(next, ply + 1, opponent(turn), wins, isMain) };
      marks[point] = undefined;
      return [branch];
    });
  }

  const next = check(drafts, 0, head.start.turn, fivesOn(head.start).length > 0, true);
  if (fault) return refuse(fault);
  if (badVariations > 0) omissions.push({ kind: 'bad-variations', count: badVariations });
  if (games > 1) omissions.push({ kind: 'more-games', count: games - 1 });
  return { ok: true, record: { ...head, next }, omissions };
}
