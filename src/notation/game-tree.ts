// A game as the formats hold it: a start, and a tree of moves.

import type { Point, Side } from '../rules/board.ts';
import type { Choice } from '../rules/opening.ts';
import { type Position, positionAfter } from '../rules/position.ts';
import type { Rule } from '../rules/ruleset.ts';

/** What a file says about one position. */
export interface Annotations {
  readonly comment?: string;
  readonly labels?: ReadonlyMap<Point, string>;
}

export interface Branch extends Annotations {
  readonly point: Point;
  /** On a first branch only: the line ends before it, so it is a variation like the others. */
  readonly isVariation?: true;
  /** The first is the main line, and the others are variations. */
  readonly next: readonly Branch[];
}

export interface GameTree extends Annotations {
  readonly start: Position;
  readonly next: readonly Branch[];
  readonly names: Partial<Record<Side, string>>;
  readonly event?: string;
  readonly round?: string;
  readonly date?: string;
  /** As SGF spells it: `B+…` if X won, `W+…` if O did, and `0` for a draw. */
  readonly result?: string;
  /** The file's own word for a rule other than exactly five, such as `Renju`. It is written back. */
  readonly ruleName?: string;
  /** Only a game that opened with Swap2 has these. */
  readonly choices?: readonly Choice[];
}

/** Why a text is no game. `ply` counts from 0, and `text` is what was found. */
export type ReadError =
  | {
      readonly reason:
        | 'empty'
        | 'no-moves'
        | 'not-read'
        | 'too-large'
        | 'too-deep'
        | 'too-many'
        | 'cut-short'
        | 'bad-tree';
    }
  | { readonly reason: 'bad-size' | 'bad-setup' | 'bad-text'; readonly text: string }
  | {
      readonly reason: 'not-a-point' | 'off-board' | 'occupied' | 'out-of-turn';
      readonly ply: number;
      readonly text: string;
    };

/** Why a line stops early, though no move of it is illegal. `count` is the moves that were kept. */
export type Cut = 'after-five' | 'late-setup' | 'pass' | 'cut-move';
/** `count` is how many were left out or cut. A bad variation has an illegal move. */
type Skipped = 'more-games' | 'bad-variations' | 'cut-variations';
/**
 * The file may be in another encoding, hold a game a line, or be of exactly five; or it is of Renju, whose forbidden moves
 * are not judged. `count` is 0.
 */
type Ambiguity = 'encoding' | 'lines' | 'may-be-exact' | 'renju';

/** What a reader left out, or cannot be sure of. */
export interface Omission {
  readonly kind: Cut | Skipped | Ambiguity;
  readonly count: number;
}

/** A refusal has omissions where they may be its cause. `ply` is the move at which a link asks to be opened. */
export type ReadResult = (
  | { readonly ok: true; readonly tree: GameTree; readonly ply?: number }
  | ({ readonly ok: false } & ReadError)
) & {
  readonly omissions: readonly Omission[];
};

export const isRenju = (ruleName = ''): boolean => /^(4|renju)$/i.test(ruleName);

export const lineOf = (moves: readonly Point[]): Branch[] =>
  moves.reduceRight<Branch[]>((next, point) => [{ point, next }], []);

export function mainLine(next: readonly Branch[]): Point[] {
  const moves: Point[] = [];
  for (let branch = next[0]; branch && !branch.isVariation; branch = branch.next[0]) moves.push(branch.point);
  return moves;
}

export const countMoves = (next: readonly Branch[]): number =>
  next.reduce((count, branch) => count + 1 + countMoves(branch.next), 0);

export const gameTreeOf = (
  moves: readonly Point[],
  size: number,
  names: GameTree['names'] = {},
  rule?: Rule,
): GameTree => ({
  start: positionAfter([], size, rule),
  next: lineOf(moves),
  names,
});
