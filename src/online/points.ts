import type { Level } from '../engine/levels.ts';

/** Ranking points for one win. */
const POINTS: Readonly<Partial<Record<Level, number>>> = { easy: 10, normal: 30, expert: 100 };

export const pointsAt = (level: Level): number => POINTS[level] ?? 0;

export interface Win {
  readonly level: Level;
  /** The winner's own moves. */
  readonly moves: number;
}

export interface Standing {
  readonly points: number;
  /** The strongest level beaten, then the fewest moves. Only levels that earn points count. */
  readonly best: Win | null;
}

export function standingOf(wins: readonly Win[]): Standing {
  const ranked = wins
    .filter((win) => pointsAt(win.level) > 0)
    .sort((a, b) => pointsAt(b.level) - pointsAt(a.level) || a.moves - b.moves);
  return { points: ranked.reduce((sum, win) => sum + pointsAt(win.level), 0), best: ranked[0] ?? null };
}
