// One attempt at an exercise, as a reducer. The engine's results arrive as events.

import type { PuzzleMoveResult } from '../../engine/puzzle-move.ts';
import type { Exercise } from '../../notation/puzzle.ts';
import type { Point } from '../../rules/board.ts';

type Phase =
  | { readonly name: 'waiting' | 'unproved' | 'solved' | 'hinting' | 'showing' }
  /** `slower`: the move wins, but not as fast as it could. In a guide it is not played. */
  | { readonly name: 'checking' | 'slower'; readonly move: Point }
  | { readonly name: 'hinted'; readonly point: Point }
  /** The wrong move and what follows it; or the rest of the solution. */
  | { readonly name: 'failed' | 'shown'; readonly line: readonly Point[] };

interface Stage {
  /** The right moves so far, with their replies. */
  readonly played: readonly Point[];
  /** How many more moves the win needs. */
  readonly left: number;
}

export interface Attempt extends Stage {
  readonly phase: Phase;
  /** Where the player first left the fastest win for a slower one. */
  readonly checkpoint?: Stage | undefined;
}

export type Event =
  | { readonly type: 'move'; readonly point: Point }
  | { readonly type: 'hint' | 'show' | 'resume' | 'back' }
  | { readonly type: 'verdict'; readonly verdict: PuzzleMoveResult }
  /** A forced win from the position that was asked about; empty if none was found. */
  | { readonly type: 'line'; readonly line: readonly Point[] };

const WAITING = { name: 'waiting' } as const;

export const begin = ({ moves }: Exercise): Attempt => ({ played: [], left: moves, phase: WAITING });

export const mayMove = ({ phase }: Attempt): boolean =>
  ['waiting', 'unproved', 'hinted', 'slower'].includes(phase.name);

const solved = (attempt: Attempt, move: Point): Attempt => ({
  ...attempt,
  played: [...attempt.played, move],
  phase: { name: 'solved' },
});

function applyVerdict({ isStrict }: Exercise, attempt: Attempt, move: Point, verdict: PuzzleMoveResult): Attempt {
  const { played, left, checkpoint } = attempt;
  switch (verdict.kind) {
    case 'five':
      return solved(attempt, move);
    case 'wins': {
      const next = { played: [...played, move, verdict.reply], left: verdict.moves };
      if (verdict.moves < left) return { ...next, checkpoint, phase: WAITING };
      return {
        ...(isStrict ? attempt : { ...next, checkpoint: checkpoint ?? { played, left } }),
        phase: { name: 'slower', move },
      };
    }
    case 'fails':
      return {
        ...attempt,
        phase: { name: 'failed', line: verdict.reply === undefined ? [move] : [move, verdict.reply] },
      };
    case 'unproved':
      return { ...attempt, phase: { name: 'unproved' } };
  }
}

export function advance(exercise: Exercise, attempt: Attempt, event: Event): Attempt {
  const { phase } = attempt;
  const isDefence = exercise.moves === 0;
  const enter = (next: Phase): Attempt => ({ ...attempt, phase: next });
  const atCheckpoint = (next: Phase): Attempt => ({ ...(attempt.checkpoint ?? attempt), phase: next });
  const hinted = (point: Point | undefined) => enter(point === undefined ? WAITING : { name: 'hinted', point });
  switch (event.type) {
    case 'move':
      if (!mayMove(attempt)) return attempt;
      if (isDefence && exercise.answers.includes(event.point)) return solved(attempt, event.point);
      return enter({ name: 'checking', move: event.point });
    case 'hint':
      return attempt.played.length === 0 ? hinted(exercise.answers[0]) : enter({ name: 'hinting' });
    case 'show':
      return atCheckpoint(isDefence ? { name: 'shown', line: exercise.answers.slice(0, 1) } : { name: 'showing' });
    case 'resume':
      return enter(WAITING);
    case 'back':
      return atCheckpoint(WAITING);
    case 'verdict':
      return phase.name === 'checking' ? applyVerdict(exercise, attempt, phase.move, event.verdict) : attempt;
    case 'line':
      if (phase.name === 'hinting') return hinted(event.line[0]);
      if (phase.name === 'showing') return enter({ name: 'shown', line: event.line });
      if (phase.name !== 'checking') return attempt;
      return enter(
        event.line.length > 0 ? { name: 'failed', line: [phase.move, ...event.line] } : { name: 'unproved' },
      );
  }
}

export type Result = 'hinted' | 'failed' | 'shown' | 'solved';

/** The result that this phase adds to the player's progress, if any. */
export const resultOf = ({ phase }: Attempt): Result | undefined =>
  (['hinted', 'failed', 'shown', 'solved'] as const).find((name) => name === phase.name);
