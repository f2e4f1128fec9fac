// Which puzzle comes next, and what a result does to the player's progress.

import { hashOf, type Puzzle } from '../../notation/puzzle.ts';
import type { Attempt } from './attempt.ts';
import type { PuzzleProgress } from './format.ts';

export const FRESH_PROGRESS: PuzzleProgress = {
  level: 120,
  streak: 0,
  bestStreak: 0,
  solved: [],
  missed: [],
  daily: null,
};

/** The most that one puzzle moves the level, and the lead at which the odds of solving are ten to one. */
const PACE = 70;
const SPREAD = 400;
/** The next puzzle is drawn from so many nearest to the player's level. */
const NEAREST = 12;

/** The date in Greenwich, so that everyone has the same puzzle at the same moment. */
export const dayOf = (now: number): string => new Date(now).toISOString().slice(0, 10);

/** Goes through all of the middling wins before any comes again. */
export function dailyPuzzle(puzzles: readonly Puzzle[], day: string): Puzzle | undefined {
  const middling = puzzles.filter(({ moves }) => moves >= 3 && moves <= 5).sort((a, b) => hashOf(a.id) - hashOf(b.id));
  return middling[(Date.parse(day) / 86_400_000) % middling.length];
}

/** One that is new if any is, then one that was missed, then any. */
export function nextPuzzle(puzzles: readonly Puzzle[], progress: PuzzleProgress, chance: number): Puzzle | undefined {
  const [solved, missed] = [new Set(progress.solved), new Set(progress.missed)];
  const unsolved = puzzles.filter(({ id }) => !solved.has(id));
  const choice =
    [unsolved.filter(({ id }) => !missed.has(id)), unsolved, puzzles].find(({ length }) => length > 0) ?? [];
  const distance = ({ difficulty }: Puzzle) => Math.abs(difficulty - progress.level);
  const nearest = [...choice].sort((a, b) => distance(a) - distance(b)).slice(0, NEAREST);
  return nearest[Math.floor(chance * nearest.length)];
}

/** A puzzle that was seen before, or solved with a hint, moves neither the level nor the streak. */
export function withResult(
  progress: PuzzleProgress,
  { id, difficulty }: Puzzle,
  result: Attempt['result'],
): PuzzleProgress {
  if (progress.solved.includes(id)) return progress;
  const others = progress.missed.filter((known) => known !== id);
  const lists =
    result === 'missed' ? { missed: [...others, id] } : { missed: others, solved: [...progress.solved, id] };
  if (result === 'helped' || progress.missed.includes(id)) return { ...progress, ...lists };
  const expected = 1 / (1 + 10 ** ((difficulty - progress.level) / SPREAD));
  const level = Math.max(0, Math.round(progress.level + PACE * (Number(result === 'clean') - expected)));
  const streak = result === 'clean' ? progress.streak + 1 : 0;
  return { ...progress, ...lists, level, streak, bestStreak: Math.max(streak, progress.bestStreak) };
}
