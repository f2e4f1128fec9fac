// What pairing and standings work from. An entrant is known by their number in the tournament.

import type { Side } from '../../rules/board.ts';

export const FORMATS = ['swiss', 'round-robin', 'arena'] as const;
export type Format = (typeof FORMATS)[number];

/** `none` scores nothing for either. */
export const RESULTS = ['x', 'o', 'draw', 'none'] as const;
export type Result = (typeof RESULTS)[number];

/** Under Swap2, `x` is whoever opens. A bye has no `o`. */
export interface Pair {
  readonly x: number;
  readonly o: number | null;
}

export interface Pairing extends Pair {
  /** Null while the game goes on. */
  readonly result: Result | null;
}

/** An entrant's pairings so far, oldest first. A forfeit counts as any other game. */
export interface PastGames {
  readonly opponents: number[];
  readonly sides: Side[];
  hasHadBye: boolean;
}

export function pastGamesIn(pairs: readonly Pair[]): (entrant: number) => PastGames {
  const all: PastGames[] = [];
  const of = (entrant: number) => {
    all[entrant] ??= { opponents: [], sides: [], hasHadBye: false };
    return all[entrant];
  };
  for (const { x, o } of pairs) {
    if (o === null) {
      of(x).hasHadBye = true;
      continue;
    }
    of(x).opponents.push(o);
    of(x).sides.push('x');
    of(o).opponents.push(x);
    of(o).sides.push('o');
  }
  return of;
}

/** Games as X less games as O. */
export const balanceOf = (sides: readonly Side[]): number =>
  sides.reduce((balance, side) => balance + (side === 'x' ? 1 : -1), 0);

/** Above 0 where X is due, and below where O is: by the balance, and then by the last game. */
export const claimToX = (sides: readonly Side[]): number => -balanceOf(sides) - balanceOf(sides.slice(-1)) / 2;

/** Enough for one player alone to have won them all, and no more than there are opponents. */
export const suggestedRounds = (players: number): number =>
  Math.max(1, Math.min(players - 1, Math.max(3, Math.ceil(Math.log2(players)))));

export const roundRobinRounds = (players: number): number => players - 1 + (players % 2);
