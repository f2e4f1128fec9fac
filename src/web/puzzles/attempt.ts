// One go at an exercise, as a reducer. The engine's answers arrive as events.

import type { Verdict } from '../../engine/judge.ts';
import type { Exercise } from '../../notation/puzzle.ts';
import type { Point } from '../../rules/board.ts';

type Phase =
  | { readonly name: 'asking' | 'unproved' | 'solved' | 'hinting' | 'showing' }
  | { readonly name: 'judging'; readonly move: Point }
  | { readonly name: 'hinted'; readonly point: Point }
  /** The wrong move and what follows it; or the rest of the solution. */
  | { readonly name: 'failed' | 'shown'; readonly line: readonly Point[] };

export interface Attempt {
  /** The right moves so far, with their replies. */
  readonly played: readonly Point[];
  /** How many more moves the win needs. */
  readonly left: number;
  readonly phase: Phase;
  /** What the go counts as. The first slip, hint or success settles it. */
  readonly result: 'clean' | 'helped' | 'missed' | undefined;
}

export type Event =
  | { readonly type: 'move'; readonly point: Point }
  | { readonly type: 'hint' | 'show' | 'resume' }
  | { readonly type: 'verdict'; readonly verdict: Verdict }
  /** A forced win from the position that was asked about; empty if none was found. */
  | { readonly type: 'line'; readonly line: readonly Point[] };

export const begin = ({ moves }: Exercise): Attempt => ({
  played: [],
  left: moves,
  phase: { name: 'asking' },
  result: undefined,
});

export const mayMove = ({ phase }: Attempt): boolean => ['asking', 'unproved', 'hinted'].includes(phase.name);

const solved = (attempt: Attempt, move: Point): Attempt => ({
  ...attempt,
  played: [...attempt.played, move],
  phase: { name: 'solved' },
  result: attempt.result ?? 'clean',
});

const missed = (attempt: Attempt, phase: Phase): Attempt => ({ ...attempt, phase, result: 'missed' });

function judged(attempt: Attempt, move: Point, verdict: Verdict): Attempt {
  switch (verdict.kind) {
    case 'five':
      return solved(attempt, move);
    case 'wins':
      return {
        ...attempt,
        played: [...attempt.played, move, verdict.reply],
        left: verdict.moves,
        phase: { name: 'asking' },
      };
    case 'fails':
      return missed(attempt, { name: 'failed', line: verdict.reply === undefined ? [move] : [move, verdict.reply] });
    case 'unproved':
      return { ...attempt, phase: { name: 'unproved' } };
  }
}

function hinted(attempt: Attempt, point: Point | undefined): Attempt {
  if (point === undefined) return { ...attempt, phase: { name: 'asking' } };
  return { ...attempt, phase: { name: 'hinted', point }, result: attempt.result ?? 'helped' };
}

export function advance(exercise: Exercise, attempt: Attempt, event: Event): Attempt {
  const { phase } = attempt;
  const isDefence = exercise.moves === 0;
  switch (event.type) {
    case 'move':
      if (!mayMove(attempt)) return attempt;
      if (isDefence && exercise.answers.includes(event.point)) return solved(attempt, event.point);
      return { ...attempt, phase: { name: 'judging', move: event.point } };
    case 'hint':
      return attempt.played.length === 0
        ? hinted(attempt, exercise.answers[0])
        : { ...attempt, phase: { name: 'hinting' } };
    case 'show':
      return missed(attempt, isDefence ? { name: 'shown', line: exercise.answers.slice(0, 1) } : { name: 'showing' });
    case 'resume':
      return { ...attempt, phase: { name: 'asking' } };
    case 'verdict':
      return phase.name === 'judging' ? judged(attempt, phase.move, event.verdict) : attempt;
    case 'line':
      if (phase.name === 'hinting') return hinted(attempt, event.line[0]);
      if (phase.name === 'showing') return { ...attempt, phase: { name: 'shown', line: event.line } };
      if (phase.name !== 'judging') return attempt;
      if (event.line.length === 0) return { ...attempt, phase: { name: 'unproved' } };
      return missed(attempt, { name: 'failed', line: [phase.move, ...event.line] });
  }
}
