// Which puzzle comes next, and what a result does to the player's progress.

import { hashOf, type Puzzle } from '../../notation/puzzle.ts';
import { numberOfDay } from '../progress/days.ts';
import type { Result } from './attempt.ts';
import type { PuzzleProgress } from './format.ts';

export const INITIAL_PROGRESS: PuzzleProgress = {
  level: 90,
  streak: 0,
  bestStreak: 0,
  solved: [],
  missed: [],
};

/** The level is an Elo rating: the most that one puzzle moves it, and the lead that gives odds of ten to one. */
const K_FACTOR = 70;
const ELO_SCALE = 400;
/** The next puzzle is drawn from so many nearest to the player's level. */
const NEAREST = 12;
/** A newcomer gets boards with no more marks than this. */
const FIRST_MARKS = 14;
/** From a certain level the boards may hold more. Each mark too many counts as this far from the player's level. */
const CROWDING = { fromLevel: 280, levelsAMark: 6, cost: 40 };

const DAILY_PUZZLES = 366;

const marksIn = ({ position }: Puzzle): number => position.marks.filter(Boolean).length;

/** Newcomers try it too, so it goes through the year's worth of short wins that have the fewest marks. */
export function dailyPuzzle(puzzles: readonly Puzzle[], day: string): Puzzle | undefined {
  const byHash = (a: Puzzle, b: Puzzle) => hashOf(a.id) - hashOf(b.id);
  const year = puzzles
    .filter(({ moves }) => moves >= 2 && moves <= 5)
    .map((puzzle) => ({ puzzle, marks: marksIn(puzzle) }))
    .sort((a, b) => a.marks - b.marks || byHash(a.puzzle, b.puzzle))
    .slice(0, DAILY_PUZZLES)
    .map(({ puzzle }) => puzzle)
    .sort(byHash);
  return year[numberOfDay(day) % year.length];
}

/** One that is new if any is, then one that was missed, then any. */
export function nextPuzzle(puzzles: readonly Puzzle[], progress: PuzzleProgress, random: number): Puzzle | undefined {
  const [solved, missed] = [new Set(progress.solved), new Set(progress.missed)];
  const unsolved = puzzles.filter(({ id }) => !solved.has(id));
  const candidates =
    [unsolved.filter(({ id }) => !missed.has(id)), unsolved, puzzles].find(({ length }) => length > 0) ?? [];
  const maxMarks = FIRST_MARKS + Math.max(0, progress.level - CROWDING.fromLevel) / CROWDING.levelsAMark;
  const distance = (puzzle: Puzzle) =>
    Math.abs(puzzle.difficulty - progress.level) + CROWDING.cost * Math.max(0, marksIn(puzzle) - maxMarks);
  const nearest = candidates
    .map((puzzle) => ({ puzzle, distance: distance(puzzle) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, NEAREST);
  return nearest[Math.floor(random * nearest.length)]?.puzzle;
}

const without = (ids: readonly string[] | undefined, id: string) => (ids ?? []).filter((known) => known !== id);

/** The puzzle to go on with, of those on offer: `own`, which this tab was showing, or else the latest left open. */
export const openPuzzle = (
  puzzles: readonly Puzzle[],
  { open = [] }: PuzzleProgress,
  own?: string,
): Puzzle | undefined => [own, ...open].map((wanted) => puzzles.find(({ id }) => id === wanted)).find(Boolean);

export const withOpened = (progress: PuzzleProgress, { id }: Puzzle): PuzzleProgress => ({
  ...progress,
  open: [id, ...without(progress.open, id)],
});

/** The player is done with a puzzle for now. A hint or a mistake still counts when it comes again. */
export const withClosed = (progress: PuzzleProgress, { id }: Puzzle): PuzzleProgress => ({
  ...progress,
  open: without(progress.open, id),
  shown: without(progress.shown, id),
});

/** Only a puzzle's first mistake or solve moves the level and the streak, and a solve after a hint moves neither. */
export function withResult(before: PuzzleProgress, puzzle: Puzzle, result: Result): PuzzleProgress {
  const { id, difficulty } = puzzle;
  const isSolved = result === 'solved';
  const add = (ids: readonly string[] | undefined) => [...without(ids, id), id];
  let progress = isSolved ? withClosed(before, puzzle) : before;
  if (result === 'shown') progress = { ...progress, shown: add(before.shown) };
  if (before.solved.includes(id)) return progress;
  if (result === 'hinted') return { ...progress, hinted: add(before.hinted) };
  const lists = isSolved
    ? { solved: add(before.solved), missed: without(before.missed, id), hinted: without(before.hinted, id) }
    : { missed: add(before.missed) };
  if (before.missed.includes(id) || (isSolved && before.hinted?.includes(id))) return { ...progress, ...lists };
  const expected = 1 / (1 + 10 ** ((difficulty - before.level) / ELO_SCALE));
  const level = Math.max(0, Math.round(before.level + K_FACTOR * (Number(isSolved) - expected)));
  const streak = isSolved ? before.streak + 1 : 0;
  return { ...progress, ...lists, level, streak, bestStreak: Math.max(streak, before.bestStreak) };
}
